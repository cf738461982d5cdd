find_package(JPEG REQUIRED)
find_package(PNG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET sndfile>=1.0.29)

argand_library(io INTERNAL csv.cpp dataset.cpp input.cpp jpeg.cpp npy.cpp output.cpp packed.cpp png.cpp sound.cpp)
target_link_libraries(argand_io PUBLIC argand::pack PRIVATE JPEG::JPEG PNG::PNG PkgConfig::sndfile)
