argand_test(pack SOURCES pack_test.cpp LIBRARIES argand::pack)
argand_use_highway(pack_tests)
