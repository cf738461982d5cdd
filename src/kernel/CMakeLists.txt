argand_library(kernel builder.cpp fragment.cpp glsl.cpp interpreter.cpp kernel.cpp value.cpp)
target_link_libraries(argand_kernel PUBLIC argand::base PRIVATE argand::pack)
