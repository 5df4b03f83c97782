# What `cmake --install` and the .deb hold. The components are runtime, viewer, sdk for C++, and c for libtilewire.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/tilewire)

# tilewire_install_part(client FOLDERS ... TARGETS ...) exports tilewire::client, and what that links.
function(tilewire_install_part part)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "" "FOLDERS;TARGETS")
  set_target_properties(tilewire_${part} PROPERTIES EXPORT_NAME ${part})
  install(TARGETS tilewire_${part} ${given_TARGETS} EXPORT tilewire-${part}
          ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/tilewire COMPONENT sdk
          INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT tilewire-${part} NAMESPACE tilewire:: DESTINATION ${package_folder} COMPONENT sdk)
  install(DIRECTORY ${given_FOLDERS} TYPE INCLUDE COMPONENT sdk)
endfunction()

# The C++ archives are of no use without the libraries that they link, and the bundled ones are not installed.
if(NOT tilewire_has_only_bundled_libraries)
  tilewire_install_part(client FOLDERS core/include/ client-sdk/include/ client-sdk/c/include/
                        TARGETS tilewire_headers tilewire_proto tilewire_sim tilewire_net tilewire_net_openssl
                                tilewire_nav tilewire_session tilewire_sdk)
endif()
if(TILEWIRE_SERVER)
  tilewire_install_part(server FOLDERS server/include/
                        TARGETS tilewire_tactics tilewire_text tilewire_token tilewire_content tilewire_match tilewire_script tilewire_modes
                                tilewire_store tilewire_host)
  # The server finds the shipped games and the templates of `new` here, relative to its own path.
  install(DIRECTORY maps/ DESTINATION share/tilewire/games COMPONENT runtime)
  install(DIRECTORY templates DESTINATION share/tilewire COMPONENT runtime)
  # And the files for browsers here. `./dev build` makes them, if it finds Emscripten.
  install(DIRECTORY ${PROJECT_BINARY_DIR}/share/tilewire/web DESTINATION share/tilewire COMPONENT runtime OPTIONAL)
endif()

install(TARGETS tilewire_c EXPORT tilewire-c COMPONENT c INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT tilewire-c NAMESPACE tilewire:: DESTINATION ${package_folder} COMPONENT c)
install(DIRECTORY client-sdk/c/include/ TYPE INCLUDE COMPONENT c)
# The pkg-config file names its folders relative to itself, so the install can be moved.
file(RELATIVE_PATH headers_from_pc_file ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(client-sdk/c/tilewire.pc.in tilewire.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/tilewire.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT c)
if(TILEWIRE_LIBRARY_SOURCES)
  install(FILES ${tilewire_notices} TYPE DOC COMPONENT c)
endif()
if(WIN32)
  install(FILES ${PROJECT_BINARY_DIR}/client-sdk/c/tilewire.def TYPE LIB COMPONENT c)
endif()

write_basic_package_version_file(${PROJECT_BINARY_DIR}/tilewire-config-version.cmake COMPATIBILITY AnyNewerVersion)
foreach(component sdk c)
  install(FILES cmake/tilewire-config.cmake cmake/libraries.cmake ${PROJECT_BINARY_DIR}/tilewire-config-version.cmake
          DESTINATION ${package_folder} COMPONENT ${component})
endforeach()
install(DIRECTORY proto/tilewire DESTINATION share/tilewire/proto COMPONENT sdk)
install(FILES README.md CONTRIBUTING.md TYPE DOC COMPONENT sdk)
install(DIRECTORY docs TYPE DOC COMPONENT sdk)

foreach(program tilewire-server tilewire-bot)
  if(TARGET ${program})
    install(TARGETS ${program} COMPONENT runtime)
  endif()
endforeach()
if(TARGET tilewire-view)
  install(TARGETS tilewire-view COMPONENT viewer)
endif()

if(PROJECT_IS_TOP_LEVEL AND CMAKE_SYSTEM_NAME STREQUAL Linux)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT Tilewire)
  set(CPACK_PACKAGE_DESCRIPTION "The server with its games, bots, a viewer, and the libraries for C and C++.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION games)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # For linking tilewire::client and tilewire::server.
  string(JOIN ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS
         pkg-config libbox2d-dev libfmt-dev liblua5.4-dev libpolyclipping-dev libprotobuf-dev libssl-dev libzstd-dev
         libhttp-parser-dev libpugixml-dev libqrencode-dev libspdlog-dev libtomlplusplus-dev libwslay-dev
         libpq-dev libsqlite3-dev prometheus-cpp-dev zlib1g-dev)
  include(CPack)
endif()
