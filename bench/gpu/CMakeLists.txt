add_executable(argand_bench_gpu main.cpp report.cpp beside_cufft.cpp cufft.cpp separate_steps.cpp beside_textbook.cpp
               textbook.cpp)
argand_compile(argand_bench_gpu light)
target_link_libraries(argand_bench_gpu PRIVATE argand::fft)
set_target_properties(argand_bench_gpu PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)

# VkFFT is slow to compile, so this is built only on request. It needs libvkfft-dev and glslang-dev.
find_path(VKFFT_HEADERS vkFFT.h)
find_package(Vulkan QUIET)
if(ARGAND_WITH_VULKAN AND VKFFT_HEADERS AND Vulkan_FOUND)
  add_executable(argand_bench_vulkan EXCLUDE_FROM_ALL beside_vkfft.cpp)
  argand_compile(argand_bench_vulkan light)
  target_include_directories(argand_bench_vulkan PRIVATE ${PROJECT_SOURCE_DIR}/examples)
  target_link_libraries(argand_bench_vulkan PRIVATE argand::fft Vulkan::Vulkan -Wl,--start-group glslang MachineIndependent
                        GenericCodeGen OSDependent OGLCompiler SPIRV SPIRV-Tools-opt SPIRV-Tools
                        glslang-default-resource-limits -Wl,--end-group)
  set_target_properties(argand_bench_vulkan PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
endif()
