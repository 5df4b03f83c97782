# The settings that every target of ours shares.

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# Most of the time to compile a file goes into its headers, and a unity batch reads those only once. The files of one
# batch share their unnamed namespace, so the names in it must differ.
set(CMAKE_UNITY_BUILD ${TILEWIRE_UNITY})
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

function(tilewire_target name)
  if(WIN32)
    target_compile_definitions(${name} PRIVATE _WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN NOMINMAX)
  endif()
  if(MSVC)
    target_compile_options(${name} PRIVATE /W4 /fp:precise /utf-8 /bigobj)
  else()
    # Fused multiply-adds round differently, and the two ends would then disagree.
    target_compile_options(${name} PRIVATE -Wall -Wextra -Wconversion -Wshadow -ffp-contract=off
                                           $<$<BOOL:${TILEWIRE_WERROR}>:-Werror>)
    # No code reads `errno` after a mathematical function, so `sqrt` and `lrint` can be single instructions.
    target_compile_options(${name} PRIVATE -fno-math-errno)
    # Otherwise GCC inlines no public function of position-independent code, in case another library replaces it.
    target_compile_options(${name} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
    # GCC 12 sees overlaps and uninitialised reads inside std::string and std::optional that are not there.
    target_compile_options(${name} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -Wno-maybe-uninitialized>)
    # GCC takes a source file in a unity batch for a header, where a field's type may not be local to the file.
    target_compile_options(${name} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    # GCC 12's std::stable_sort calls a function that it has deprecated, which only Clang reports.
    target_compile_options(${name} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
  endif()
endfunction()

# A part of Tilewire. What links it can include its headers from the calling folder, and nothing else can.
# It is an archive, unless the word OBJECT comes before its sources.
function(tilewire_library name)
  if(ARGV1 STREQUAL OBJECT)
    add_library(${name} ${ARGN})
  else()
    add_library(${name} STATIC ${ARGN})
  endif()
  tilewire_target(${name})
  target_include_directories(${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>
                                            $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
endfunction()
