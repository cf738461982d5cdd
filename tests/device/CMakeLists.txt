include(../support/Drivers.cmake)

set(sources array_test.cpp device_test.cpp program_test.cpp shader_text_test.cpp)
if(ARGAND_WITH_OPENGL)
  list(APPEND sources codec_test.cpp gl_loading_test.cpp gl_test.cpp)
endif()
argand_test(device SOURCES ${sources} LIBRARIES argand::interpreter argand::verify argand::device argand::pack Threads::Threads)
argand_test_on_driver(device es2 "*/gl_rgba8:*BestGl*:*/glsl_es100")
argand_test_on_driver(device es3 "*/gl_float:*/glsl_es300")
argand_test_on_driver(device es31 "*/gl_compute-*Large*")
argand_test_on_driver(device softpipe "*/gl_float:*/gl_rgba8:*/glsl_*-*Large*")

# The table of drivers as a build without any has it. tools/check-left-out makes such a build in earnest.
set(folder ${PROJECT_SOURCE_DIR}/src/device)
file(GLOB stand_ins CONFIGURE_DEPENDS ${folder}/*/left_out.cpp)
set(table array.cpp backend.cpp device.cpp drivers.cpp table.cpp workload.cpp cpu/backend.cpp cpu/entry_points.cpp)
list(TRANSFORM table PREPEND ${folder}/)
argand_test(left_out SOURCES left_out_test.cpp ${table} ${stand_ins} LIBRARIES argand::kernel)
argand_use_highway(left_out_tests)
