cmake_minimum_required(VERSION 3.25)
project(walker CXX)

# Tilewire comes from git with -DTILEWIRE_GIT_URL=..., or else from an install, or else from this checkout.
if(TILEWIRE_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(tilewire GIT_REPOSITORY ${TILEWIRE_GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(tilewire)
elseif(NOT TARGET tilewire::client)
  find_package(tilewire QUIET COMPONENTS client)
  if(NOT tilewire_FOUND)
    add_subdirectory(../.. tilewire)
  endif()
endif()

add_executable(walker main.cpp)
target_link_libraries(walker PRIVATE tilewire::client)
