argand_test(fft_cpu SOURCES transforms_test.cpp LIBRARIES argand::fft hwy::hwy fftw3l)
argand_test(fft_cpu_parts SOURCES accuracy_test.cpp convolution_test.cpp known_answers_test.cpp passes_test.cpp
            planner_test.cpp profile_test.cpp schedule_test.cpp stack_test.cpp
            LIBRARIES argand::fft hwy::hwy fftw3f fftw3 fftw3l)
# On its own, because it replaces operator new.
argand_test(fft_cpu_behaviour SOURCES behaviour_test.cpp LIBRARIES argand::fft Threads::Threads)

get_property(objects GLOBAL PROPERTY ARGAND_KERNEL_OBJECTS)
add_test(NAME fft_cpu_symbols COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} "-DOBJECTS=${objects}"
         -P ${CMAKE_CURRENT_SOURCE_DIR}/check_symbols.cmake)

# Not a test of ctest's, since it needs 16 GiB.
add_executable(fft_huge_tests huge_test.cpp)
argand_compile(fft_huge_tests light HEADERS argand_test_headers)
target_link_libraries(fft_huge_tests PRIVATE argand::fft GTest::gtest_main)
