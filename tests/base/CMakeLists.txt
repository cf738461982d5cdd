argand_test(base SOURCES layout_test.cpp thread_pool_test.cpp LIBRARIES argand::base Threads::Threads)
