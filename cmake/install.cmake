# The command, the library and a package for find_package(fermigraph).
include(CMakePackageConfigHelpers)
set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/fermigraph)
file(RELATIVE_PATH library_from_command ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(fermigraph_cli PROPERTIES
  INSTALL_RPATH "$ORIGIN/${library_from_command};$ORIGIN")
set_target_properties(fermigraph PROPERTIES INSTALL_RPATH $ORIGIN)

install(TARGETS fermigraph_cli)
install(TARGETS fermigraph EXPORT fermigraph)
install(DIRECTORY include/fermigraph TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)
install(EXPORT fermigraph NAMESPACE fermigraph:: FILE fermigraph-config.cmake
        DESTINATION ${package_directory})
write_basic_package_version_file(fermigraph-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/fermigraph-config-version.cmake DESTINATION ${package_directory})
