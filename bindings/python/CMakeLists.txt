# The native part of the Python package. `pip install .` comes here through pyproject.toml.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module OPTIONAL_COMPONENTS Development.SABIModule)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED NO_CMAKE_FIND_ROOT_PATH)

# From Python 3.12 on, one build serves every later version.
argand_sources(sources EXCEPT native/io.cpp)
nanobind_add_module(argand_python STABLE_ABI NB_SUPPRESS_WARNINGS ${sources})
argand_binding(argand_python)
argand_configure(argand_python)
# nanobind chooses its own flags, and its headers cost more than ours, so it and the module are one batch each.
get_target_property(nanobind_library argand_python LINK_LIBRARIES)
list(FILTER nanobind_library INCLUDE REGEX "^nanobind")
set_target_properties(argand_python ${nanobind_library} PROPERTIES UNITY_BUILD ${ARGAND_QUICK_CLEAN_BUILD}
                      UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(argand_python PRIVATE argand::fft argand::fractal argand::pack argand::signal)
argand_export_only(argand_python PyInit_)
set_property(SOURCE native/module.cpp PROPERTY COMPILE_DEFINITIONS ARGAND_VERSION="${PROJECT_VERSION}")

# The readers and writers are a module of their own, so that only their users load the libraries of the formats.
nanobind_add_module(argand_python_io STABLE_ABI NB_SUPPRESS_WARNINGS native/io.cpp)
argand_binding(argand_python_io)
argand_configure(argand_python_io)
target_link_libraries(argand_python_io PRIVATE argand::files PkgConfig::matio)
argand_export_only(argand_python_io PyInit_)
add_dependencies(argand_python argand_python_io)

# The build tree's python/ holds the whole package, for PYTHONPATH.
set(package ${PROJECT_BINARY_DIR}/python/argand)
set_target_properties(argand_python PROPERTIES OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY ${package})
set_target_properties(argand_python_io PROPERTIES OUTPUT_NAME _io LIBRARY_OUTPUT_DIRECTORY ${package})
file(MAKE_DIRECTORY ${package})
file(GLOB entries CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/argand argand/*)
foreach(entry IN LISTS entries)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/argand/${entry} ${package}/${entry} SYMBOLIC COPY_ON_ERROR)
endforeach()

install(TARGETS argand_python argand_python_io LIBRARY DESTINATION argand COMPONENT python EXCLUDE_FROM_ALL)
if(ARGAND_BUILD_COMMAND)  # For the launcher in argand_command/.
  install(TARGETS argand_cli RUNTIME DESTINATION argand_command COMPONENT python EXCLUDE_FROM_ALL)
endif()
if(ARGAND_BUNDLED_FONT)
  install(FILES ${ARGAND_BUNDLED_FONT} fonts.conf DESTINATION argand_command/fonts COMPONENT python EXCLUDE_FROM_ALL)
endif()
