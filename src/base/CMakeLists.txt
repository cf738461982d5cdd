# The headers in os/ are implemented by the folder that has the system's name, and on a Unix by posix/ too.
string(TOLOWER ${CMAKE_SYSTEM_NAME} system)
if(NOT IS_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/os/${system})
  message(FATAL_ERROR "argand has no port to ${CMAKE_SYSTEM_NAME}: src/base/os/${system} is missing.")
endif()
file(GLOB other_systems CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} os/*/*.cpp)
list(FILTER other_systems EXCLUDE REGEX "^os/${system}/")
if(UNIX AND NOT EMSCRIPTEN)
  list(FILTER other_systems EXCLUDE REGEX "^os/posix/")
endif()

argand_library(base EXCEPT ${other_systems} HOT layout scratch_pool thread_pool)
target_link_libraries(argand_base PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
