# A project of its own, which finds an installed argand:
#
#     cmake -S examples -B build/examples -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build/examples
cmake_minimum_required(VERSION 3.22)
project(argand_examples CXX)

find_package(argand REQUIRED)
find_package(glfw3 3.3 REQUIRED)
set(OpenGL_GL_PREFERENCE GLVND)
find_package(OpenGL REQUIRED)

foreach(example ocean bloom)
  add_executable(${example} ${example}.cpp)
  target_link_libraries(${example} PRIVATE argand::fft glfw OpenGL::GL)
endforeach()

find_package(Vulkan)
if(Vulkan_FOUND)
  add_executable(vulkan_ocean vulkan_ocean.cpp)
  target_link_libraries(vulkan_ocean PRIVATE argand::fft Vulkan::Vulkan)
endif()
