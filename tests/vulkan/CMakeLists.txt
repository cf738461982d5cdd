include(../support/Drivers.cmake)

find_package(Vulkan REQUIRED)
argand_test(vulkan SOURCES host_test.cpp spirv_test.cpp spy.cpp LIBRARIES argand::interpreter conformance_cases Vulkan::Vulkan)
target_include_directories(vulkan_tests PRIVATE ${PROJECT_SOURCE_DIR}/examples)
argand_validate_vulkan(vulkan)
argand_test_on_driver(vulkan swiftshader "InTheHost.*")

add_executable(vulkan_ocean ${PROJECT_SOURCE_DIR}/examples/vulkan_ocean.cpp)
argand_compile(vulkan_ocean light)
target_link_libraries(vulkan_ocean PRIVATE argand::fft Vulkan::Vulkan)
add_test(NAME vulkan_ocean COMMAND vulkan_ocean)
argand_validate_vulkan(vulkan_ocean)
set_property(TEST vulkan_ocean PROPERTY PASS_REGULAR_EXPRESSION "waves from -[01]\\.[0-9]+ to [01]\\.[0-9]+ m")
