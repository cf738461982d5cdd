argand_use_highway(argand_fft)

# add_kernels(TABLE TARGET NAME FLAG...) compiles a table of kernels for one instruction set, in both precisions.
function(add_kernels table target name)
  foreach(real float double)
    set(objects argand_${table}_${target}_${real})
    add_library(${objects} OBJECT kernels/${table}.cpp)
    argand_configure(${objects})
    set_target_properties(${objects} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_include_directories(${objects} PRIVATE ${PROJECT_SOURCE_DIR}/include)
    target_link_libraries(${objects} PRIVATE hwy::hwy)
    target_compile_definitions(${objects} PRIVATE ARGAND_TARGET=${target} ARGAND_TARGET_NAME="${name}"
                               ARGAND_REAL=${real})
    # Optimised in every build type, since the kernels rely on inlining. They are unrolled and vectorised by
    # hand, so -O3 would only add code, and strength reduction undoes their addressing.
    target_compile_options(${objects} PRIVATE -O2 -fno-tree-vectorize $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slsr>
                           -fvisibility=hidden ${ARGN})
    # Debug records, and the checks that keep small objects in memory, make each table take many minutes.
    if(CMAKE_CXX_FLAGS_DEBUG MATCHES "sanitize=address,undefined")
      target_compile_options(${objects} PRIVATE $<$<CONFIG:Debug>:-g0 -fno-sanitize-address-use-after-scope
                             -fno-sanitize=undefined -fsanitize=signed-integer-overflow,shift,integer-divide-by-zero>)
    endif()
    target_sources(argand_fft PRIVATE $<TARGET_OBJECTS:${objects}>)
    set_property(GLOBAL APPEND PROPERTY ARGAND_KERNEL_OBJECTS $<TARGET_OBJECTS:${objects}>)
  endforeach()
endfunction()

function(add_simd_kernels)
  add_kernels(table ${ARGV})
  add_kernels(halfcomplex_table ${ARGV})
endfunction()

add_kernels(table plain "plain C++" -DARGAND_WITHOUT_SIMD)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(sse4 -msse4.2 -maes -mpclmul)
  set(avx2 ${sse4} -mavx2 -mfma -mf16c -mbmi -mbmi2)
  add_simd_kernels(sse4 SSE4 ${sse4})
  if("avx2" IN_LIST ARGAND_X86_SETS)
    add_simd_kernels(avx2 AVX2 ${avx2})
    add_kernels(split_table avx2 AVX2 ${avx2})  # With AVX-512, interleaved data is as fast.
  endif()
  if("avx512" IN_LIST ARGAND_X86_SETS)
    add_simd_kernels(avx512 AVX-512 ${avx2} -mavx512f -mavx512vl -mavx512dq -mavx512bw -mavx512cd)
  endif()
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  add_simd_kernels(neon NEON -march=armv8-a+crypto)  # What Highway calls NEON. The kernels use no AES.
endif()
