# Compiles the client's libraries to WebAssembly, as small as they can be. It makes targets of the same names as
# dependencies.cmake finds, so the rest of the build is the same.
set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
add_compile_options(-ffp-contract=off -fwasm-exceptions)
# The module has one thread, and never exits.
add_compile_options(-fno-threadsafe-statics -fno-c++-static-destructors)
add_link_options(-fwasm-exceptions)

include(${CMAKE_CURRENT_LIST_DIR}/bundled_libraries.cmake)
tilewire_use_bundled_libraries()

# b2Joint::Create names every type of joint, which would link them all. A copy without the unused ones replaces it.
set(joint_file ${TILEWIRE_LIBRARY_SOURCES}/box2d/src/dynamics/b2_joint.cpp)
file(READ ${joint_file} joint_code)
string(REGEX REPLACE "joint = new \\(mem\\) b2(Friction|Gear|Motor|Mouse|Pulley|Wheel)Joint[^;]*" "__builtin_trap()"
       joint_code "${joint_code}")
file(CONFIGURE OUTPUT box2d/b2_joint.cpp CONTENT "@joint_code@" @ONLY)
set_source_files_properties(${joint_file} PROPERTIES HEADER_FILE_ONLY ON)
target_sources(bundled_box2d PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/box2d/b2_joint.cpp)

# These leave out the code for locales, 128-bit integers and long doubles, which no message uses.
target_compile_definitions(bundled_fmt PUBLIC "FMT_STATIC_THOUSANDS_SEPARATOR=','" FMT_USE_INT128=0 FMT_USE_LONG_DOUBLE=0)

# These leave out the faster variants of the decoder, which is run only once for each world.
target_compile_definitions(bundled_zstd PRIVATE HUF_FORCE_DECOMPRESS_X1 ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT
                                                ZSTD_NO_INLINE ZSTD_STRIP_ERROR_STRINGS)

set(mbedtls_files aes cipher cipher_wrap constant_time gcm platform_util sha256)
list(TRANSFORM mbedtls_files REPLACE ".+" mbedtls/library/\\0.c)
tilewire_bundle(mbedtls LICENCE mbedtls/LICENSE INCLUDE mbedtls/include SOURCES ${mbedtls_files})
add_library(mbedtls::crypto ALIAS bundled_mbedtls)
target_compile_definitions(bundled_mbedtls PUBLIC MBEDTLS_CONFIG_FILE="${PROJECT_SOURCE_DIR}/client-sdk/js/wasm/mbedtls_parts.h")
