argand_library(signal convolve.cpp filter.cpp peaks.cpp picture.cpp segments.cpp spectra.cpp stft.cpp window.cpp)
target_link_libraries(argand_signal PUBLIC argand::fft)
