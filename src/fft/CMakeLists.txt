argand_library(fft convolution.cpp convolution_problem.cpp factors.cpp fast_size.cpp
               gpu_engine.cpp operands.cpp plan.cpp problem.cpp response.cpp roots.cpp)
target_link_libraries(argand_fft PUBLIC argand::device)
target_sources(argand_fft PRIVATE raster/bluestein.cpp raster/complex.cpp raster/cosine.cpp raster/formula.cpp
               raster/lines.cpp raster/plan.cpp raster/real.cpp raster/record.cpp raster/stockham.cpp
               raster/turn.cpp)
target_sources(argand_fft PRIVATE compute/complex.cpp compute/convolution.cpp compute/cosines.cpp compute/lane.cpp
               compute/lengths.cpp compute/pass.cpp compute/pipeline.cpp compute/plan.cpp compute/reductions.cpp
               compute/sequence.cpp compute/stages.cpp compute/tables.cpp compute/tile.cpp)
add_subdirectory(cpu)
