// The headers that most source files need. The build parses them once; see Compiling.cmake.

// Without optimisation, fmt turns some on for itself. GCC would leave __OPTIMIZE__ defined in the precompiled
// header, and then refuse AVX-512's intrinsics.
#define FMT_GCC_PRAGMA(pragma)
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <charconv>
#include <chrono>
#include <cmath>
#include <complex>
#include <cstring>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <numbers>
#include <numeric>
#include <optional>
#include <random>
#include <span>
#include <string>
#include <variant>
#include <vector>
