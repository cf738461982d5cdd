find_package(JPEG REQUIRED)
find_package(PNG REQUIRED)
find_package(TIFF 4.5 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET sndfile>=1.0.29)
pkg_check_modules(cairo REQUIRED IMPORTED_TARGET cairo cairo-svg)

argand_library(io INTERNAL cells.cpp csv.cpp dataset.cpp input.cpp jpeg.cpp lines.cpp no_data.cpp npy.cpp
               output.cpp packed.cpp png.cpp rows.cpp sound.cpp table.cpp tiff.cpp)
target_link_libraries(argand_io PUBLIC argand::pack PRIVATE JPEG::JPEG PNG::PNG TIFF::TIFF PkgConfig::sndfile)
target_sources(argand_io PRIVATE heading.cpp raw.cpp samples.cpp time_column.cpp timestamp.cpp
               plot/axis.cpp plot/canvas.cpp plot/heat_map.cpp plot/line_plot.cpp)
target_link_libraries(argand_io PRIVATE PkgConfig::cairo)
