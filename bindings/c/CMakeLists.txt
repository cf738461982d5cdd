# libargand.so.1: the interface of argand.h. It holds its own copy of the library.
add_library(argand_c SHARED boundary.cpp device.cpp pack.cpp plan.cpp)
add_library(argand::c ALIAS argand_c)
target_link_libraries(argand_c PRIVATE argand::fft argand::pack)
if(ARGAND_WITH_FRACTALS)
  target_sources(argand_c PRIVATE fractal.cpp)
  target_link_libraries(argand_c PRIVATE argand::fractal)
else()
  target_sources(argand_c PRIVATE fractal_left_out.cpp)
endif()
argand_binding(argand_c)
argand_compile(argand_c full)
argand_shared_library(argand_c c argand_)
set_target_properties(argand_c PROPERTIES OUTPUT_NAME argand)
target_compile_definitions(argand_c PRIVATE ARGAND_VERSION="${PROJECT_VERSION}"
                           "$<$<PLATFORM_ID:Windows>:ARGAND_API=__declspec(dllexport)>")
target_include_directories(argand_c INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
install(FILES ${PROJECT_SOURCE_DIR}/include/argand.h TYPE INCLUDE)
