# This uses only the public API, so that bench/run.py can also build it against an installed release.
cmake_minimum_required(VERSION 3.25)
project(workloads CXX)

if(NOT TARGET tilewire::server)
  find_package(tilewire REQUIRED COMPONENTS server)
endif()
add_executable(tilewire-workloads main.cpp)
target_link_libraries(tilewire-workloads PRIVATE tilewire::server tilewire::client)
