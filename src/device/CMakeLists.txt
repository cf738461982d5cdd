argand_library(device array.cpp device.cpp cpu/backend.cpp)
target_link_libraries(argand_device PUBLIC argand::base)
argand_use_highway(argand_device)
