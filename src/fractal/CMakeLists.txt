find_package(PkgConfig REQUIRED)
pkg_check_modules(mpfr REQUIRED IMPORTED_TARGET GLOBAL mpfr>=4.0)

argand_library(fractal SLOW_TO_SANITIZE HOT colour/picture cpu/ deep/ gpu/engine scene/framing scene/survey)
target_link_libraries(argand_fractal PUBLIC argand::device PRIVATE PkgConfig::mpfr)
argand_use_highway(argand_fractal)
