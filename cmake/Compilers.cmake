# What differs between compilers and linkers. argand needs the extensions of GCC and Clang: on Windows, MinGW or clang-cl.
if(NOT CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang|IntelLLVM")
  message(FATAL_ERROR "argand cannot be built with ${CMAKE_CXX_COMPILER_ID}. Use GCC or Clang; on Windows, clang-cl or MinGW.")
endif()

# Goes before a flag of GCC's that clang-cl spells otherwise.
set(GNU_FLAG "")
if(MSVC)
  set(GNU_FLAG /clang:)
  add_compile_options(/EHsc /utf-8 /bigobj)
  add_compile_definitions(NOMINMAX _CRT_SECURE_NO_WARNINGS)
elseif(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # GCC spills AVX registers with aligned moves, onto a stack that Windows aligns to only 16 bytes (GCC bug 54412).
  add_compile_options(-Wa,-muse-unaligned-vector-move -Wa,-mbig-obj)
endif()

# argand_gnu_flags(TARGET SCOPE FLAG...)
function(argand_gnu_flags target scope)
  list(TRANSFORM ARGN PREPEND "${GNU_FLAG}")
  target_compile_options(${target} ${scope} ${ARGN})
endfunction()

# argand_export_only(TARGET PREFIX...) hides all other symbols of a shared library or a module, and drops the code that
# those do not reach.
function(argand_export_only target)
  if(APPLE)
    list(TRANSFORM ARGN REPLACE .+ "_\\0*\n")
    list(JOIN ARGN "" exports)
    set(flags -exported_symbols_list,@,-dead_strip)
  elseif(NOT MSVC)
    list(TRANSFORM ARGN APPEND "*")
    set(exports "{ global: ${ARGN}; local: *; };")
    set(flags --version-script=@,--gc-sections)
  else()
    return()  # Only what is marked is exported.
  endif()
  set(file ${CMAKE_CURRENT_BINARY_DIR}/${target}.exports)
  file(CONFIGURE OUTPUT ${file} CONTENT "${exports}")
  string(REPLACE @ ${file} flags ${flags})
  target_link_options(${target} PRIVATE LINKER:${flags})
endfunction()

# argand_shared_library(TARGET NAME PREFIX...) installs TARGET as argand::NAME, with the symbols of those prefixes.
function(argand_shared_library target name)
  argand_export_only(${target} ${ARGN})
  # Its users need no C++.
  set_property(TARGET ${target} PROPERTY INTERFACE_COMPILE_FEATURES "")
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} SOVERSION ${PROJECT_VERSION_MAJOR} PREFIX lib
                        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
    # It is never unloaded, since the pool's threads run its code. Binding a symbol in mid-call would take
    # kilobytes of a caller's stack.
    target_link_options(${target} PRIVATE LINKER:-z,nodelete,-z,now LINKER:-Bsymbolic-functions)
  endif()
  install(TARGETS ${target} EXPORT argand-shared)
endfunction()
