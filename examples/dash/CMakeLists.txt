cmake_minimum_required(VERSION 3.25)
project(dash CXX)

# Tilewire comes from git with -DTILEWIRE_GIT_URL=..., or else from an install, or else from this checkout.
if(TILEWIRE_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(tilewire GIT_REPOSITORY ${TILEWIRE_GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(tilewire)
elseif(NOT TARGET tilewire::server)
  find_package(tilewire QUIET COMPONENTS server)
  if(NOT tilewire_FOUND)
    add_subdirectory(../.. tilewire)
  endif()
endif()

add_executable(dash-server server.cpp)
target_link_libraries(dash-server PRIVATE tilewire::server)
add_executable(dash-client client.cpp)
target_link_libraries(dash-client PRIVATE tilewire::client)
