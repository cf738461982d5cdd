argand_test(verify SOURCES codecs_test.cpp exact_transform_test.cpp LIBRARIES argand::verify)
