# argand_module(NAME LIBRARY SOURCE...) makes wasm/NAME.wasm. It needs no script of Emscripten's.
function(argand_module name library)
  list(TRANSFORM ARGN PREPEND native/)
  add_executable(${name} native/boundary.cpp ${ARGN})
  argand_configure(${name})
  argand_set_level(${name} full)
  target_link_libraries(${name} PRIVATE ${library} hwy::hwy)
  target_link_options(${name} PRIVATE -O2 --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sFILESYSTEM=0
                      -sSTACK_SIZE=1MB -sINITIAL_MEMORY=2MB LINKER:--import-memory -Wno-version-check)
  set_target_properties(${name} PROPERTIES SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/wasm)
endfunction()

function(argand_cpu_module precision absent)
  argand_module(cpu-${precision} argand::fft cpu.cpp one_precision.cpp)
  target_compile_definitions(cpu-${precision} PRIVATE ARGAND_PRECISION=${precision} ARGAND_ABSENT=${absent})
  target_link_options(cpu-${precision} PRIVATE LINKER:--wrap=emscripten_resize_heap)
endfunction()

argand_cpu_module(f32 double)
argand_cpu_module(f64 float)
argand_module(pack argand::pack pack.cpp)
argand_module(planner argand::exported planner.cpp)
