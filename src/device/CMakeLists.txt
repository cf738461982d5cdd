argand_library(device)
target_link_libraries(argand_device PUBLIC argand::base argand::kernel PRIVATE argand::pack)
argand_use_highway(argand_device)
