argand_library(pack choice.cpp fixed_codec.cpp float_codec.cpp format.cpp glsl.cpp javascript.cpp pack.cpp
               proof.cpp shader.cpp template.cpp)
target_link_libraries(argand_pack PUBLIC argand::base)
argand_use_highway(argand_pack)
