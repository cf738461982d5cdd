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
  target_compile_options(${settings} INTERFACE -O2 -fno-tree-vectorize $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slsr>
                         -fvisibility=hidden ${kernels_FLAGS})
  # Debug records, and the checks that keep small objects in memory, make each table take many minutes.
  if(CMAKE_CXX_FLAGS_DEBUG MATCHES "sanitize=address,undefined")
    target_compile_options(${settings} INTERFACE $<$<CONFIG:Debug>:-g0 -fno-sanitize-address-use-after-scope
                           -fno-sanitize=undefined -fsanitize=signed-integer-overflow,shift,integer-divide-by-zero>)
  endif()

  set(headers argand_kernel_headers_${target})
  if(NOT target STREQUAL plain)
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
      if(TARGET ${headers})
        argand_use_precompiled(${objects} ${headers})
      endif()
      target_sources(argand_fft PRIVATE $<TARGET_OBJECTS:${objects}>)
      set_property(GLOBAL APPEND PROPERTY ARGAND_KERNEL_OBJECTS $<TARGET_OBJECTS:${objects}>)
    endforeach()
  endforeach()
endfunction()

# Beside SIMD kernels, plain ones serve only for the shortest lines.
add_kernels(plain "plain C++" TABLES table
            FLAGS -DARGAND_WITHOUT_SIMD $<$<BOOL:${ARGAND_BEST_SIMD_ONLY}>:-DARGAND_GATHERING_ONLY>)
set(tables table halfcomplex_table)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(sse4 -msse4.2 -maes -mpclmul)
  set(avx2 ${sse4} -mavx2 -mfma -mf16c -mbmi -mbmi2)
  if(ARGAND_BEST_SIMD_ONLY AND "avx2" IN_LIST ARGAND_X86_SETS)
    add_kernels(sse4 SSE4 TABLES table FLAGS ${sse4})  # Short lines still take narrow vectors.
  else()
    add_kernels(sse4 SSE4 TABLES ${tables} FLAGS ${sse4})
  endif()
  if("avx2" IN_LIST ARGAND_X86_SETS)
    # With AVX-512, interleaved data is as fast as split data.
    add_kernels(avx2 AVX2 TABLES ${tables} split_table FLAGS ${avx2})
  endif()
  if("avx512" IN_LIST ARGAND_X86_SETS)
    # GCC 12 warns about its own intrinsics, and a precompiled Highway loses the pragmas that silence it.
    add_kernels(avx512 AVX-512 TABLES ${tables} FLAGS ${avx2} -mavx512f -mavx512vl -mavx512dq -mavx512bw -mavx512cd
                $<$<CXX_COMPILER_ID:GNU>:-Wno-uninitialized> $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
  endif()
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  add_kernels(neon NEON TABLES ${tables} FLAGS -march=armv8-a+crypto)  # What Highway calls NEON. The kernels use no AES.
endif()
