argand_test(verify SOURCES codecs_test.cpp LIBRARIES argand::verify)
