argand_test(compute SOURCES compute_test.cpp LIBRARIES conformance_cases)
