find_package(benchmark REQUIRED)

add_executable(tilewire-micro micro.cpp)
tilewire_target(tilewire-micro)
target_link_libraries(tilewire-micro PRIVATE tilewire_test_support benchmark::benchmark)

add_executable(tilewire-horde horde.cpp)
tilewire_target(tilewire-horde)
target_link_libraries(tilewire-horde PRIVATE tilewire_test_support)

add_subdirectory(workloads)
tilewire_target(tilewire-workloads)

add_executable(tilewire-bare bare.cpp)
tilewire_target(tilewire-bare)
target_link_libraries(tilewire-bare PRIVATE tilewire_test_support box2d::box2d)
