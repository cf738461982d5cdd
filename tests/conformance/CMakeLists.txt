include(../support/Drivers.cmake)

find_library(FFTW_LONG_LIBRARY fftw3l REQUIRED)
add_library(conformance_cases STATIC cases.cpp fused_cases.cpp)
argand_compile(conformance_cases light)
target_include_directories(conformance_cases PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(conformance_cases PUBLIC argand::fft ${FFTW_LONG_LIBRARY})

argand_test(conformance SOURCES conformance_test.cpp LIBRARIES conformance_cases)
# Compiling shaders takes most of the time, so gl:rgba8 does the whole suite only once, on ES 2.
set_tests_properties(conformance PROPERTIES ENVIRONMENT "GTEST_FILTER=*Sample*:*_on_cpu:*_on_cuda:*_on_gl_compute:*_on_gl_float")
argand_test_on_driver(conformance cuda "*Sample*_on_cuda")
argand_test_on_driver(conformance es2 "*_on_gl_rgba8")
argand_test_on_driver(conformance es3 "*Sample*_on_gl_float")
argand_test_on_driver(conformance es31 "*Sample*_on_gl_compute")
argand_test_on_driver(conformance softpipe "*Sample*_on_gl_float:*Sample*_on_gl_rgba8")
argand_test_on_driver(conformance lavapipe "*_on_vulkan")
argand_test_on_driver(conformance swiftshader "*Sample*_on_vulkan:*fused*_on_vulkan")
