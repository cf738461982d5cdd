# Fails if a kernel object defines a symbol outside its instruction set's namespace. The linker could give such a
# function to callers on a processor that cannot run it.
foreach(object IN LISTS OBJECTS)
  string(REGEX MATCH "table_([a-z0-9]+)_" unused "${object}")
  set(target "${CMAKE_MATCH_1}")
  execute_process(COMMAND ${NM} --defined-only --extern-only --demangle "${object}" OUTPUT_VARIABLE symbols
                  COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX REPLACE "[^\n]*(cpu::${target}::| [^TW] )[^\n]*\n" "" strays "${symbols}")
  if(NOT symbols MATCHES "cpu::${target}::" OR NOT strays STREQUAL "")
    message(FATAL_ERROR "${object} has no kernels, or shares these functions:\n${strays}")
  endif()
  set(checked TRUE)
endforeach()
if(NOT checked)
  message(FATAL_ERROR "There are no objects to check.")
endif()
