# The command carries the files that it writes beside a web export, so it needs none at run time.
function(argand_embed variable)
  foreach(name IN LISTS ARGN)
    set(path ${PROJECT_SOURCE_DIR}/bindings/web/runners/${name})
    file(READ ${path} text)
    string(APPEND files "\n{\"${name}\", R\"embedded(${text})embedded\"},")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  endforeach()
  set(${variable} "${files}" PARENT_SCOPE)
endfunction()

set(for_both argand-plan.js argand-plan.d.ts)
argand_embed(webgl_files ${for_both} argand.js argand-runner.js argand-state.js argand.d.ts index.html page.js spectrum.js)
argand_embed(webgpu_files ${for_both} argand-webgpu.js argand-webgpu.d.ts)
configure_file(web_files.cpp.in web_files.cpp @ONLY)

target_sources(argand_cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/web_files.cpp)
