cmake_minimum_required(VERSION 3.22)
project(argand VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Fourier transforms, fractals and float packing on CPUs and GPUs")

option(ARGAND_BUILD_COMMAND "Build the argand command, which needs picture and sound libraries" ${PROJECT_IS_TOP_LEVEL})
option(ARGAND_BUILD_FFTW3 "Build libargand_fftw3.so, which stands in for FFTW" ${PROJECT_IS_TOP_LEVEL})
option(ARGAND_BUILD_PYTHON "Build the Python package, which needs nanobind" OFF)
option(ARGAND_BUILD_TESTS "Build the tests" OFF)
option(ARGAND_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(ARGAND_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)

include(GNUInstallDirs)
include(cmake/Targets.cmake)

find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy 1.0.3 REQUIRED)

add_subdirectory(src/base)
add_subdirectory(src/pack)
add_subdirectory(src/kernel)
add_subdirectory(src/device)
add_subdirectory(src/fft)
add_subdirectory(src/signal)
add_subdirectory(src/fractal)

if(ARGAND_BUILD_COMMAND)
  add_subdirectory(src/io)
  add_subdirectory(apps/cli)
endif()

if(ARGAND_BUILD_FFTW3)
  add_subdirectory(bindings/fftw3)
endif()
if(ARGAND_BUILD_PYTHON)
  add_subdirectory(bindings/python)
endif()

include(cmake/Install.cmake)
if(PROJECT_IS_TOP_LEVEL AND ARGAND_BUILD_COMMAND)
  include(cmake/Package.cmake)
endif()

if(ARGAND_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(ARGAND_BUILD_BENCHMARKS)
  add_subdirectory(bench)
endif()
