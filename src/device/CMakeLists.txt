argand_library(device array.cpp device.cpp executable.cpp limits.cpp probe.cpp program.cpp cpu/backend.cpp
               gl/api.cpp gl/backend.cpp gl/compute.cpp gl/context.cpp gl/egl.cpp gl/open.cpp gl/raster.cpp
               gl/shader.cpp gl/survey.cpp gl/texel_map.cpp gl/texture.cpp)
target_sources(argand_device PRIVATE gl/borrowed_texture.cpp gl/host.cpp gl/host_state.cpp gl/interop.cpp
               gl/storage_buffer.cpp gl/texture_facts.cpp gl/version.cpp)
target_sources(argand_device PRIVATE cuda/backend.cpp cuda/compiler.cpp cuda/context.cpp cuda/driver.cpp cuda/gpu.cpp
               cuda/interop.cpp cuda/memory.cpp cuda/module.cpp cuda/open.cpp cuda/search.cpp workload.cpp)
target_link_libraries(argand_device PUBLIC argand::base argand::kernel PRIVATE argand::pack)
argand_use_highway(argand_device)
