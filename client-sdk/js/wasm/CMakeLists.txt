# The client as WebAssembly: tilewire.wasm, and tilewire.mjs, which loads it. It exports the C API and the bridge.
target_compile_definitions(tilewire_session PUBLIC "TW_API=__attribute__((used))")

tilewire_library(tilewire_wasm_platform OBJECT bridge.cpp mbedtls_backend.cpp no_disk.cpp)
target_link_libraries(tilewire_wasm_platform PUBLIC tilewire_session PRIVATE mbedtls::crypto)
# These are made as small as they can be. Box2D, Lua and the cipher spend their time in tight loops, so they are not.
foreach(library bundled_clipper bundled_fmt bundled_protobuf bundled_zstd
                tilewire_proto tilewire_sim tilewire_net tilewire_session tilewire_wasm_platform)
  target_compile_options(${library} PRIVATE -Oz)
endforeach()
# Only the simulation asks for an object's type at run time. Exceptions keep their types without RTTI.
foreach(library bundled_protobuf tilewire_proto tilewire_net tilewire_session)
  target_compile_options(${library} PUBLIC -fno-rtti)
endforeach()
set(client_objects tilewire_wasm_platform tilewire_session tilewire_net)
# The Binaryen from conda-forge is not the exact version that its Emscripten expects.
set(link_flags -Oz -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -sWASM_BIGINT -Wno-version-check)
# In order of name, similar functions are neighbours, which gzip packs better. The symbol map keeps their
# names until then, and they are not in the module. A large function packs worse inside its only caller, too.
list(APPEND link_flags --emit-symbol-map
     -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=30,--reorder-functions-by-name)

add_executable(tilewire_wasm)
set_target_properties(tilewire_wasm PROPERTIES OUTPUT_NAME tilewire SUFFIX .mjs)
target_link_libraries(tilewire_wasm PRIVATE ${client_objects})
target_link_options(tilewire_wasm PRIVATE ${link_flags} --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sFILESYSTEM=0
                    -sDYNAMIC_EXECUTION=0 -sINCOMING_MODULE_JS_API=wasmBinary -sEXPORTED_FUNCTIONS=_malloc,_free
                    -sEXPORTED_RUNTIME_METHODS=HEAPU8)

# For the test that compares its predictions with those of native code. Node runs it.
set(trial ${PROJECT_SOURCE_DIR}/tests/trial)
if(EXISTS ${trial})
  add_executable(tilewire_wasm_tape ${trial}/play_tape_main.cpp ${trial}/tape.cpp ../../bot/wander.cpp)
  tilewire_target(tilewire_wasm_tape)
  set_target_properties(tilewire_wasm_tape PROPERTIES OUTPUT_NAME play-tape SUFFIX .cjs)
  target_include_directories(tilewire_wasm_tape PRIVATE ${trial}/.. ../../bot)
  target_link_libraries(tilewire_wasm_tape PRIVATE ${client_objects})
  target_link_options(tilewire_wasm_tape PRIVATE ${link_flags} -sENVIRONMENT=node -sNODERAWFS -sEXIT_RUNTIME)
endif()
