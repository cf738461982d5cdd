# The settings that every target of the project shares.

# Warnings, exact floating point, and the internal headers.
function(argand_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  # A multiply and an add fuse only where the code says so: results then do not depend on inlining.
  argand_gnu_flags(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -ffp-contract=off)
  target_compile_options(${target} PRIVATE $<$<BOOL:${ARGAND_WARNINGS_AS_ERRORS}>:-Werror>)
  target_link_libraries(${target} PRIVATE fmt::fmt)
endfunction()

# argand_sources(VARIABLE [EXCEPT PREFIX...]) lists the .cpp files in and below the current folder, so that a new file
# needs no entry anywhere.
function(argand_sources variable)
  cmake_parse_arguments(PARSE_ARGV 1 sources "" "" EXCEPT)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  foreach(prefix IN LISTS sources_EXCEPT)
    list(FILTER found EXCLUDE REGEX "^${prefix}")
  endforeach()
  set(${variable} ${found} PARENT_SCOPE)
endfunction()

# argand_add_part(TARGET PART SOURCE...) makes TARGET_PART: sources of TARGET that can have compiler flags of their own.
function(argand_add_part target part)
  add_library(${target}_${part} OBJECT EXCLUDE_FROM_ALL ${ARGN})
  target_include_directories(${target}_${part} PRIVATE $<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>)
  target_compile_definitions(${target}_${part} PRIVATE $<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>)
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:${target}_${part}>)
endfunction()

# argand_library(NAME [INTERNAL] [EXCEPT PREFIX...] [HOT PREFIX...]) makes argand::NAME, the static library of one
# folder of src/. An INTERNAL one serves only the command or the tests: it is built when they need it, and not installed.
# The HOT files loop over users' data or run in each call, and are optimised fully; the others lightly.
# SLOW_TO_SANITIZE says that optimising it with a sanitizer takes longer than its tests would gain.
function(argand_library name)
  cmake_parse_arguments(PARSE_ARGV 1 library "INTERNAL;SLOW_TO_SANITIZE" "" "EXCEPT;HOT")
  argand_sources(cold EXCEPT ${library_EXCEPT} ${library_HOT})
  add_library(argand_${name} STATIC ${cold})
  add_library(argand::${name} ALIAS argand_${name})
  set(cold_level light)
  set(hot_level full)
  if(library_SLOW_TO_SANITIZE AND CMAKE_BUILD_TYPE STREQUAL Debug)
    set(cold_level none)
    set(hot_level none)
  endif()
  argand_compile(argand_${name} ${cold_level})
  if(library_HOT)
    argand_sources(hot EXCEPT ${library_EXCEPT} ${cold})
    argand_add_part(argand_${name} hot ${hot})
    argand_compile(argand_${name}_hot ${hot_level})
  endif()
  set_target_properties(argand_${name} PROPERTIES EXPORT_NAME ${name})
  target_include_directories(argand_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                             $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  if(library_INTERNAL)
    set_target_properties(argand_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  else()
    install(TARGETS argand_${name} EXPORT argand)
  endif()
endfunction()

# For code in bindings/, which goes into a shared object and sees the public headers.
function(argand_binding target)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/bindings)
endfunction()
