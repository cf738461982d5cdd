argand_library(pack HOT .*_codec choice)
target_link_libraries(argand_pack PUBLIC argand::base)
argand_use_highway(argand_pack)
