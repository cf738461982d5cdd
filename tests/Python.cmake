# The tests that are written with pytest.

# The python3 on PATH is often not the one that the system's packages serve, so each candidate is tried.
if(NOT ARGAND_TEST_PYTHON)
  foreach(candidate /usr/bin/python3 python3)
    execute_process(COMMAND ${candidate} -c "import numpy, PIL, pytest, scipy, selenium, soundfile, tifffile"
                    RESULT_VARIABLE status ERROR_QUIET)
    if(status EQUAL 0)
      set(ARGAND_TEST_PYTHON ${candidate} CACHE STRING "The Python that runs the tests" FORCE)
      break()
    endif()
  endforeach()
  if(NOT ARGAND_TEST_PYTHON)
    message(FATAL_ERROR "The tests need a Python with NumPy, SciPy, Pillow, soundfile, tifffile, Selenium and pytest. "
                        "Run ./dev test, or set ARGAND_TEST_PYTHON.")
  endif()
endif()

# argand_pytest(FOLDER VARIABLE=VALUE...) runs the tests of one folder as one test, in that environment.
function(argand_pytest folder)
  add_test(NAME ${folder} COMMAND ${ARGAND_TEST_PYTHON} -B -m pytest -q -rs -p no:cacheprovider
           ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
  set_property(TEST ${folder} PROPERTY ENVIRONMENT ${ARGN})
endfunction()

argand_pytest(tools)
if(ARGAND_BUILD_BENCHMARKS AND ARGAND_WITH_CUDA AND ARGAND_WITH_OPENGL)
  argand_pytest(gpu_check ARGAND_BUILD=${PROJECT_BINARY_DIR})
endif()
if(ARGAND_BUILD_COMMAND AND ARGAND_WITH_OPENGL)
  add_subdirectory(cli)
  argand_pytest(cli ARGAND_COMMAND=$<TARGET_FILE:argand_cli> ARGAND_FAULTY_DRIVER=$<TARGET_FILE:faulty_driver>)
  argand_pytest(browser ARGAND_COMMAND=$<TARGET_FILE:argand_cli> PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/cli)
  string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
  set(toolchain ARGAND_BUILD=${PROJECT_BINARY_DIR} CMAKE=${CMAKE_COMMAND} CXX=${CMAKE_CXX_COMPILER}
      "CXXFLAGS=${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}}" "CMAKE_GENERATOR=${CMAKE_GENERATOR}")
  argand_pytest(package ${toolchain})
  if(ARGAND_BUILD_VIEWER)
    argand_pytest(window ${toolchain} ARGAND_COMMAND=$<TARGET_FILE:argand_cli>
                  PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/cli)
  endif()
endif()
if(ARGAND_BUILD_C AND NOT CMAKE_CROSSCOMPILING AND NOT CMAKE_BUILD_TYPE STREQUAL Debug)
  argand_pytest(c_users ARGAND_BUILD=${PROJECT_BINARY_DIR} CMAKE=${CMAKE_COMMAND})
endif()
if(ARGAND_BUILD_FFTW3)
  argand_pytest(fftw3 ARGAND_FFTW3=$<TARGET_FILE:argand_fftw3> CXX=${CMAKE_CXX_COMPILER})
endif()
if(ARGAND_BUILD_PYTHON)
  set(ARGAND_TEST_PYTHON ${Python_EXECUTABLE})  # The package's own, with tests/python/requirements.txt.
  if(ARGAND_WITH_CUDA)
    set(stand_in ARGAND_STAND_IN=${PROJECT_BINARY_DIR}/tests/cuda/stand-in)
  endif()
  argand_pytest(python PYTHONPATH=${PROJECT_BINARY_DIR}/python ARGAND_COMMAND=${PROJECT_BINARY_DIR}/bin/argand ${stand_in})
  if(ARGAND_BUILD_COMMAND)
    argand_pytest(engines ARGAND_COMMAND=$<TARGET_FILE:argand_cli> PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/cli)
  endif()
  unset(ARGAND_TEST_PYTHON)
endif()
