find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

file(GLOB sources CONFIGURE_DEPENDS */*_test.cpp support/*.cpp)
add_executable(tilewire-tests ${sources})
tilewire_target(tilewire-tests)
# The time goes into the libraries, so the tests themselves are compiled for speed of building.
target_compile_options(tilewire-tests PRIVATE -O0)
target_include_directories(tilewire-tests PRIVATE .)
set_source_files_properties(support/games.cpp PROPERTIES COMPILE_DEFINITIONS TILEWIRE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
set_source_files_properties(support/process.cpp PROPERTIES COMPILE_DEFINITIONS
                                                           TILEWIRE_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
target_link_libraries(tilewire-tests PRIVATE tilewire_host tilewire_modes tilewire_sdk tilewire_bots tilewire_token
                                             nlohmann_json::nlohmann_json OpenSSL::SSL GTest::gtest_main rapidcheck)
foreach(example client dash)
  add_subdirectory(../examples/${example} examples/${example})
endforeach()
foreach(program walker dash-server dash-client)
  tilewire_target(${program})
endforeach()
add_dependencies(tilewire-tests tilewire-server tilewire-bot walker dash-server dash-client)
gtest_discover_tests(tilewire-tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 600)
