# CTest reads this before it starts any test.
#
# On Mesa's llvmpipe, tests spend most of their time in LLVM, which compiles each shader for one small run. Without its
# optimiser that takes half as long. Mesa's own optimiser, which real GPUs' drivers share, still runs.
set(ENV{GALLIVM_PERF} nopt)
