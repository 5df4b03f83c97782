# The programs that `./dev test-windows` runs under Wine.
set(tests ${PROJECT_SOURCE_DIR}/tests)
set(googletest /usr/src/googletest/googletest)
add_library(gtest STATIC ${googletest}/src/gtest-all.cc ${googletest}/src/gtest_main.cc)
target_include_directories(gtest SYSTEM PUBLIC ${googletest}/include PRIVATE ${googletest})

# The tests of the client's parts that need nothing of the server.
set(sources net/channel net/openssl_backend net/secret net/text net/token net/utf8
            transport/browser_transport transport/datagram_socket transport/disk)
list(TRANSFORM sources REPLACE ".+" ${tests}/\\0_test.cpp)
add_executable(tilewire-tests ${sources} ${tests}/support/basics.cpp)
target_link_libraries(tilewire-tests PRIVATE gtest tilewire_sdk tilewire_asio tilewire_text tilewire_token
                                             nlohmann_json::nlohmann_json OpenSSL::SSL)

add_executable(play-tape ${tests}/trial/play_tape_main.cpp ${tests}/trial/tape.cpp)
target_link_libraries(play-tape PRIVATE tilewire_bots tilewire_sdk)

foreach(program tilewire-tests play-tape)
  tilewire_target(${program})
  target_include_directories(${program} PRIVATE ${tests})
endforeach()
target_compile_options(tilewire-tests PRIVATE -O0)

add_subdirectory(../clients clients)

add_custom_target(tilewire_windows_tests)
add_dependencies(tilewire_windows_tests tilewire-tests play-tape c-scenario c-guest tilewire-bot)
