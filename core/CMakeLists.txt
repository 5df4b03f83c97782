add_library(tilewire_headers INTERFACE)
target_include_directories(tilewire_headers INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(tilewire_headers INTERFACE cxx_std_20)
# A user's controller runs on the server and on the client, which must round alike. MSVC fuses only when asked to.
target_compile_options(tilewire_headers INTERFACE $<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang,AppleClang>:-ffp-contract=off>)

tilewire_library(tilewire_sim
  lua/call.cpp
  lua/classes.cpp
  lua/error_text.cpp
  lua/geometry.cpp
  lua/interpreter.cpp
  lua/sandbox.cpp
  lua/step_body.cpp
  lua/step_script.cpp
  lua/tables.cpp
  sim/bodies/attachment_tree.cpp
  sim/bodies/body.cpp
  sim/bodies/body_list.cpp
  sim/bodies/command.cpp
  sim/bodies/joint_graph.cpp
  sim/bodies/path.cpp
  sim/bodies/pose.cpp
  sim/contacts/contact_tracker.cpp
  sim/contacts/pass_through.cpp
  sim/contacts/sweeper.cpp
  sim/contacts/touch.cpp
  sim/contacts/touch_finder.cpp
  sim/def/compiled_world.cpp
  sim/def/definition.cpp
  sim/def/filter.cpp
  sim/def/joint.cpp
  sim/def/names.cpp
  sim/def/settings.cpp
  sim/def/tile_shape.cpp
  sim/def/validation.cpp
  sim/math/geometry.cpp
  sim/math/spatial_hash.cpp
  sim/mechanics/attachments.cpp
  sim/mechanics/belts.cpp
  sim/mechanics/platforms.cpp
  sim/mechanics/rounding.cpp
  sim/mechanics/separation.cpp
  sim/mechanics/shoves.cpp
  sim/mechanics/springs.cpp
  sim/mechanics/weapons.cpp
  sim/movement/climbing.cpp
  sim/movement/controller.cpp
  sim/movement/doorways.cpp
  sim/movement/ground.cpp
  sim/movement/impulses.cpp
  sim/movement/platformer.cpp
  sim/movement/senses.cpp
  sim/movement/surfaces.cpp
  sim/movement/terrain.cpp
  sim/movement/top_down.cpp
  sim/physics/body_loader.cpp
  sim/physics/box2d_internals.cpp
  sim/physics/box_tree.cpp
  sim/physics/chunks.cpp
  sim/physics/distance.cpp
  sim/physics/dormancy.cpp
  sim/physics/fixtures.cpp
  sim/physics/free_flight.cpp
  sim/physics/joints.cpp
  sim/physics/physics.cpp
  sim/physics/recycler.cpp
  sim/physics/solver_memory.cpp
  sim/server_world.cpp
  sim/store/body_store.cpp
  sim/store/ray_cast.cpp
  sim/store/shape_cast.cpp
  sim/store/step_values.cpp
  sim/tiles/level.cpp
  sim/tiles/outline.cpp
  sim/tiles/tile_map.cpp
  sim/world.cpp)
target_link_libraries(tilewire_sim PUBLIC fmt::fmt PRIVATE box2d::box2d PkgConfig::tilewire_clipper PkgConfig::tilewire_lua)

# The protocol, for any platform. It calls the functions of net/crypto/backend.hpp, but does not define them.
tilewire_library(tilewire_net OBJECT
  net/address.cpp
  net/channel/channel.cpp
  net/channel/frames.cpp
  net/channel/reliable.cpp
  net/channel/seal.cpp
  net/codec/compression.cpp
  net/codec/event_codec.cpp
  net/codec/game_event.cpp
  net/codec/input_codec.cpp
  net/codec/joint_codec.cpp
  net/codec/parser.cpp
  net/codec/utf8.cpp
  net/codec/value_codec.cpp
  net/codec/wire_numbers.cpp
  net/crypto/crypto.cpp
  net/goodbye.cpp
  net/snapshot/exact_codec.cpp
  net/snapshot/keyframe.cpp
  net/snapshot/keyframe_codec.cpp
  net/snapshot/plain_body.cpp
  net/snapshot/removal_codec.cpp
  net/snapshot/snapshot_encoder.cpp
  net/world/kind_codec.cpp
  net/world/world_codec.cpp
  net/world/world_size.cpp)
target_link_libraries(tilewire_net PUBLIC tilewire_sim tilewire_proto PRIVATE PkgConfig::tilewire_zstd)
target_include_directories(tilewire_net SYSTEM PRIVATE ${UTFCPP_INCLUDE_DIR})

if(EMSCRIPTEN)
  return()
endif()

# Navigation, for modes and native clients.
tilewire_library(tilewire_nav
  nav/pathfinder.cpp
  nav/platformer/jump_graph.cpp
  nav/platformer/maneuver.cpp
  nav/platformer/platformer_model.cpp
  nav/platformer/platformer_planner.cpp
  nav/scene/hull.cpp
  nav/scene/mover.cpp
  nav/scene/resting_bodies.cpp
  nav/scene/terrain.cpp
  nav/top_down/field_cache.cpp
  nav/top_down/flow_field.cpp
  nav/top_down/lattice.cpp
  nav/top_down/top_down_planner.cpp)
target_link_libraries(tilewire_nav PUBLIC tilewire_sim)

# The protocol with OpenSSL as its backend, which is what native code links. The objects of tilewire_net go into the
# same archive as the backend that they call, so the order of libraries on a link line does not matter.
tilewire_library(tilewire_net_openssl net/crypto/fingerprint.cpp net/crypto/openssl_backend.cpp)
target_link_libraries(tilewire_net_openssl PUBLIC tilewire_net PRIVATE OpenSSL::Crypto)
