argand_test(compute SOURCES compute_test.cpp storage_test.cpp LIBRARIES argand::interpreter conformance_cases)
