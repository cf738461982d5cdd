find_package(CLI11 2.1 REQUIRED)

argand_sources(sources EXCEPT shell/parser.cpp)
add_executable(argand_cli ${sources})
target_include_directories(argand_cli PRIVATE ${PROJECT_SOURCE_DIR}/apps)
add_subdirectory(export)
argand_compile(argand_cli light)
set_target_properties(argand_cli PROPERTIES OUTPUT_NAME argand RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_link_libraries(argand_cli PRIVATE argand::signal argand::fractal argand::io argand::verify argand::exported
                      CLI11::CLI11)

# This holds a large header-only library, which takes far longer to optimise than it ever runs.
argand_add_part(argand_cli libraries shell/parser.cpp)
argand_configure(argand_cli_libraries)
argand_set_level(argand_cli_libraries none)
target_compile_definitions(argand_cli_libraries PRIVATE ARGAND_VERSION="${PROJECT_VERSION}"
                           ARGAND_DESCRIPTION="${PROJECT_DESCRIPTION}")

if(MSVC)
  target_sources(argand_cli PRIVATE windows.manifest)
elseif(WIN32)
  enable_language(RC)
  add_library(argand_cli_manifest OBJECT windows.rc)
  target_link_libraries(argand_cli PRIVATE argand_cli_manifest)
endif()

install(TARGETS argand_cli)

if(UNIX AND NOT CMAKE_CROSSCOMPILING)
  add_custom_command(TARGET argand_cli POST_BUILD BYPRODUCTS argand.1.gz argand.bash
                     COMMAND argand_cli --manual-page | gzip -9n > argand.1.gz
                     COMMAND argand_cli --bash-completion > argand.bash)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/argand.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/argand.bash RENAME argand
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()
