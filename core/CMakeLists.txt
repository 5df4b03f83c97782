add_library(tilewire_headers INTERFACE)
target_include_directories(tilewire_headers INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(tilewire_headers INTERFACE cxx_std_20)

tilewire_library(tilewire_sim
  sim/body.cpp
  sim/chunks.cpp
  sim/command.cpp
  sim/contact_tracker.cpp
  sim/controller.cpp
  sim/definition.cpp
  sim/filter.cpp
  sim/fixtures.cpp
  sim/geometry.cpp
  sim/level.cpp
  sim/names.cpp
  sim/outline.cpp
  sim/path.cpp
  sim/physics.cpp
  sim/platformer.cpp
  sim/platforms.cpp
  sim/rules.cpp
  sim/settings.cpp
  sim/spacing.cpp
  sim/stage.cpp
  sim/tile_map.cpp
  sim/tile_shape.cpp
  sim/top_down.cpp
  sim/touch.cpp
  sim/touch_finder.cpp
  sim/validation.cpp
  sim/world.cpp)
target_link_libraries(tilewire_sim PUBLIC fmt::fmt PRIVATE box2d::box2d PkgConfig::tilewire_clipper)

tilewire_library(tilewire_net
  net/address.cpp
  net/channel.cpp
  net/compression.cpp
  net/crypto.cpp
  net/event_codec.cpp
  net/fingerprint.cpp
  net/frames.cpp
  net/goodbye.cpp
  net/keyframe.cpp
  net/news.cpp
  net/parser.cpp
  net/reliable.cpp
  net/seal.cpp
  net/state_codec.cpp
  net/utf8.cpp
  net/value_codec.cpp
  net/wire_numbers.cpp
  net/world_codec.cpp)
target_link_libraries(tilewire_net PUBLIC tilewire_sim tilewire_proto PRIVATE OpenSSL::Crypto PkgConfig::tilewire_zstd)
