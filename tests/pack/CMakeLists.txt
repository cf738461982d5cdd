argand_test(pack SOURCES catalogue_test.cpp choice_test.cpp pack_test.cpp LIBRARIES argand::verify)
argand_use_highway(pack_tests)
