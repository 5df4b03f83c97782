tilewire_library(tilewire_sdk
  client.cpp
  replay/playback.cpp
  replay/recording.cpp
  replay/replay.cpp
  session/clock.cpp
  session/connection.cpp
  session/input_log.cpp
  session/interpolator.cpp
  session/predictor.cpp
  session/session.cpp
  session/snapshot_buffer.cpp
  session/world_cache.cpp
  transport/conditioner.cpp
  transport/datagram_socket.cpp
  transport/socket_transport.cpp
  view/art.cpp
  view/image_header.cpp
  view/match_view.cpp
  view/view_state.cpp)
target_link_libraries(tilewire_sdk PUBLIC tilewire_net PRIVATE OpenSSL::SSL Threads::Threads $<BUILD_INTERFACE:tilewire_asio>
                                                              $<$<PLATFORM_ID:Windows>:ws2_32>)

# What a user links. It shows the public headers and nothing else.
add_library(tilewire_client INTERFACE)
add_library(tilewire::client ALIAS tilewire_client)
target_include_directories(tilewire_client INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(tilewire_client INTERFACE tilewire_headers $<LINK_ONLY:tilewire_sdk>)

if(TILEWIRE_PROGRAMS)
  add_library(tilewire_join_flags INTERFACE)
  target_include_directories(tilewire_join_flags INTERFACE program)
  target_link_libraries(tilewire_join_flags INTERFACE tilewire_program tilewire::client)
  add_subdirectory(bot)
  if(TILEWIRE_VIEWER)
    add_subdirectory(viewer)
  endif()
endif()
