# Gives argand::fft, argand::signal, argand::fractal and argand::pack. They are static, so their users link what they use.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(fmt)
find_dependency(hwy 1.0.3)
find_dependency(PkgConfig)
pkg_check_modules(mpfr REQUIRED QUIET IMPORTED_TARGET mpfr>=4.0)

include(${CMAKE_CURRENT_LIST_DIR}/argand-targets.cmake)
