argand_library(fft EXCEPT cpu/kernels/)
target_link_libraries(argand_fft PUBLIC argand::device)
add_subdirectory(cpu)
