argand_test(base SOURCES disk_cache_test.cpp halves_test.cpp layout_test.cpp os_test.cpp thread_pool_test.cpp
            LIBRARIES argand::base Threads::Threads)
