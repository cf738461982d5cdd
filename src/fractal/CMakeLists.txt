find_package(PkgConfig REQUIRED)
pkg_check_modules(mpfr REQUIRED IMPORTED_TARGET GLOBAL mpfr>=4.0)

argand_library(fractal animation.cpp arithmetic.cpp big.cpp framing.cpp job.cpp monitor.cpp navigation.cpp number.cpp palette.cpp
               picture.cpp reference.cpp render.cpp skips.cpp step.cpp survey.cpp
               cpu/deep.cpp cpu/direct.cpp cpu/finish.cpp cpu/tones.cpp cpu/walker.cpp gpu/deep.cpp gpu/direct.cpp gpu/engine.cpp
               gpu/live.cpp gpu/plan.cpp)
target_link_libraries(argand_fractal PUBLIC argand::device PRIVATE PkgConfig::mpfr)
argand_use_highway(argand_fractal)
