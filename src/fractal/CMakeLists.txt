argand_library(fractal job.cpp number.cpp palette.cpp picture.cpp render.cpp cpu/engine.cpp cpu/smooth.cpp
               gpu/engine.cpp)
target_link_libraries(argand_fractal PUBLIC argand::device)
argand_use_highway(argand_fractal)
