find_package(GTest REQUIRED)
include(Python.cmake)

# argand_test(NAME SOURCES file... LIBRARIES target...) makes the program NAME_tests and runs it as one test.
function(argand_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "SOURCES;LIBRARIES")
  add_executable(${name}_tests ${test_SOURCES})
  argand_configure(${name}_tests)
  target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_options(${name}_tests PRIVATE $<$<CONFIG:Release>:-O1>)  # Tests cost more to compile than to run.
  target_link_libraries(${name}_tests PRIVATE ${test_LIBRARIES} GTest::gtest_main)
  add_test(NAME ${name} COMMAND ${name}_tests)
endfunction()

add_subdirectory(base)
add_subdirectory(fft/cpu)
add_subdirectory(pack)
add_subdirectory(kernel)
add_subdirectory(device)
add_subdirectory(cuda)
add_subdirectory(conformance)
add_subdirectory(fft/compute)
add_subdirectory(fft/raster)
add_subdirectory(fractal)
