# The code that the server and the other programs share. The client library uses none of these targets.
add_library(tilewire_text STATIC text/text.cpp)
tilewire_target(tilewire_text)
target_include_directories(tilewire_text PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/text>)
target_include_directories(tilewire_text SYSTEM PRIVATE ${UTFCPP_INCLUDE_DIR})
target_link_libraries(tilewire_text PRIVATE fmt::fmt)

add_library(tilewire_token STATIC token/secret.cpp token/token.cpp)
tilewire_target(tilewire_token)
target_include_directories(tilewire_token PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/token>)
target_link_libraries(tilewire_token PRIVATE tilewire_net_openssl tilewire_text OpenSSL::Crypto
                                             "$<BUILD_INTERFACE:cpp-jwt::cpp-jwt;nlohmann_json::nlohmann_json>")

add_library(tilewire_tactics STATIC tactics/flags_tactics.cpp tactics/tanks_tactics.cpp)
tilewire_target(tilewire_tactics)
target_include_directories(tilewire_tactics PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/tactics>)
target_link_libraries(tilewire_tactics PUBLIC tilewire_headers INTERFACE $<LINK_ONLY:tilewire_sim>)

add_library(tilewire_program INTERFACE)
target_include_directories(tilewire_program INTERFACE program)
target_compile_definitions(tilewire_program INTERFACE TILEWIRE_VERSION="${PROJECT_VERSION}")
target_link_libraries(tilewire_program INTERFACE CLI11::CLI11 tilewire_text)
