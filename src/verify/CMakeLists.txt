argand_library(verify INTERNAL EXCEPT interpreter/ HOT codecs errors sweep)
target_link_libraries(argand_verify PUBLIC argand::fft argand::pack)

add_subdirectory(interpreter)
