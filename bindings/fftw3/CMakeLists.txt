# libargand_fftw3.so: FFTW's C and Fortran interfaces in double and float. It holds its own copy of the library.
add_library(argand_fftw3 SHARED fourier.cpp geometry.cpp real_fftw.cpp real_to_real.cpp wisdom.cpp)
add_library(argand::fftw3 ALIAS argand_fftw3)
argand_binding(argand_fftw3)
argand_compile(argand_fftw3 full)
target_link_libraries(argand_fftw3 PRIVATE argand::fft)
argand_shared_library(argand_fftw3 fftw3 fftw_ fftwf_ dfftw_ sfftw_)
set_target_properties(argand_fftw3 PROPERTIES WINDOWS_EXPORT_ALL_SYMBOLS ON)  # For clang-cl.

function(add_entry_points real library fortran_prefix)
  string(REPLACE 3 "" prefix ${library}_)
  add_library(argand_fftw3_${real} OBJECT fortran.cpp planners.cpp plans.cpp wisdom_entries.cpp)
  argand_binding(argand_fftw3_${real})
  argand_compile(argand_fftw3_${real} full)
  target_compile_definitions(argand_fftw3_${real} PRIVATE ARGAND_REAL=${real} ARGAND_LIBRARY=${library} ARGAND_PREFIX=${prefix}
                             ARGAND_FORTRAN_PREFIX=${fortran_prefix})
  target_sources(argand_fftw3 PRIVATE $<TARGET_OBJECTS:argand_fftw3_${real}>)
endfunction()
add_entry_points(double fftw3 dfftw_)
add_entry_points(float fftw3f sfftw_)
