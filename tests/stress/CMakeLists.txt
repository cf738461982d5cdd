include(../support/Drivers.cmake)

argand_test(stress SOURCES allocation_test.cpp load_test.cpp locale_test.cpp
            LIBRARIES argand::signal argand::fractal argand::pack Threads::Threads)
argand_test_on_driver(stress cuda "*/cuda")
