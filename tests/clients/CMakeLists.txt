# The test programs in C, which use libtilewire as a game would, and the one in C++.
enable_language(C)
foreach(program scenario guest)
  add_executable(c-${program} c/${program}.c c/playing.c)
  target_link_libraries(c-${program} PRIVATE tilewire::c)
  set_target_properties(c-${program} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF UNITY_BUILD OFF)
  target_compile_options(c-${program} PRIVATE -Wall -Wextra -Wconversion -pedantic $<$<BOOL:${TILEWIRE_WERROR}>:-Werror>)
endforeach()

if(WIN32)
  return()
endif()

add_executable(cpp-guest guest.cpp)
tilewire_target(cpp-guest)
target_link_libraries(cpp-guest PRIVATE tilewire::client)

set(python ${CMAKE_COMMAND} -E env PYTHONPATH=${PROJECT_SOURCE_DIR}/scripts/bindings:${PROJECT_SOURCE_DIR}/client-sdk/python python3)
add_test(NAME Bindings.EachHasAllOfTheCApi COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/test_completeness.py)
# Without these sources, the library is not the one that is released.
if(TILEWIRE_LIBRARY_SOURCES)
  add_test(NAME Bindings.TheAbiOnlyGrows COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/test_abi.py $<TARGET_FILE:tilewire_c>)
endif()
