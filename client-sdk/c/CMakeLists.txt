# libtilewire: the C API as a shared library. The functions themselves are compiled as a part of tilewire_session.
add_library(tilewire_c SHARED $<TARGET_OBJECTS:tilewire_session>)
add_library(tilewire::c ALIAS tilewire_c)
# The ABI only grows, so SOVERSION never changes.
set_target_properties(tilewire_c PROPERTIES OUTPUT_NAME tilewire EXPORT_NAME c LINKER_LANGUAGE CXX SOVERSION 0)
target_include_directories(tilewire_c INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)

if(TILEWIRE_LIBRARY_SOURCES AND NOT tilewire_has_only_bundled_libraries)
  # The archives are named by their files. Their targets would bring the system's shared libraries with them.
  foreach(part sdk nav net_openssl sim proto)
    target_link_libraries(tilewire_c PRIVATE $<BUILD_INTERFACE:$<TARGET_FILE:tilewire_${part}>>)
  endforeach()
  add_dependencies(tilewire_c tilewire_sdk)
  # Debian's archives of OpenSSL are position-independent. From Debian 13, they call zlib and zstd.
  set(inside bundled_box2d bundled_clipper bundled_fmt bundled_lua bundled_protobuf
             -l:libssl.a -l:libcrypto.a bundled_zstd -l:libz.a)
  target_link_libraries(tilewire_c PRIVATE "$<BUILD_INTERFACE:${inside}>")
  target_link_options(tilewire_c PRIVATE -static-libstdc++ -static-libgcc LINKER:--no-undefined,--gc-sections)
else()
  target_link_libraries(tilewire_c PRIVATE $<BUILD_INTERFACE:tilewire_sdk>)
endif()

# It exports the header's functions and nothing else, so its libraries cannot clash with a game's own copies.
set(header ${CMAKE_CURRENT_SOURCE_DIR}/include/tilewire/tilewire.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(READ ${header} declarations)
string(REGEX MATCHALL "\nTW_API [^(]+" functions "${declarations}")
list(TRANSFORM functions REPLACE "^[^(]* " "")
if(WIN32)
  list(JOIN functions "\n" names)
  file(CONFIGURE OUTPUT tilewire.def CONTENT "LIBRARY tilewire.dll\nEXPORTS\n@names@\n")
  target_sources(tilewire_c PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/tilewire.def)
  set_target_properties(tilewire_c PROPERTIES PREFIX "")
elseif(APPLE)
  target_link_options(tilewire_c PRIVATE LINKER:-exported_symbol,_tw_*)
else()
  file(CONFIGURE OUTPUT tilewire.map CONTENT "{ global: @functions@; local: *; };\n")
  set_target_properties(tilewire_c PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/tilewire.map)
  # It is never unloaded, because a thread that looks up a host name may outlive its client.
  target_link_options(tilewire_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/tilewire.map,-z,nodelete)
endif()
