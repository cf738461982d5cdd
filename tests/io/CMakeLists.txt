argand_test(io SOURCES format_test.cpp text_test.cpp LIBRARIES argand::io)
