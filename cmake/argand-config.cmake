# Gives argand::fft, argand::signal, argand::fractal and argand::pack, which are static, so that their users link what
# they use. argand::c and argand::fftw3 are shared. They need no more than themselves, so a project without C++ gets
# them alone.
include(${CMAKE_CURRENT_LIST_DIR}/argand-shared-targets.cmake OPTIONAL)
if(NOT CMAKE_CXX_COMPILER_LOADED)
  return()
endif()

include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(fmt)
find_dependency(hwy 1.0.3)
include(${CMAKE_CURRENT_LIST_DIR}/argand-targets.cmake)
if(TARGET argand::fractal)
  find_dependency(PkgConfig)
  pkg_check_modules(mpfr REQUIRED QUIET IMPORTED_TARGET mpfr>=4.0)
endif()
