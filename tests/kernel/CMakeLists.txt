include(../support/Drivers.cmake)

argand_test(kernel SOURCES builder_test.cpp fragment_test.cpp language_test.cpp storage_test.cpp
            LIBRARIES argand::interpreter argand::device argand::pack)
argand_test_on_driver(kernel cuda "*/cuda")
