# Finds the libraries that a program must link along with Tilewire. The build and the installed package both read
# this file. For each library that is missing or has the wrong version, a description is added to `tilewire_missing`.
# The oldest accepted versions are those of Debian 12.

# tilewire_check_version(NAME FOUND [OLDEST [TOO_NEW]]) reports the library if the version FOUND is out of range.
function(tilewire_check_version name found)
  if(ARGC GREATER 3 AND (found VERSION_LESS ARGV2 OR found VERSION_GREATER_EQUAL ARGV3))
    list(APPEND tilewire_missing "${name} (found ${found}, wanted at least ${ARGV2} and below ${ARGV3})")
  elseif(ARGC GREATER 2 AND found VERSION_LESS ARGV2)
    list(APPEND tilewire_missing "${name} (found ${found}, wanted at least ${ARGV2})")
  endif()
  set(tilewire_missing "${tilewire_missing}" PARENT_SCOPE)
endfunction()

# tilewire_find_package(NAME [OLDEST [TOO_NEW]])
macro(tilewire_find_package name)
  set(tilewire_range ${ARGN})
  list(POP_FRONT tilewire_range tilewire_oldest)
  # Asking for a version picks the right one if several are installed. The second search finds any other one, so
  # that its version can be checked and named.
  find_package(${name} ${tilewire_oldest} QUIET)
  if(NOT ${name}_FOUND)
    find_package(${name} QUIET)
  endif()
  string(TOUPPER ${name} tilewire_upper_name)
  if(NOT ${name}_FOUND)
    list(APPEND tilewire_missing ${name})
  elseif(${name}_VERSION)
    tilewire_check_version(${name} ${${name}_VERSION} ${ARGN})
  elseif(${tilewire_upper_name}_VERSION)
    tilewire_check_version(${name} ${${tilewire_upper_name}_VERSION} ${ARGN})
  endif()
endmacro()

# tilewire_find_module(NAME MODULE [OLDEST]) asks pkg-config, and makes the target PkgConfig::tilewire_NAME.
macro(tilewire_find_module name module)
  if(PkgConfig_FOUND)
    pkg_check_modules(tilewire_${name} QUIET IMPORTED_TARGET GLOBAL ${module})
  endif()
  if(tilewire_${name}_FOUND)
    tilewire_check_version(${module} "${tilewire_${name}_VERSION}" ${ARGN})
  else()
    list(APPEND tilewire_missing ${module})
  endif()
endmacro()

# Sets `result` to the number that a header defines as `macro`.
function(tilewire_read_define result header macro)
  file(STRINGS ${header} line REGEX "^#define ${macro} +[0-9]+")
  string(REGEX MATCH " ([0-9]+)" line "${line}")
  set(${result} ${CMAKE_MATCH_1} PARENT_SCOPE)
endfunction()

# From version 22, Protocol Buffers needs Abseil. Its own CMake package links that, but not every system installs
# the package. CMake's FindProtobuf does not know Abseil, so pkg-config then supplies those libraries.
macro(tilewire_find_protobuf)
  find_package(Protobuf CONFIG QUIET)
  if(Protobuf_FOUND)
    tilewire_check_version(Protobuf ${Protobuf_VERSION} 3.21)
  else()
    tilewire_find_package(Protobuf 3.21)
    if(Protobuf_FOUND AND Protobuf_VERSION VERSION_GREATER_EQUAL 4)
      tilewire_find_module(protobuf protobuf-lite)
      target_link_libraries(protobuf::libprotobuf-lite INTERFACE $<TARGET_NAME_IF_EXISTS:PkgConfig::tilewire_protobuf>)
    endif()
  endif()
endmacro()

# Makes the target tilewire_http_parser. The library has no CMake package and no pkg-config file.
macro(tilewire_find_http_parser)
  find_path(HTTP_PARSER_INCLUDE_DIR http_parser.h)
  find_library(HTTP_PARSER_LIBRARY http_parser)
  if(HTTP_PARSER_INCLUDE_DIR AND HTTP_PARSER_LIBRARY)
    foreach(tilewire_field MAJOR MINOR PATCH)
      tilewire_read_define(tilewire_${tilewire_field} ${HTTP_PARSER_INCLUDE_DIR}/http_parser.h
                           HTTP_PARSER_VERSION_${tilewire_field})
    endforeach()
    tilewire_check_version(http-parser ${tilewire_MAJOR}.${tilewire_MINOR}.${tilewire_PATCH} 2.9.4)
    if(NOT TARGET tilewire_http_parser)
      add_library(tilewire_http_parser UNKNOWN IMPORTED GLOBAL)
      set_target_properties(tilewire_http_parser PROPERTIES IMPORTED_LOCATION ${HTTP_PARSER_LIBRARY}
                                                            INTERFACE_INCLUDE_DIRECTORIES ${HTTP_PARSER_INCLUDE_DIR})
    endif()
  else()
    list(APPEND tilewire_missing http-parser)
  endif()
endmacro()

# Makes the target tilewire_wslay. Some systems install only its CMake package and others only its pkg-config file,
# and its header states the wrong version, so the files are looked for directly.
macro(tilewire_find_wslay)
  find_path(WSLAY_INCLUDE_DIR wslay/wslay.h)
  find_library(WSLAY_LIBRARY wslay)
  if(NOT WSLAY_INCLUDE_DIR OR NOT WSLAY_LIBRARY)
    list(APPEND tilewire_missing wslay)
  elseif(NOT TARGET tilewire_wslay)
    add_library(tilewire_wslay UNKNOWN IMPORTED GLOBAL)
    set_target_properties(tilewire_wslay PROPERTIES IMPORTED_LOCATION ${WSLAY_LIBRARY}
                                                    INTERFACE_INCLUDE_DIRECTORIES ${WSLAY_INCLUDE_DIR})
  endif()
endmacro()

macro(tilewire_find_client_libraries)
  tilewire_find_package(Threads)
  tilewire_find_package(PkgConfig)
  tilewire_find_protobuf()
  tilewire_find_package(OpenSSL 3)
  # Box2D 3 is a new library with a C API.
  tilewire_find_package(box2d 2.4.1 3)
  tilewire_find_package(fmt 9)
  tilewire_find_module(clipper polyclipping)
  tilewire_find_module(zstd libzstd 1.5)
  # This is Lua compiled as C++, whose errors run destructors.
  tilewire_find_module(lua lua5.4-c++ 5.4.0)
endmacro()

macro(tilewire_find_server_libraries)
  tilewire_find_package(ZLIB)
  tilewire_find_package(pugixml 1.13)
  tilewire_find_package(tomlplusplus 3.3)
  tilewire_find_package(spdlog 1.10)
  tilewire_find_http_parser()
  tilewire_find_wslay()
  tilewire_find_module(qrencode libqrencode 4.1)
  tilewire_find_module(sqlite sqlite3 3.40)
  tilewire_find_module(postgres libpq 15)
  # Its CMake package would ask for curl, which only its push client needs.
  tilewire_find_module(prometheus prometheus-cpp-core 1.0)
endmacro()
