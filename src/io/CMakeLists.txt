find_package(JPEG REQUIRED)
find_package(PNG REQUIRED)
find_package(TIFF 4.5 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET sndfile>=1.0.29)
pkg_check_modules(cairo REQUIRED IMPORTED_TARGET cairo cairo-svg)

argand_library(io INTERNAL HOT array/raw dataset image/jpeg image/packed image/png_writer image/tiff image/y4m no_data
               plot/heat_map samples table/cells table/csv table/lines table/splitter values)
target_link_libraries(argand_io PUBLIC argand::pack PRIVATE JPEG::JPEG PNG::PNG TIFF::TIFF PkgConfig::sndfile)
target_link_libraries(argand_io PRIVATE PkgConfig::cairo)

# Compressing pictures, and the files of fractals.
find_package(tomlplusplus 3.3 REQUIRED)
pkg_check_modules(isal REQUIRED IMPORTED_TARGET libisal>=2.28)
target_link_libraries(argand_io PUBLIC argand::fractal PRIVATE PkgConfig::isal tomlplusplus::tomlplusplus)

# The text, cells and dates of tables. The last two have no files for CMake or pkg-config.
find_package(ICU REQUIRED COMPONENTS uc i18n)
target_link_libraries(argand_io PRIVATE ICU::uc ICU::i18n)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_path(CCTZ_INCLUDE_DIR cctz/time_zone.h REQUIRED)
find_library(CCTZ_LIBRARY cctz REQUIRED)
target_include_directories(argand_io SYSTEM PRIVATE ${CSV_INCLUDE_DIR} ${CCTZ_INCLUDE_DIR})
target_link_libraries(argand_io PRIVATE ${CSV_LIBRARY} ${CCTZ_LIBRARY})
