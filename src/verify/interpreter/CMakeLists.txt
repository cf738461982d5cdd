# Only tests run kernels in the interpreter, so the command does not wait for it.
argand_library(interpreter INTERNAL HOT interpreter)
target_link_libraries(argand_interpreter PUBLIC argand::kernel)
