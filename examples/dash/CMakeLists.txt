cmake_minimum_required(VERSION 3.25)
project(dash CXX)

if(NOT TARGET tilewire::server)
  add_subdirectory(../.. tilewire)
endif()

add_executable(dash-server server.cpp)
target_link_libraries(dash-server PRIVATE tilewire::server)
add_executable(dash-client client.cpp)
target_link_libraries(dash-client PRIVATE tilewire::client)
