argand_library(base)
target_link_libraries(argand_base PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
