include_guard()

# argand_validate_vulkan(TEST [VARIABLE=VALUE...]) runs it under Vulkan's validation layers, and fails it on any message.
function(argand_validate_vulkan test)
  set_property(TEST ${test} PROPERTY ENVIRONMENT VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation ARGAND_CACHE_DIR=
               VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT ${ARGN})
  set_property(TEST ${test} PROPERTY FAIL_REGULAR_EXPRESSION "Running 0 tests|Validation (Error|Warning)")
endfunction()

# argand_test_on_driver(NAME DRIVER FILTER) runs the tests of NAME_tests that match FILTER once more, with Mesa
# made to act as another driver:
#   softpipe  Mesa's second, independent rasteriser
#   es2       OpenGL ES 2.0 with no float textures, and no desktop OpenGL 3
#   es3       OpenGL ES 3.0, and no desktop OpenGL 3
#   es31      OpenGL ES 3.1, and no desktop OpenGL 3
#   gl30      OpenGL 3.0
# or with another driver in NVIDIA's place:
#   cuda      the stand-in of tests/cuda/stand_in
# or on one of Vulkan's software drivers, under the validation layers:
#   lavapipe     Mesa's
#   swiftshader  Chromium's, which has no f64 and is given no special code
# Nothing is added if the build leaves that driver out, or on another system.
function(argand_test_on_driver name driver filter)
  if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
    return()
  endif()
  if(driver MATCHES "lavapipe|swiftshader")
    if(ARGAND_WITH_VULKAN)
      add_test(NAME ${name}_on_${driver} COMMAND ${name}_tests --gtest_filter=${filter})
      set(lavapipe ARGAND_TEST_DRIVER=llvmpipe)
      set(swiftshader ARGAND_TEST_DRIVER=SwiftShader VK_ICD_FILENAMES=/usr/lib/chromium/vk_swiftshader_icd.json)
      argand_validate_vulkan(${name}_on_${driver} ${${driver}})
    endif()
    return()
  elseif(driver STREQUAL "cuda" AND ARGAND_WITH_CUDA)
    add_dependencies(${name}_tests stand_in_cuda stand_in_nvrtc)
  elseif(driver STREQUAL "cuda" OR NOT ARGAND_WITH_OPENGL)
    return()
  endif()
  set(cuda LD_LIBRARY_PATH=${PROJECT_BINARY_DIR}/tests/cuda/stand-in ARGAND_NVRTC= ARGAND_CACHE_DIR=
           ARGAND_TEST_DRIVER=Stand-in)
  set(softpipe GALLIUM_DRIVER=softpipe ARGAND_TEST_DRIVER=softpipe)
  set(es3 MESA_GL_VERSION_OVERRIDE=2.1 MESA_GLES_VERSION_OVERRIDE=3.0 "ARGAND_TEST_DRIVER=OpenGL ES 3.0")
  set(es31 MESA_GL_VERSION_OVERRIDE=2.1 MESA_GLES_VERSION_OVERRIDE=3.1 "ARGAND_TEST_DRIVER=OpenGL ES 3.1")
  set(gl30 MESA_GL_VERSION_OVERRIDE=3.0 "ARGAND_TEST_DRIVER=OpenGL 3.0")
  set(hidden -GL_OES_texture_float -GL_OES_texture_float_linear -GL_OES_texture_half_float
             -GL_OES_texture_half_float_linear -GL_EXT_color_buffer_half_float)
  list(JOIN hidden " " hidden)
  set(es2 MESA_GL_VERSION_OVERRIDE=2.1 MESA_GLES_VERSION_OVERRIDE=2.0 "MESA_EXTENSION_OVERRIDE=${hidden}"
          "ARGAND_TEST_DRIVER=OpenGL ES 2.0")
  add_test(NAME ${name}_on_${driver} COMMAND ${name}_tests --gtest_filter=${filter})
  set_tests_properties(${name}_on_${driver} PROPERTIES ENVIRONMENT "LIBGL_ALWAYS_SOFTWARE=1;${${driver}}"
                       FAIL_REGULAR_EXPRESSION "Running 0 tests")
endfunction()
