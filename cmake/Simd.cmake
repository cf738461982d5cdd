# Which instruction sets are compiled. The program chooses among them when it runs.

set(ARGAND_X86_SETS avx512 avx2 sse4)
list(FIND ARGAND_X86_SETS "${ARGAND_WIDEST_SIMD}" widest)
if(widest EQUAL -1)
  message(FATAL_ERROR "ARGAND_WIDEST_SIMD is '${ARGAND_WIDEST_SIMD}', but must be avx512, avx2 or sse4.")
endif()
list(SUBLIST ARGAND_X86_SETS ${widest} -1 ARGAND_X86_SETS)

# For a library with SIMD code. Each instruction set costs a compilation, so those that gain little are left
# out: x86 keeps AVX-512, AVX2, SSE4 and plain C++, and ARM keeps NEON (SVE vectors have no fixed size).
function(argand_use_highway target)
  target_link_libraries(${target} PRIVATE hwy::hwy)
  set(unused HWY_SSSE3 HWY_AVX3_DL HWY_SVE HWY_SVE2 HWY_SVE_256 HWY_SVE2_128 HWY_RVV)
  if(hwy_VERSION VERSION_GREATER_EQUAL 1.1)
    list(APPEND unused HWY_AVX3_ZEN4 HWY_AVX3_SPR)
  endif()
  if(hwy_VERSION VERSION_GREATER_EQUAL 1.3)
    list(APPEND unused HWY_AVX10_2 HWY_NEON_BF16)
  endif()
  if(NOT avx512 IN_LIST ARGAND_X86_SETS)
    list(APPEND unused HWY_AVX3)
  endif()
  if(NOT avx2 IN_LIST ARGAND_X86_SETS)
    list(APPEND unused HWY_AVX2)
  endif()
  list(JOIN unused "|" unused)
  target_compile_definitions(${target} PRIVATE "HWY_DISABLED_TARGETS=(${unused})")
endfunction()
