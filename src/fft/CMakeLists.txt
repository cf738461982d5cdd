argand_library(fft problem.cpp roots.cpp)
target_link_libraries(argand_fft PUBLIC argand::device)
