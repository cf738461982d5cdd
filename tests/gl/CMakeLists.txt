include(../support/Drivers.cmake)
find_package(PkgConfig REQUIRED)
pkg_check_modules(host_gl REQUIRED IMPORTED_TARGET egl gl fftw3l)

argand_test(gl SOURCES borrowed_test.cpp quirks_test.cpp LIBRARIES argand::fft argand::fractal PkgConfig::host_gl)
# Each version of ES has a run of its own. A core profile differs in its state, so it skips what compiles long.
set_tests_properties(gl PROPERTIES ENVIRONMENT "GTEST_FILTER=-*/es_*:*Convolves*/core_*:*Warm*/core_*:*Axis*/core_*")
argand_test_on_driver(gl es2 "*/es_rgba8:*WithoutErrors")
argand_test_on_driver(gl es3 "*/es_float:*WithoutErrors")
argand_test_on_driver(gl es31 "*/es_compute")
argand_test_on_driver(gl gl30 "*State*/compatibility_float")
argand_test_on_driver(gl softpipe "*State*/core_float")
