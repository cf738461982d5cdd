include(../support/Drivers.cmake)
find_library(FFTW_LONG_LIBRARY fftw3l REQUIRED)

# The stand-ins have the names of NVIDIA's libraries, in a folder that LD_LIBRARY_PATH can put first.
function(argand_stand_in name version)
  list(TRANSFORM ARGN PREPEND stand_in/)
  add_library(stand_in_${name} SHARED ${ARGN})
  argand_compile(stand_in_${name} light)
  set_target_properties(stand_in_${name} PROPERTIES OUTPUT_NAME ${name} SOVERSION ${version}
                        LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/stand-in)
endfunction()

argand_stand_in(cuda 1 contexts.cpp graphs.cpp grid.cpp launches.cpp memory.cpp)
target_link_libraries(stand_in_cuda PRIVATE ${CMAKE_DL_LIBS})
argand_stand_in(nvrtc 13 nvrtc.cpp)
target_compile_definitions(stand_in_nvrtc PRIVATE HOST_COMPILER="${CMAKE_CXX_COMPILER}"
                           STAND_IN_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/stand_in")
argand_stand_in(cufft 12 cufft.cpp)
target_include_directories(stand_in_cufft PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(stand_in_cufft PRIVATE stand_in_cuda argand::base ${FFTW_LONG_LIBRARY})

argand_test(cuda SOURCES cuda_test.cpp streams_test.cpp toolkit_test.cpp LIBRARIES argand::fft ${FFTW_LONG_LIBRARY} Threads::Threads)
argand_test_on_driver(cuda cuda "-*Toolkit*")
target_include_directories(cuda_tests PRIVATE ${PROJECT_SOURCE_DIR}/bench)
find_path(CUDA_HEADERS cufft.h HINTS ENV CUDA_HOME ENV CUDA_PATH PATHS /usr/local/cuda PATH_SUFFIXES include)
if(CUDA_HEADERS)
  target_include_directories(cuda_tests SYSTEM PRIVATE ${CUDA_HEADERS})
endif()
