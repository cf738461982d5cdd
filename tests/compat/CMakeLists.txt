# Each program is built as a user's would be: with the public headers and targets, and none of our settings.
file(GLOB programs CONFIGURE_DEPENDS cpp/*.cpp)
foreach(program IN LISTS programs)
  cmake_path(GET program STEM name)
  add_executable(compat_${name} ${program})
  target_compile_options(compat_${name} PRIVATE -O0)
  target_link_libraries(compat_${name} PRIVATE argand::fft argand::signal argand::fractal argand::pack)
  add_test(NAME compat_${name} COMMAND compat_${name})
endforeach()

if(ARGAND_BUILD_PYTHON)
  file(GLOB programs CONFIGURE_DEPENDS python/*_program.py)
  foreach(program IN LISTS programs)
    cmake_path(GET program STEM name)
    add_test(NAME compat_python_${name} COMMAND ${Python_EXECUTABLE} -B ${program})
    set_property(TEST compat_python_${name} PROPERTY ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python)
  endforeach()
endif()

if(ARGAND_BUILD_COMMAND)
  foreach(folder command files)
    add_test(NAME compat_${folder} COMMAND ${ARGAND_TEST_PYTHON} -B -m pytest -q -p no:cacheprovider
             ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
    set_property(TEST compat_${folder} PROPERTY ENVIRONMENT ARGAND_COMMAND=$<TARGET_FILE:argand_cli>
                 PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli)
  endforeach()
endif()

# What some programs need around them: a driver or a context.
file(GLOB settings CONFIGURE_DEPENDS */*.cmake)
foreach(setting IN LISTS settings)
  include(${setting})
endforeach()
