argand_test(signal SOURCES signal_test.cpp picture_test.cpp realtime_test.cpp LIBRARIES argand::signal)

# It replaces glibc's allocator, as a sanitizer would too.
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT CMAKE_CROSSCOMPILING AND NOT CMAKE_CXX_FLAGS_DEBUG MATCHES sanitize)
  argand_test(callback SOURCES callback_test.cpp LIBRARIES argand::signal ${CMAKE_DL_LIBS})
endif()
