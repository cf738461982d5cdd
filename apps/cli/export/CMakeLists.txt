# The command carries the files that it writes beside a web export, so it needs none at run time.
foreach(name argand.js argand-runner.js argand-state.js argand.d.ts index.html page.js spectrum.js)
  set(path ${PROJECT_SOURCE_DIR}/bindings/web/${name})
  file(READ ${path} text)
  string(APPEND web_files "\n{\"${name}\", R\"embedded(${text})embedded\"},")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
endforeach()
configure_file(web_files.cpp.in web_files.cpp @ONLY)

target_sources(argand_cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/web_files.cpp)
