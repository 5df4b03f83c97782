# The libraries that a program must link along with Tilewire. The build and the installed package both read this.
# Each macro appends the names of those that it cannot find to `tilewire_missing`.

macro(tilewire_find_package name)
  find_package(${name} ${ARGN} QUIET)
  if(NOT ${name}_FOUND)
    list(APPEND tilewire_missing ${name})
  endif()
endmacro()

# Makes the target PkgConfig::tilewire_NAME.
macro(tilewire_find_module name module)
  if(PkgConfig_FOUND)
    pkg_check_modules(tilewire_${name} QUIET IMPORTED_TARGET GLOBAL ${module})
  endif()
  if(NOT tilewire_${name}_FOUND)
    list(APPEND tilewire_missing ${module})
  endif()
endmacro()

macro(tilewire_find_client_libraries)
  tilewire_find_package(Threads)
  tilewire_find_package(PkgConfig)
  tilewire_find_package(Protobuf)
  tilewire_find_package(OpenSSL 3)
  tilewire_find_package(box2d 2.4)
  tilewire_find_package(fmt)
  tilewire_find_module(clipper polyclipping)
  tilewire_find_module(zstd libzstd)
endmacro()

macro(tilewire_find_server_libraries)
  tilewire_find_package(ZLIB)
  tilewire_find_package(pugixml)
  tilewire_find_package(tomlplusplus)
  tilewire_find_package(spdlog)
  tilewire_find_module(httplib cpp-httplib)
  # Its CMake package would ask for curl, which only its push client needs.
  tilewire_find_module(prometheus prometheus-cpp-core)
endmacro()
