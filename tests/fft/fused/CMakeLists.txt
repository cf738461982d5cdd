argand_test(fused SOURCES fused_test.cpp LIBRARIES argand::interpreter conformance_cases)
