# What differs under Emscripten. tools/build-web sets it up.

# The other libraries are used as headers alone, so those of any platform serve.
set(ARGAND_WEB_HEADERS "" CACHE PATH "The folder with the headers of Highway 1.4, fmt and nlohmann/json")
foreach(library Threads::Threads fmt::fmt hwy::hwy nlohmann_json::nlohmann_json)
  add_library(${library} INTERFACE IMPORTED)
  target_include_directories(${library} INTERFACE ${ARGAND_WEB_HEADERS})
endforeach()
add_compile_definitions(FMT_HEADER_ONLY FMT_DEPRECATED_HEAVY_CORE FMT_USE_LOCALE=0 FMT_OPTIMIZE_SIZE=1
                        HWY_COMPILE_ONLY_STATIC)

add_compile_options(-msimd128 -fwasm-exceptions)
add_link_options(-msimd128 -fwasm-exceptions)

# Every byte is downloaded. The kernels have flags of their own.
set(ARGAND_FLAGS_full -Os)
set(ARGAND_FLAGS_light -Oz)
set(ARGAND_FLAGS_none -Oz)

set(ARGAND_BEST_SIMD_ONLY ON)
set(ARGAND_BUILD_COMMAND OFF)
set(ARGAND_WITH_CUDA OFF)
set(ARGAND_WITH_OPENGL OFF)
set(ARGAND_WITH_VULKAN OFF)
