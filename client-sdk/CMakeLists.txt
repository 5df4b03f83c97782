# The client, for any platform. It calls `make_transport`, the cryptographic backend and disk.hpp, but defines none.
tilewire_library(tilewire_session OBJECT
  c/client_functions.cpp
  c/convert.cpp
  c/handle.cpp
  c/view_functions.cpp
  client.cpp
  replay/playback.cpp
  replay/recording.cpp
  replay/replay.cpp
  session/body_views.cpp
  session/clock.cpp
  session/connection.cpp
  session/input_log.cpp
  session/interpolator.cpp
  session/kept_worlds.cpp
  session/predictor.cpp
  session/session.cpp
  session/snapshot_buffer.cpp
  session/world_cache.cpp
  transport/browser_transport.cpp
  transport/conditioner.cpp
  transport/session_description.cpp
  view/art.cpp
  view/control_hints.cpp
  view/image_header.cpp
  view/match_view.cpp
  view/predicted_tiles.cpp
  view/sprite_choice.cpp
  view/view_state.cpp)
target_link_libraries(tilewire_session PUBLIC tilewire_net)
target_include_directories(tilewire_session PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/c/include>)
target_compile_definitions(tilewire_session PRIVATE TILEWIRE_VERSION="${PROJECT_VERSION}")

if(EMSCRIPTEN)
  add_subdirectory(js/wasm)
  return()
endif()

# The native client: one archive with the objects of tilewire_session, and sockets and TLS as their transport.
tilewire_library(tilewire_sdk
  disk/disk.cpp
  navigator.cpp
  transport/datagram_socket.cpp
  transport/dialer.cpp
  transport/name_lookup.cpp
  transport/platform.cpp
  transport/socket_transport.cpp)
target_link_libraries(tilewire_sdk PUBLIC tilewire_session tilewire_net_openssl
  PRIVATE tilewire_nav OpenSSL::SSL Threads::Threads $<BUILD_INTERFACE:tilewire_asio>
          "$<$<PLATFORM_ID:Windows>:crypt32;mswsock;ws2_32>")

# What a user links. It shows the public headers and nothing else.
add_library(tilewire_client INTERFACE)
add_library(tilewire::client ALIAS tilewire_client)
target_include_directories(tilewire_client INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                                     $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/c/include>)
target_link_libraries(tilewire_client INTERFACE tilewire_headers $<LINK_ONLY:tilewire_sdk>)

add_subdirectory(c)

if(TILEWIRE_PROGRAMS)
  add_library(tilewire_join_flags INTERFACE)
  target_include_directories(tilewire_join_flags INTERFACE program)
  target_link_libraries(tilewire_join_flags INTERFACE tilewire_program tilewire::client)
  add_subdirectory(bot)
  if(TILEWIRE_VIEWER)
    add_subdirectory(viewer)
  endif()
endif()
