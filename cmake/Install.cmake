# The public headers, and what find_package(argand) and pkg-config read. Each target installs itself.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/argand)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/argand TYPE INCLUDE PATTERN detail EXCLUDE)
install(EXPORT argand NAMESPACE argand:: FILE argand-targets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(argand-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/argand-config.cmake ${PROJECT_BINARY_DIR}/argand-config-version.cmake
        DESTINATION ${package_folder})

file(RELATIVE_PATH prefix_from_pkgconfig ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
set(modules argand)
if(ARGAND_BUILD_FFTW3)
  list(APPEND modules argand-fftw3)
endif()
foreach(module IN LISTS modules)
  configure_file(${CMAKE_CURRENT_LIST_DIR}/${module}.pc.in ${module}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${module}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endforeach()
