find_package(PkgConfig REQUIRED)
pkg_check_modules(host_gl REQUIRED IMPORTED_TARGET egl gl)
target_link_libraries(compat_gl PRIVATE PkgConfig::host_gl)
set_property(TEST compat_gl PROPERTY ENVIRONMENT LIBGL_ALWAYS_SOFTWARE=1)

add_dependencies(compat_cuda stand_in_cuda stand_in_nvrtc)
set_property(TEST compat_cuda PROPERTY ENVIRONMENT LD_LIBRARY_PATH=${PROJECT_BINARY_DIR}/tests/cuda/stand-in
             ARGAND_NVRTC= ARGAND_CACHE_DIR=)
