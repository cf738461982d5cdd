# The public headers, and what find_package(argand) reads. Each target installs itself.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/argand)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/argand TYPE INCLUDE)
install(EXPORT argand NAMESPACE argand:: FILE argand-targets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(argand-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/argand-config.cmake ${PROJECT_BINARY_DIR}/argand-config-version.cmake
        DESTINATION ${package_folder})
