# What keeps the build quick. Most of a compiler's time goes into parsing the standard headers, and into instantiating
# and optimising the same containers for every file. So:
#
#   - The standard headers are precompiled, once for each level of optimisation.
#   - Code that does not loop over users' data gets little optimisation.
#   - Files are compiled in batches. A batch takes about as long as one file would without the first two measures, so
#     an edit is still quick to build. Names in unnamed namespaces must therefore differ within a target.
#
# ARGAND_ONE_OFF_BUILD=ON makes the batches several times as large, for a build that nobody will edit.
# ARGAND_QUICK_CLEAN_BUILD=OFF compiles each file alone, which finds missing includes.

# The levels of optimisation. The first two apply to a Release build; other build types keep their own flags.
set(ARGAND_FLAGS_full "")
set(ARGAND_FLAGS_light $<$<CONFIG:Release>:${GNU_FLAG}-O1>)
set(ARGAND_FLAGS_none ${GNU_FLAG}-O0)

# The most source text in a batch, in bytes.
if(ARGAND_ONE_OFF_BUILD)
  set(ARGAND_BATCH_full 150000)
  set(ARGAND_BATCH_light 150000)
else()
  set(ARGAND_BATCH_full 16000)
  set(ARGAND_BATCH_light 32000)
endif()
set(ARGAND_BATCH_none ${ARGAND_BATCH_light})

# Gives TARGET the flags of LEVEL, which a precompiled header must share with its users.
function(argand_set_level target level)
  target_compile_options(${target} PRIVATE ${ARGAND_FLAGS_${level}})
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF AND NOT EMSCRIPTEN)
    target_compile_options(${target} PRIVATE -fPIC -fno-semantic-interposition -ffunction-sections)
  endif()
  # GCC otherwise stops to collect its garbage many times in each batch.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=524288>)
  # Or CMake would add -fPIE to a program's flags.
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
endfunction()

# argand_precompile(NAME LEVEL HEADER...) makes a target from which others can take these headers, precompiled.
function(argand_precompile name level)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cpp CONTENT "")
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/empty.cpp)
  argand_configure(${name})
  argand_set_level(${name} ${level})
  if(ARGAND_QUICK_CLEAN_BUILD)
    target_precompile_headers(${name} PRIVATE ${ARGN})
  endif()
endfunction()

function(argand_use_precompiled target headers)
  if(ARGAND_QUICK_CLEAN_BUILD)
    target_precompile_headers(${target} REUSE_FROM ${headers})
  endif()
endfunction()

# Puts neighbouring files of TARGET into batches of up to LIMIT bytes.
function(argand_batch target limit)
  set(batch 0)
  set(filled 0)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source OUTPUT_VARIABLE path)
    # Highway includes such a file once for each instruction set.
    file(STRINGS ${path} includes_itself REGEX "^#define HWY_TARGET_INCLUDE")
    if(includes_itself)
      continue()
    endif()
    file(SIZE ${path} size)
    math(EXPR filled "${filled} + ${size}")
    if(filled GREATER limit)
      math(EXPR batch "${batch} + 1")
      set(filled ${size})
    endif()
    set_property(SOURCE ${source} PROPERTY UNITY_GROUP ${batch})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${ARGAND_QUICK_CLEAN_BUILD} UNITY_BUILD_MODE GROUP)
endfunction()

# argand_compile(TARGET full|light|none [HEADERS PRECOMPILED]) applies all of this to the sources that TARGET has.
function(argand_compile target level)
  cmake_parse_arguments(PARSE_ARGV 2 compile "" HEADERS "")
  if(NOT compile_HEADERS)
    set(compile_HEADERS argand_headers_${level})
    if(NOT TARGET ${compile_HEADERS})
      argand_precompile(${compile_HEADERS} ${level} ${PROJECT_SOURCE_DIR}/cmake/precompiled.hpp)
    endif()
  endif()
  argand_configure(${target})
  argand_set_level(${target} ${level})
  argand_use_precompiled(${target} ${compile_HEADERS})
  argand_batch(${target} ${ARGAND_BATCH_${level}})
endfunction()
