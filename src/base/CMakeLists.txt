# The headers in os/ are implemented by the folder that has the system's name, and on a Unix by posix/ too.
string(TOLOWER ${CMAKE_SYSTEM_NAME} system)
if(NOT IS_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/os/${system})
  message(FATAL_ERROR "argand has no port to ${CMAKE_SYSTEM_NAME}: src/base/os/${system} is missing.")
endif()
file(GLOB system_sources CONFIGURE_DEPENDS os/${system}/*.cpp)
if(UNIX)
  file(GLOB posix_sources CONFIGURE_DEPENDS os/posix/*.cpp)
endif()

argand_library(base EXCEPT os/)
target_sources(argand_base PRIVATE ${system_sources} ${posix_sources})
target_link_libraries(argand_base PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
