cmake_minimum_required(VERSION 3.25)
project(c-walker C)

# Tilewire comes from git with -DTILEWIRE_GIT_URL=..., or else from an install, or else from this checkout.
if(TILEWIRE_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(tilewire GIT_REPOSITORY ${TILEWIRE_GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(tilewire)
elseif(NOT TARGET tilewire::c)
  find_package(tilewire QUIET COMPONENTS c)
  if(NOT tilewire_FOUND)
    add_subdirectory(../.. tilewire)
  endif()
endif()

add_executable(c-walker main.c)
target_link_libraries(c-walker PRIVATE tilewire::c)
set_target_properties(c-walker PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
