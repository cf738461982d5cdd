argand_library(fft EXCEPT cpu/kernels/ HOT cpu/[^p] cpu/plan/p[la] cpu/plan/tuning convolution.cpp fused_plan operands plan.cpp roots)
target_link_libraries(argand_fft PUBLIC argand::device)
add_subdirectory(cpu)
