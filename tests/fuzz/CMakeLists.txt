argand_test(fuzz SOURCES corpus_test.cpp parsers.cpp LIBRARIES argand::io)
target_compile_definitions(fuzz_tests PRIVATE ARGAND_CORPUS="${CMAKE_CURRENT_SOURCE_DIR}/corpus")
