find_package(CLI11 2.1 REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)

add_executable(argand_cli main.cpp command.cpp common.cpp console.cpp json.cpp
               examination.cpp extended.cpp log_magnitude.cpp problem_options.cpp transform.cpp
               bench.cpp bits.cpp devices.cpp doctor.cpp fft.cpp formats.cpp pack.cpp shader.cpp spectrum.cpp
               tour.cpp unpack.cpp view.cpp)
target_sources(argand_cli PRIVATE files.cpp filtering.cpp kernel_file.cpp picture_spectrum.cpp series.cpp
               convolve.cpp filter.cpp info.cpp spectrogram.cpp)
target_sources(argand_cli PRIVATE fractal.cpp fractal_animation.cpp fractal_output.cpp fractal_recolor.cpp progress.cpp)
add_subdirectory(export)
argand_configure(argand_cli)
set_target_properties(argand_cli PROPERTIES OUTPUT_NAME argand RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_link_libraries(argand_cli PRIVATE argand::signal argand::fractal argand::io CLI11::CLI11
                      nlohmann_json::nlohmann_json)
set_property(SOURCE main.cpp PROPERTY COMPILE_DEFINITIONS ARGAND_VERSION="${PROJECT_VERSION}"
             ARGAND_DESCRIPTION="${PROJECT_DESCRIPTION}")

# These hold the two large header-only libraries, which take far longer to optimise than they ever run.
set_property(SOURCE main.cpp json.cpp PROPERTY COMPILE_OPTIONS -O0)

install(TARGETS argand_cli)

target_sources(argand_cli PRIVATE help_files.cpp)
if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(TARGET argand_cli POST_BUILD BYPRODUCTS argand.1.gz argand.bash
                     COMMAND argand_cli --manual-page | gzip -9n > argand.1.gz
                     COMMAND argand_cli --bash-completion > argand.bash)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/argand.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/argand.bash RENAME argand
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()
