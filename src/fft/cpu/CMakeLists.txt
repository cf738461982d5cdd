argand_use_highway(argand_fft)

# add_kernels(TARGET NAME TABLES table... FLAGS flag...) compiles tables of kernels for one instruction set, in both
# precisions.
function(add_kernels target name)
  cmake_parse_arguments(PARSE_ARGV 2 kernels "" "" "TABLES;FLAGS")
  set(settings argand_kernel_settings_${target})
  add_library(${settings} INTERFACE)
  target_include_directories(${settings} INTERFACE ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(${settings} INTERFACE hwy::hwy)
  target_compile_definitions(${settings} INTERFACE ARGAND_TARGET=${target} ARGAND_TARGET_NAME="${name}")
  # Optimised in every build type, since the kernels rely on inlining. They are unrolled and vectorised by
  # hand, so -O3 would only add code, and strength reduction undoes their addressing.
  argand_gnu_flags(${settings} INTERFACE -O2 -fno-tree-vectorize)
  target_compile_options(${settings} INTERFACE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slsr>
                         $<$<NOT:$<PLATFORM_ID:Windows>>:-fvisibility=hidden> ${kernels_FLAGS})
  # Debug records, and the checks that keep small objects in memory, make each table take many minutes.
  if(CMAKE_CXX_FLAGS_DEBUG MATCHES "sanitize=address,undefined")
    target_compile_options(${settings} INTERFACE $<$<CONFIG:Debug>:-g0 -fno-sanitize-address-use-after-scope
                           -fno-sanitize=undefined -fsanitize=signed-integer-overflow,shift,integer-divide-by-zero>)
  endif()

  set(headers argand_kernel_headers_${target})
  if(line_table IN_LIST kernels_TABLES)  # One table of Highway's would not repay it.
    argand_precompile(${headers} full <hwy/highway.h> <hwy/cache_control.h> <complex> <vector>)
    target_link_libraries(${headers} PRIVATE ${settings})
  endif()

  foreach(table IN LISTS kernels_TABLES)
    foreach(real float double)
      set(objects argand_${table}_${target}_${real})
      add_library(${objects} OBJECT kernels/${table}.cpp)
      argand_configure(${objects})
      argand_set_level(${objects} full)
      target_link_libraries(${objects} PRIVATE ${settings})
      target_compile_definitions(${objects} PRIVATE ARGAND_REAL=${real})
      if(table STREQUAL step_table)  # Its loops are plain ones, for the compiler to vectorise.
        set(flags -O3 -ftree-vectorize -fno-math-errno -fno-trapping-math)
        list(TRANSFORM flags PREPEND "${GNU_FLAG}")
        set_source_files_properties(kernels/${table}.cpp PROPERTIES COMPILE_OPTIONS "${flags}")
      elseif(TARGET ${headers})
        argand_use_precompiled(${objects} ${headers})
      endif()
      target_sources(argand_fft PRIVATE $<TARGET_OBJECTS:${objects}>)
      set_property(GLOBAL APPEND PROPERTY ARGAND_KERNEL_OBJECTS $<TARGET_OBJECTS:${objects}>)
    endforeach()
  endforeach()
endfunction()

# Beside SIMD kernels, plain ones serve only for the shortest lines.
set(plain_tables table step_table)
if(EMSCRIPTEN)  # The JavaScript package fuses steps only on GPUs.
  set(plain_tables table)
endif()
add_kernels(plain "plain C++" TABLES ${plain_tables}
            FLAGS -DARGAND_WITHOUT_SIMD $<$<BOOL:${ARGAND_BEST_SIMD_ONLY}>:-DARGAND_SHORT_LINES_ONLY>)
set(tables table halfcomplex_table line_table step_table)
if(EMSCRIPTEN)
  add_kernels(wasm WebAssembly TABLES table halfcomplex_table line_table)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(sse4_arguments SSE4 FLAGS -msse4.2 -maes -mpclmul)
  set(avx2_arguments AVX2 FLAGS -msse4.2 -maes -mpclmul -mavx2 -mfma -mf16c -mbmi -mbmi2)
  # GCC 12 warns about its own intrinsics, and a precompiled Highway loses the pragmas that silence it.
  set(avx512_arguments AVX-512 FLAGS -msse4.2 -maes -mpclmul -mavx2 -mfma -mf16c -mbmi -mbmi2
      -mavx512f -mavx512vl -mavx512dq -mavx512bw -mavx512cd
      $<$<CXX_COMPILER_ID:GNU>:-Wno-uninitialized> $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
  set(avx2_tables split_table)  # With 32 registers, interleaved columns are as fast as split ones.
  set(highway_sse4 HWY_SSE4)
  set(highway_avx2 HWY_AVX2)
  set(highway_avx512 HWY_AVX3)

  # A processor's widest set leads, and needs every table. Short lines take the narrower ones as well.
  set(leaders "")
  foreach(set IN LISTS ARGAND_X86_SETS)
    if(leaders AND ARGAND_BEST_SIMD_ONLY)
      add_kernels(${set} ${${set}_arguments} -DARGAND_SHORT_LINES_ONLY TABLES table)
    else()
      add_kernels(${set} ${${set}_arguments} TABLES ${tables} ${${set}_tables})
      string(APPEND leaders "|${highway_${set}}")
    endif()
  endforeach()
  target_compile_definitions(argand_fft PRIVATE "ARGAND_LEADING_TARGETS=(0${leaders})")
elseif(ARGAND_ARM)
  add_kernels(neon NEON TABLES ${tables})
endif()
