# Compiles the client's libraries to WebAssembly, from their sources. It makes targets of the same names as
# dependencies.cmake finds, so the rest of the build is the same.
set(TILEWIRE_WASM_SOURCES "" CACHE PATH "The folder into which scripts/web.sh has unpacked the libraries")
if(NOT EXISTS ${TILEWIRE_WASM_SOURCES}/box2d)
  message(FATAL_ERROR "TILEWIRE_WASM_SOURCES does not hold the libraries' sources. `./dev build` fetches them.")
endif()
enable_language(C)
set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
add_compile_options(-ffp-contract=off -fwasm-exceptions)
# The module has one thread, and never exits.
add_compile_options(-fno-threadsafe-statics -fno-c++-static-destructors)
add_link_options(-fwasm-exceptions)

# tilewire_wasm_library(NAME ALIAS LICENCE FILE INCLUDE FOLDER SOURCES PATTERN...), with paths in TILEWIRE_WASM_SOURCES
function(tilewire_wasm_library name alias)
  cmake_parse_arguments(PARSE_ARGV 2 given "" "LICENCE;INCLUDE" SOURCES)
  list(TRANSFORM given_SOURCES PREPEND ${TILEWIRE_WASM_SOURCES}/)
  file(GLOB sources ${given_SOURCES})
  add_library(${name} STATIC ${sources})
  add_library(${alias} ALIAS ${name})
  set_target_properties(${name} PROPERTIES UNITY_BUILD OFF CXX_STANDARD 17)
  target_include_directories(${name} SYSTEM PUBLIC ${TILEWIRE_WASM_SOURCES}/${given_INCLUDE})
  target_compile_options(${name} PRIVATE -w)
  file(READ ${TILEWIRE_WASM_SOURCES}/${given_LICENCE} licence)
  file(APPEND ${notices} "==== ${name}\n\n${licence}\n")
endfunction()

# The libraries' licences ask that their notices go wherever the compiled code goes.
set(notices ${PROJECT_BINARY_DIR}/bin/tilewire.notices.txt)
file(WRITE ${notices} "tilewire.wasm contains these libraries.\n\n")

tilewire_wasm_library(box2d box2d::box2d LICENCE box2d/LICENSE INCLUDE box2d/include SOURCES box2d/src/*/*.cpp)
target_include_directories(box2d PRIVATE ${TILEWIRE_WASM_SOURCES}/box2d/src)
# b2Joint::Create names every type of joint, which would link them all. A copy without the unused ones replaces it.
set(joint_file ${TILEWIRE_WASM_SOURCES}/box2d/src/dynamics/b2_joint.cpp)
file(READ ${joint_file} joint_code)
string(REGEX REPLACE "joint = new \\(mem\\) b2(Friction|Gear|Motor|Mouse|Pulley|Wheel)Joint[^;]*" "__builtin_trap()"
       joint_code "${joint_code}")
file(CONFIGURE OUTPUT box2d/b2_joint.cpp CONTENT "@joint_code@" @ONLY)
set_source_files_properties(${joint_file} PROPERTIES HEADER_FILE_ONLY ON)
target_sources(box2d PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/box2d/b2_joint.cpp)

tilewire_wasm_library(clipper PkgConfig::tilewire_clipper LICENCE libpolyclipping/License.txt
                      INCLUDE libpolyclipping/cpp SOURCES libpolyclipping/cpp/clipper.cpp)

tilewire_wasm_library(fmt fmt::fmt LICENCE fmtlib/LICENSE.rst INCLUDE fmtlib/include SOURCES fmtlib/src/format.cc)
# These leave out the code for locales, 128-bit integers and long doubles, which no message uses.
target_compile_definitions(fmt PUBLIC "FMT_STATIC_THOUSANDS_SEPARATOR=','" FMT_USE_INT128=0 FMT_USE_LONG_DOUBLE=0)

tilewire_wasm_library(zstd PkgConfig::tilewire_zstd LICENCE libzstd/LICENSE INCLUDE libzstd/lib
                      SOURCES libzstd/lib/common/*.c libzstd/lib/decompress/*.c)
# These leave out the faster variants of the decoder, which is run only once for each world.
target_compile_definitions(zstd PRIVATE HUF_FORCE_DECOMPRESS_X1 ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT ZSTD_NO_INLINE
                                        ZSTD_STRIP_ERROR_STRINGS)

# Controllers get no other part of the standard library. Lua is compiled as C++, so that its errors run destructors.
set(lua_files api auxlib baselib code ctype debug do dump func gc lex mathlib mem object opcodes parser state string
              table tablib tm undump vm zio)
list(TRANSFORM lua_files REPLACE ".+" lua5.4/src/l\\0.c)
tilewire_wasm_library(lua PkgConfig::tilewire_lua LICENCE lua5.4/debian/copyright INCLUDE lua5.4/src SOURCES ${lua_files})
get_target_property(lua_sources lua SOURCES)
set_source_files_properties(${lua_sources} PROPERTIES LANGUAGE CXX)
# Debian's luaconf.h includes this file for the search path of modules, which there is none of here.
file(CONFIGURE OUTPUT lua/lua5.4-deb-multiarch.h CONTENT "")
target_include_directories(lua SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/lua)

set(mbedtls_files aes cipher cipher_wrap constant_time gcm platform_util sha256)
list(TRANSFORM mbedtls_files REPLACE ".+" mbedtls/library/\\0.c)
tilewire_wasm_library(mbedtls mbedtls::crypto LICENCE mbedtls/LICENSE INCLUDE mbedtls/include SOURCES ${mbedtls_files})
target_compile_definitions(mbedtls PUBLIC MBEDTLS_CONFIG_FILE="${PROJECT_SOURCE_DIR}/client-sdk/js/wasm/mbedtls_parts.h")

# Protocol Buffers lists the files of its lite library in its own build.
file(STRINGS ${TILEWIRE_WASM_SOURCES}/protobuf/cmake/libprotobuf-lite.cmake protobuf_files REGEX "\\.cc$")
list(TRANSFORM protobuf_files REPLACE ".*}/" protobuf/)
tilewire_wasm_library(protobuf protobuf::libprotobuf-lite LICENCE protobuf/LICENSE INCLUDE protobuf/src
                      SOURCES ${protobuf_files})
find_program(PROTOC protoc REQUIRED)
add_executable(protobuf::protoc IMPORTED)
set_target_properties(protobuf::protoc PROPERTIES IMPORTED_LOCATION ${PROTOC})

# utfcpp is only headers, in a folder of its own, so the system's copy serves.
find_path(UTFCPP_INCLUDE_DIR utf8.h PATHS /usr/include/utf8cpp /usr/local/include/utf8cpp
          NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH REQUIRED)
