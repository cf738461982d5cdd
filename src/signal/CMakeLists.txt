argand_library(signal)
target_link_libraries(argand_signal PUBLIC argand::fft)
