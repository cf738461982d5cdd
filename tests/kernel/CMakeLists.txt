argand_test(kernel SOURCES builder_test.cpp fragment_test.cpp LIBRARIES argand::interpreter argand::device argand::pack)
