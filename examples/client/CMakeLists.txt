cmake_minimum_required(VERSION 3.25)
project(walker CXX)

if(NOT TARGET tilewire::client)
  set(TILEWIRE_SERVER OFF)
  add_subdirectory(../.. tilewire)
endif()

add_executable(walker main.cpp)
target_link_libraries(walker PRIVATE tilewire::client)
