argand_test(fft_cpu SOURCES transforms_test.cpp LIBRARIES argand::fft hwy::hwy fftw3l)
