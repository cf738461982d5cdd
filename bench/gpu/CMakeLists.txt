add_executable(argand_bench_gpu main.cpp report.cpp beside_cufft.cpp cufft.cpp separate_steps.cpp beside_textbook.cpp
               textbook.cpp)
argand_compile(argand_bench_gpu light)
target_link_libraries(argand_bench_gpu PRIVATE argand::fft)
set_target_properties(argand_bench_gpu PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
