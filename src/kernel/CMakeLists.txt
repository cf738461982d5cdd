argand_library(kernel builder.cpp compute_shader.cpp cuda.cpp fragment.cpp glsl.cpp interpreter.cpp kernel.cpp
               rewrite.cpp statements.cpp value.cpp watch.cpp)
target_link_libraries(argand_kernel PUBLIC argand::base PRIVATE argand::pack)
