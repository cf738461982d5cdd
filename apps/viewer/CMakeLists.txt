find_package(glfw3 3.3 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui>=1.86)
set(OpenGL_GL_PREFERENCE GLVND)
find_package(OpenGL REQUIRED)

# A program of its own, which `argand view` starts, so that the command needs no window system.
add_executable(argand_view main.cpp collage.cpp explorer.cpp filter_view.cpp gpu_fractal.cpp graphics.cpp
               mask.cpp refinement.cpp saving.cpp window.cpp)
argand_compile(argand_view light)
set_target_properties(argand_view PROPERTIES OUTPUT_NAME argand-view
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_link_libraries(argand_view PRIVATE argand::fft argand::fractal argand::io PkgConfig::imgui glfw OpenGL::GL
                      ${CMAKE_DL_LIBS})
install(TARGETS argand_view)
