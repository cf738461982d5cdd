include(../support/Drivers.cmake)

argand_test(device SOURCES array_test.cpp codec_test.cpp device_test.cpp gl_test.cpp program_test.cpp
            shader_text_test.cpp
            LIBRARIES argand::device argand::pack Threads::Threads)
argand_test_on_driver(device es2 "*/gl_rgba8:*BestGl*:*/glsl_es100")
argand_test_on_driver(device es3 "*/gl_float:*/glsl_es300")
argand_test_on_driver(device es31 "*/gl_compute-*Large*")
argand_test_on_driver(device softpipe "*/gl_float:*/gl_rgba8:*/glsl_*-*Large*")
