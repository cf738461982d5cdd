if(UNIX)
  set(those_that_fork disk_cache_test.cpp thread_pool_test.cpp)
endif()
argand_test(base SOURCES double_double_test.cpp halves_test.cpp layout_test.cpp os_test.cpp ${those_that_fork}
            LIBRARIES argand::base Threads::Threads)
target_compile_definitions(base_tests PRIVATE ARGAND_SYSTEM="${CMAKE_SYSTEM_NAME}")
