// Every method that the planner knows. Of two that cost the same, it takes the earlier.
#include "fft/cpu/plan/method.hpp"

namespace argand::fft::cpu {

#define ARGAND_CPU_METHODS(ROW)      \
  /* Complex lines. */               \
  ROW(butterfly_line)                \
  ROW(codelet_line)                  \
  ROW(odd_line)                      \
  ROW(split_line)                    \
  ROW(direct_line)                   \
  ROW(four_step_line)                \
  ROW(staged_line)                   \
  ROW(rader_line)                    \
  /* Real, cosine and sine lines. */ \
  ROW(half_matrix_line)              \
  ROW(matrix_line)                   \
  ROW(real_line)                     \
  ROW(mirrored_line)                 \
  ROW(folded_line)                   \
  ROW(quarter_shifted_line)          \
  /* Complex and real lines. */      \
  ROW(bluestein_line)                \
  /* Batches. */                     \
  ROW(columns)                       \
  ROW(halfcomplex_lines)             \
  ROW(matrix_columns)

#define ARGAND_DECLARE_METHOD(file) extern const Method file##_method;
ARGAND_CPU_METHODS(ARGAND_DECLARE_METHOD)

std::span<const Method* const> all_methods() {
#define ARGAND_LIST_METHOD(file) &file##_method,
  static constexpr const Method* table[]{ARGAND_CPU_METHODS(ARGAND_LIST_METHOD)};
  return table;
}

}  // namespace argand::fft::cpu
