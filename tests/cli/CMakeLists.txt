find_library(EGL_LIBRARY EGL REQUIRED)
add_library(faulty_driver MODULE faulty_driver.cpp)
argand_configure(faulty_driver)
target_link_libraries(faulty_driver PRIVATE -Wl,--no-as-needed ${EGL_LIBRARY} ${CMAKE_DL_LIBS})
