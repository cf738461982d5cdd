argand_test(signal SOURCES signal_test.cpp picture_test.cpp LIBRARIES argand::signal)
