argand_test(c SOURCES c_test.cpp LIBRARIES argand::c conformance_cases)

if(ARGAND_BUILD_FFTW3 AND NOT CMAKE_SYSTEM_NAME STREQUAL Linux)  # There tests/fftw3 does far more.
  argand_test(fftw3 SOURCES fftw3_test.cpp LIBRARIES argand::fftw3)
endif()

# The frozen programs. They are here, and not with the others, since they run on every system.
enable_language(C)
file(GLOB programs CONFIGURE_DEPENDS ../compat/c/*.c)
foreach(program IN LISTS programs)
  cmake_path(GET program STEM LAST_ONLY name)
  add_executable(compat_c_${name} ${program})
  set_target_properties(compat_c_${name} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
  argand_gnu_flags(compat_c_${name} PRIVATE -pedantic-errors)
  target_link_libraries(compat_c_${name} PRIVATE argand::c)
  add_test(NAME compat_c_${name} COMMAND compat_c_${name})
endforeach()
