find_package(CLI11 2.1 REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)

argand_sources(sources)
add_executable(argand_cli ${sources})
target_include_directories(argand_cli PRIVATE ${PROJECT_SOURCE_DIR}/apps)
add_subdirectory(export)
argand_configure(argand_cli)
set_target_properties(argand_cli PROPERTIES OUTPUT_NAME argand RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_link_libraries(argand_cli PRIVATE argand::signal argand::fractal argand::io argand::verify CLI11::CLI11
                      nlohmann_json::nlohmann_json)
set_property(SOURCE shell/parser.cpp PROPERTY COMPILE_DEFINITIONS ARGAND_VERSION="${PROJECT_VERSION}"
             ARGAND_DESCRIPTION="${PROJECT_DESCRIPTION}")

# These hold the two large header-only libraries, which take far longer to optimise than they ever run.
set_property(SOURCE shell/parser.cpp shell/json.cpp PROPERTY COMPILE_OPTIONS -O0)

install(TARGETS argand_cli)

if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(TARGET argand_cli POST_BUILD BYPRODUCTS argand.1.gz argand.bash
                     COMMAND argand_cli --manual-page | gzip -9n > argand.1.gz
                     COMMAND argand_cli --bash-completion > argand.bash)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/argand.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/argand.bash RENAME argand
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()
