include(../../../support/Drivers.cmake)

find_library(FFTW_LONG_LIBRARY fftw3l REQUIRED)
argand_test(raster SOURCES raster_test.cpp LIBRARIES argand::interpreter argand::fft ${FFTW_LONG_LIBRARY} Threads::Threads)
argand_test_on_driver(raster es2 "*Wider*/gl_rgba8")
