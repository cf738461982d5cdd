find_library(FFTW_LONG_LIBRARY fftw3l REQUIRED)
argand_test(algebra SOURCES algebra_test.cpp LIBRARIES argand::fft ${FFTW_LONG_LIBRARY})
