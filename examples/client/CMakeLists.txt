cmake_minimum_required(VERSION 3.25)
project(walker CXX)

if(NOT TARGET tilewire::client)
  find_package(tilewire REQUIRED COMPONENTS client)
endif()

add_executable(walker main.cpp)
target_link_libraries(walker PRIVATE tilewire::client)
