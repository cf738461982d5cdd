argand_library(base layout.cpp memory.cpp processor.cpp scratch_pool.cpp shape.cpp shared_library.cpp thread_pool.cpp)
target_link_libraries(argand_base PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
target_sources(argand_base PRIVATE disk_cache.cpp file.cpp process.cpp race.cpp text.cpp)
