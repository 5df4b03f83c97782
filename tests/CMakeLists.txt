find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
# The fake Agones sidecar uses it, so that the server is tested against another implementation of HTTP.
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
include(GoogleTest)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
tilewire_library(tilewire_test_support ${support})
target_compile_options(tilewire_test_support PRIVATE -O1)
target_link_libraries(tilewire_test_support PUBLIC tilewire_host tilewire_modes tilewire_sdk tilewire_bots tilewire_token
                                                   nlohmann_json::nlohmann_json OpenSSL::SSL ZLIB::ZLIB GTest::gtest
                                            PRIVATE tilewire_program)

set_source_files_properties(support/fake_sidecar.cpp PROPERTIES COMPILE_OPTIONS "${httplib_CFLAGS}")
target_link_libraries(tilewire_test_support INTERFACE $<LINK_ONLY:PkgConfig::httplib>)
target_link_options(tilewire_test_support INTERFACE LINKER:--wrap=_Znwm LINKER:--undefined=__wrap__Znwm)

add_library(tilewire_fuzz_targets OBJECT fuzz/files.cpp fuzz/http.cpp fuzz/lua.cpp fuzz/network.cpp fuzz/rules.cpp
                                         fuzz/webrtc.cpp fuzz/websocket.cpp)
# The fuzzer's own code is compiled in every build, so that it is linted and cannot rot.
add_library(tilewire_fuzz_driver OBJECT fuzz/main.cpp fuzz/mutator.cpp)
add_executable(tilewire-trial trial/crowd.cpp trial/main.cpp trial/make_tape.cpp trial/siege.cpp
                              trial/soak.cpp trial/tape.cpp)
foreach(target tilewire_fuzz_targets tilewire_fuzz_driver tilewire-trial)
  tilewire_target(${target})
  target_compile_options(${target} PRIVATE -O0)
  target_link_libraries(${target} PRIVATE tilewire_test_support)
endforeach()
add_dependencies(tilewire-trial tilewire-bot)
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  add_executable(tilewire-fuzz)
  target_link_libraries(tilewire-fuzz PRIVATE tilewire_fuzz_driver tilewire_fuzz_targets tilewire_test_support)
  target_link_options(tilewire-fuzz PRIVATE -fsanitize=fuzzer)
endif()

file(GLOB sources CONFIGURE_DEPENDS */*_test.cpp)
if(NOT TARGET tilewire-view)
  list(FILTER sources EXCLUDE REGEX "/viewer/(camera|controls|prompts|screenshot)_test.cpp$")
endif()
add_executable(tilewire-tests ${sources})
# One unity batch for each folder.
set_target_properties(tilewire-tests PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(source ${sources})
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME batch)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${batch})
endforeach()
tilewire_target(tilewire-tests)
# The time goes into the libraries, so the tests themselves are compiled for speed of building.
target_compile_options(tilewire-tests PRIVATE -O0)
set_source_files_properties(support/games.cpp PROPERTIES COMPILE_DEFINITIONS TILEWIRE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
set_source_files_properties(support/process.cpp PROPERTIES COMPILE_DEFINITIONS
                                                           TILEWIRE_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
target_link_libraries(tilewire-tests PRIVATE tilewire_fuzz_targets tilewire_test_support GTest::gtest_main rapidcheck
                                             tilewire_asio tilewire_text)
foreach(example client dash)
  add_subdirectory(../examples/${example} examples/${example})
endforeach()
add_executable(soccer ../examples/soccer/soccer.cpp)
target_link_libraries(soccer PRIVATE tilewire::server)
foreach(program walker dash-server dash-client soccer)
  tilewire_target(${program})
endforeach()
add_dependencies(tilewire-tests tilewire-server tilewire-bot tilewire-trial walker dash-server dash-client soccer)
if(TARGET tilewire-view)
  target_link_libraries(tilewire-tests PRIVATE tilewire_viewer)
  add_dependencies(tilewire-tests tilewire-view)
endif()

set(check_symbols ${CMAKE_CURRENT_SOURCE_DIR}/portable_symbols.sh ${CMAKE_NM})
add_test(NAME Portability.TheSessionUsesNoOpenSslAsioSocketOrThread COMMAND_EXPAND_LISTS
         COMMAND ${check_symbols} $<TARGET_OBJECTS:tilewire_session> $<TARGET_OBJECTS:tilewire_net>
                 $<TARGET_FILE:tilewire_sim> $<TARGET_FILE:tilewire_proto>)
add_test(NAME Portability.TheCheckFindsAllFourInTheNativeClient COMMAND ${check_symbols} $<TARGET_FILE:tilewire_sdk>)
set_tests_properties(Portability.TheCheckFindsAllFourInTheNativeClient PROPERTIES
                     PASS_REGULAR_EXPRESSION "uses OpenSSL.*uses Asio.*uses sockets.*uses threads")

# Code that links a public target, with none of our own flags, must have no fused multiply-add. The same code has one
# if it links nothing, which shows that the check can fail.
foreach(linked client server nothing)
  add_library(tilewire_user_of_${linked} OBJECT programs/user_controller.cpp)
  target_compile_options(tilewire_user_of_${linked} PRIVATE -O2)
  target_link_libraries(tilewire_user_of_${linked} PRIVATE $<TARGET_NAME_IF_EXISTS:tilewire::${linked}>)
  set_target_properties(tilewire_user_of_${linked} PROPERTIES CXX_EXTENSIONS ON)
  add_dependencies(tilewire-tests tilewire_user_of_${linked})
  set(test Linking.MultiplyAddsAreNotFusedInAUsersCode/${linked})
  set(verdict FAIL)
  if(linked STREQUAL nothing)
    set(test Linking.TheCheckFindsAFusedMultiplyAddInOtherCode)
    set(verdict PASS)
  endif()
  add_test(NAME ${test} COMMAND ${CMAKE_OBJDUMP} -d $<TARGET_OBJECTS:tilewire_user_of_${linked}>)
  set_tests_properties(${test} PROPERTIES ${verdict}_REGULAR_EXPRESSION fmadd)
endforeach()

# This example is strict C99, which checks the C API's header.
add_subdirectory(../examples/c examples/c)
target_compile_options(c-walker PRIVATE -Wall -Wextra -Wconversion -pedantic $<$<BOOL:${TILEWIRE_WERROR}>:-Werror>)
add_subdirectory(clients)
add_dependencies(tilewire-tests c-walker)

# This target is never built. It tells clang-tidy how to read the files that only WebAssembly uses.
add_library(tilewire_wasm_bridge OBJECT EXCLUDE_FROM_ALL ../client-sdk/js/wasm/bridge.cpp
            ../client-sdk/js/wasm/mbedtls_backend.cpp ../client-sdk/js/wasm/no_disk.cpp trial/play_tape_main.cpp)
tilewire_target(tilewire_wasm_bridge)
target_link_libraries(tilewire_wasm_bridge PRIVATE tilewire_test_support)

# Each file of JavaScript tests has a network of its own. They play in real time, so nothing else runs beside them.
file(GLOB web_tests CONFIGURE_DEPENDS browser/*.test.js clients/*.test.js)
foreach(file ${web_tests})
  cmake_path(GET file STEM name)
  add_test(NAME JavaScript.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/browser/run.sh ${PROJECT_BINARY_DIR} ${file})
  set_tests_properties(JavaScript.${name} PROPERTIES RUN_SERIAL ON SKIP_RETURN_CODE 77)
endforeach()

gtest_discover_tests(tilewire-tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
