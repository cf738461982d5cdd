argand_library(exported INTERNAL)
target_link_libraries(argand_exported PUBLIC argand::fft argand::json)
