target_sources(argand_fft PRIVATE axis_sweep.cpp columns.cpp cosine_lines.cpp cost_model.cpp direct_line.cpp engine.cpp
               four_step_line.cpp kernel_sets.cpp matrix_transform.cpp planner.cpp prime_lines.cpp real_line.cpp
               short_line.cpp)
argand_use_highway(argand_fft)

# add_kernels(TARGET NAME FLAG...) compiles the kernels for one instruction set, in both precisions.
function(add_kernels target name)
  foreach(real float double)
    set(objects argand_kernels_${target}_${real})
    add_library(${objects} OBJECT kernels/table.cpp)
    argand_configure(${objects})
    set_target_properties(${objects} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_include_directories(${objects} PRIVATE ${PROJECT_SOURCE_DIR}/include)
    target_link_libraries(${objects} PRIVATE hwy::hwy)
    target_compile_definitions(${objects} PRIVATE ARGAND_TARGET=${target} ARGAND_TARGET_NAME="${name}"
                               ARGAND_REAL=${real})
    # Optimised in every build type, since the kernels rely on inlining. They are unrolled and vectorised by
    # hand, so -O3 would only add code.
    target_compile_options(${objects} PRIVATE -O2 -fno-tree-vectorize -fvisibility=hidden ${ARGN})
    target_sources(argand_fft PRIVATE $<TARGET_OBJECTS:${objects}>)
    set_property(GLOBAL APPEND PROPERTY ARGAND_KERNEL_OBJECTS $<TARGET_OBJECTS:${objects}>)
  endforeach()
endfunction()

add_kernels(plain "plain C++" -DARGAND_WITHOUT_SIMD)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(sse4 -msse4.2 -maes -mpclmul)
  set(avx2 ${sse4} -mavx2 -mfma -mf16c -mbmi -mbmi2)
  add_kernels(sse4 SSE4 ${sse4})
  add_kernels(avx2 AVX2 ${avx2})
  add_kernels(avx512 AVX-512 ${avx2} -mavx512f -mavx512vl -mavx512dq -mavx512bw -mavx512cd)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  add_kernels(neon NEON)
endif()
