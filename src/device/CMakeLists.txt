# argand_driver(FOLDER OPTION TITLE) declares the option for a GPU driver. When it is off, the folder's left_out.cpp is
# compiled in place of all its other files.
macro(argand_driver folder option title)
  option(${option} "Build the ${title} devices" ON)
  if(${option})
    list(APPEND unwanted ${folder}/left_out.cpp)
  else()
    list(APPEND unwanted ${folder}/)
    list(APPEND stand_ins ${folder}/left_out.cpp)
  endif()
endmacro()

set(unwanted "")
set(stand_ins "")
argand_driver(cuda ARGAND_WITH_CUDA CUDA)
argand_driver(gl ARGAND_WITH_OPENGL OpenGL)

argand_library(device EXCEPT ${unwanted})
target_sources(argand_device PRIVATE ${stand_ins})
target_link_libraries(argand_device PUBLIC argand::base argand::kernel PRIVATE argand::pack)
argand_use_highway(argand_device)
