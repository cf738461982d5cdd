argand_library(signal HOT blocks convolve filter log_magnitude peaks picture segments spectra stft)
target_link_libraries(argand_signal PUBLIC argand::fft)
