# The settings that every target of ours shares.

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

function(tilewire_target name)
  if(MSVC)
    target_compile_options(${name} PRIVATE /W4 /fp:precise)
  else()
    # Fused multiply-adds round differently, and the two ends would then disagree.
    target_compile_options(${name} PRIVATE -Wall -Wextra -Wconversion -Wshadow -ffp-contract=off
                                           $<$<BOOL:${TILEWIRE_WERROR}>:-Werror>)
    # GCC 12 sees overlaps and uninitialised reads inside std::string and std::optional that are not there.
    target_compile_options(${name} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -Wno-maybe-uninitialized>)
    # Its std::stable_sort calls a function that it has deprecated, which only Clang reports.
    target_compile_options(${name} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
  endif()
endfunction()

# A part of Tilewire. What links it can include its headers from the calling folder, and nothing else can.
function(tilewire_library name)
  add_library(${name} STATIC ${ARGN})
  tilewire_target(${name})
  target_include_directories(${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>
                                            $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
endfunction()
