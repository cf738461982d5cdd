# `cpack` makes one Debian package of all that `cmake --install` gives.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The argand developers")
set(CPACK_PACKAGE_DESCRIPTION "The argand command, the libraries for C++ and C with their headers, and a stand-in for FFTW.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# For OpenGL and Vulkan, and for linking the static libraries.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libegl1, libvulkan1, libmatio11 | libmatio-dev, libhwy-dev, libfmt-dev, libmpfr-dev, pkg-config")
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC RENAME copyright)
include(CPack)
