argand_library(kernel)
target_link_libraries(argand_kernel PUBLIC argand::base PRIVATE argand::pack)
