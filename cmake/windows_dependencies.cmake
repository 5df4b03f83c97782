# The libraries for a cross build by MinGW. It makes targets of the same names as dependencies.cmake finds.
# scripts/windows.sh builds OpenSSL, and names it in OPENSSL_ROOT_DIR.

# The compiler's own libraries go inside too, so nothing but Windows is needed to run the result.
add_link_options(-static)
# A unity batch has more sections than a plain object file can hold.
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wa,-mbig-obj>)

include(${CMAKE_CURRENT_LIST_DIR}/bundled_libraries.cmake)
tilewire_use_bundled_libraries()
tilewire_add_notice(MinGW-w64 /usr/share/doc/mingw-w64-common/copyright)

find_package(Threads REQUIRED)
set(OPENSSL_USE_STATIC_LIBS ON)
find_package(OpenSSL 3 REQUIRED)
tilewire_add_notice(OpenSSL /usr/share/common-licenses/Apache-2.0)

# tilewire_borrow_headers(TARGET PACKAGE PATH...) makes a target of a library that is only headers. They are the
# system's, and are linked into a folder of their own, because the rest of /usr/include is for Linux.
function(tilewire_borrow_headers target package)
  set(folder ${PROJECT_BINARY_DIR}/include/${package})
  file(MAKE_DIRECTORY ${folder})
  foreach(path ${ARGN})
    file(CREATE_LINK /usr/include/${path} ${folder}/${path} SYMBOLIC)
  endforeach()
  add_library(${target} INTERFACE IMPORTED GLOBAL)
  target_include_directories(${target} INTERFACE ${folder})
  tilewire_add_notice(${package} /usr/share/doc/${package}/copyright)
endfunction()

tilewire_borrow_headers(tilewire_asio libasio-dev asio asio.hpp)
target_compile_definitions(tilewire_asio INTERFACE ASIO_STANDALONE)
tilewire_borrow_headers(CLI11::CLI11 libcli11-dev CLI)
tilewire_borrow_headers(cpp-jwt::cpp-jwt libcpp-jwt-dev jwt)
tilewire_borrow_headers(nlohmann_json::nlohmann_json nlohmann-json3-dev nlohmann)
