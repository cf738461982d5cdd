argand_library(pack glsl.cpp pack.cpp short_float.cpp)
target_link_libraries(argand_pack PUBLIC argand::base)
argand_use_highway(argand_pack)
