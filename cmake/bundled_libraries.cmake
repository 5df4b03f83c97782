# Compiles the client's libraries from their sources, so that they can go inside a file that a game ships: libtilewire,
# tilewire.dll or tilewire.wasm. `fetch_sources` in scripts/packages.sh unpacks them into TILEWIRE_LIBRARY_SOURCES.
if(NOT EXISTS ${TILEWIRE_LIBRARY_SOURCES}/box2d)
  message(FATAL_ERROR "TILEWIRE_LIBRARY_SOURCES does not hold the libraries' sources. `./dev build` fetches them.")
endif()
enable_language(C)

# The libraries' licences ask that their notices go wherever the compiled code goes.
set(tilewire_notices ${PROJECT_BINARY_DIR}/bin/tilewire.notices.txt)
file(WRITE ${tilewire_notices} "Tilewire's client contains these libraries.\n\n")
function(tilewire_add_notice name file)
  file(READ ${file} licence)
  file(APPEND ${tilewire_notices} "==== ${name}\n\n${licence}\n")
endfunction()

# tilewire_bundle(NAME LICENCE FILE INCLUDE FOLDER SOURCES PATTERN...) makes the target bundled_NAME. The paths are
# in TILEWIRE_LIBRARY_SOURCES.
function(tilewire_bundle name)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "LICENCE;INCLUDE" SOURCES)
  list(TRANSFORM given_SOURCES PREPEND ${TILEWIRE_LIBRARY_SOURCES}/)
  file(GLOB sources ${given_SOURCES})
  add_library(bundled_${name} STATIC EXCLUDE_FROM_ALL ${sources})
  set_target_properties(bundled_${name} PROPERTIES UNITY_BUILD OFF CXX_STANDARD 17)
  target_include_directories(bundled_${name} SYSTEM PUBLIC ${TILEWIRE_LIBRARY_SOURCES}/${given_INCLUDE})
  target_compile_options(bundled_${name} PRIVATE -w -ffp-contract=off -ffunction-sections -fdata-sections
                                                 $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
  # A failed assertion of a library would end the player's game.
  target_compile_definitions(bundled_${name} PRIVATE NDEBUG)
  tilewire_add_notice(${name} ${TILEWIRE_LIBRARY_SOURCES}/${given_LICENCE})
endfunction()

tilewire_bundle(box2d LICENCE box2d/LICENSE INCLUDE box2d/include SOURCES box2d/src/*/*.cpp)
target_include_directories(bundled_box2d PRIVATE ${TILEWIRE_LIBRARY_SOURCES}/box2d/src)

tilewire_bundle(clipper LICENCE libpolyclipping/License.txt INCLUDE libpolyclipping/cpp
                SOURCES libpolyclipping/cpp/clipper.cpp)

tilewire_bundle(fmt LICENCE fmtlib/LICENSE.rst INCLUDE fmtlib/include SOURCES fmtlib/src/format.cc)

tilewire_bundle(zstd LICENCE libzstd/LICENSE INCLUDE libzstd/lib
                SOURCES libzstd/lib/common/*.c libzstd/lib/decompress/*.c)
target_compile_definitions(bundled_zstd PRIVATE ZSTD_DISABLE_ASM)
if(NOT EMSCRIPTEN)
  # A client never compresses, but only WebAssembly's linker lets unused code call a function that is missing.
  file(GLOB compressor ${TILEWIRE_LIBRARY_SOURCES}/libzstd/lib/compress/*.c)
  target_sources(bundled_zstd PRIVATE ${compressor})
  set_source_files_properties(${compressor} PROPERTIES COMPILE_OPTIONS "-Os;-DZSTD_NO_INLINE")
endif()

# Controllers get no other part of the standard library. Lua is compiled as C++, so that its errors run destructors.
set(lua_files api auxlib baselib code ctype debug do dump func gc lex mathlib mem object opcodes parser state string
              table tablib tm undump vm zio)
list(TRANSFORM lua_files REPLACE ".+" lua5.4/src/l\\0.c)
tilewire_bundle(lua LICENCE lua5.4/debian/copyright INCLUDE lua5.4/src SOURCES ${lua_files})
get_target_property(lua_sources bundled_lua SOURCES)
set_source_files_properties(${lua_sources} PROPERTIES LANGUAGE CXX)
# Debian's luaconf.h includes this file for the search path of modules, which there is none of here.
file(CONFIGURE OUTPUT lua/lua5.4-deb-multiarch.h CONTENT "")
target_include_directories(bundled_lua SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/lua)

# Protocol Buffers lists the files of its lite library in its own build.
file(STRINGS ${TILEWIRE_LIBRARY_SOURCES}/protobuf/cmake/libprotobuf-lite.cmake protobuf_files REGEX "\\.cc$")
list(TRANSFORM protobuf_files REPLACE ".*}/" protobuf/)
tilewire_bundle(protobuf LICENCE protobuf/LICENSE INCLUDE protobuf/src SOURCES ${protobuf_files})

tilewire_add_notice(utfcpp /usr/share/doc/libutfcpp-dev/copyright)

# For a cross build, which cannot link the system's libraries. It gives the bundled ones the names that
# dependencies.cmake finds.
macro(tilewire_use_bundled_libraries)
  set(tilewire_has_only_bundled_libraries TRUE)
  add_library(box2d::box2d ALIAS bundled_box2d)
  add_library(fmt::fmt ALIAS bundled_fmt)
  add_library(PkgConfig::tilewire_clipper ALIAS bundled_clipper)
  add_library(PkgConfig::tilewire_lua ALIAS bundled_lua)
  add_library(PkgConfig::tilewire_zstd ALIAS bundled_zstd)
  add_library(protobuf::libprotobuf-lite ALIAS bundled_protobuf)
  find_program(PROTOC protoc REQUIRED)
  add_executable(protobuf::protoc IMPORTED)
  set_target_properties(protobuf::protoc PROPERTIES IMPORTED_LOCATION ${PROTOC})
  # utfcpp is only headers, in a folder of its own, so the system's copy serves.
  find_path(UTFCPP_INCLUDE_DIR utf8.h PATHS /usr/include/utf8cpp /usr/local/include/utf8cpp
            NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH REQUIRED)
endmacro()
