// FFTW's legacy Fortran interface (chapter 8 of its manual). Every argument is an address, a function's
// result is its first argument, and the lengths of an array come fastest first. A name ends with an
// underscore, as gfortran and ifort spell it.
#include <algorithm>
#include <array>

#include "functions.hpp"

#define FORTRAN(name) ARGAND_JOIN(ARGAND_FORTRAN_PREFIX, name##_)

namespace {

using namespace argand::fftw3;
using Real = ARGAND_REAL;
using Integer = const int*;
using Flags = const unsigned*;

/// A list of `*rank` items as C takes it. It holds no more than a plan can have, which then refuses the rank.
template <class Item>
class List {
 public:
  List(Integer rank, const auto& item_at) {
    for (int i = 0; i < std::min<int>(*rank, argand::Shape::max_rank); ++i) items_[i] = item_at(i);
  }
  operator const Item*() const { return items_.data(); }

 private:
  std::array<Item, argand::Shape::max_rank> items_{};
};

int checked(Integer rank) { return *rank > static_cast<int>(argand::Shape::max_rank) ? -1 : *rank; }

List<int> reversed(Integer rank, Integer values) {
  return {rank, [&](int i) { return values[*rank - 1 - i]; }};
}

/// The guru interface keeps its order.
List<Dimension<int>> zipped(Integer rank, Integer lengths, Integer input_strides, Integer output_strides) {
  return {rank, [&](int i) { return Dimension<int>{lengths[i], input_strides[i], output_strides[i]}; }};
}

}  // namespace

#define GURU_PARAMETERS                                                                              \
  Plan **plan, Integer rank, Integer n, Integer is, Integer os, Integer batch_rank, Integer batch_n, \
      Integer batch_is, Integer batch_os
#define GURU_ARGUMENTS \
  checked(rank), zipped(rank, n, is, os), checked(batch_rank), zipped(batch_rank, batch_n, batch_is, batch_os)

#define MANY_PARAMETERS                                                                               \
  Plan **plan, Integer rank, Integer n, Integer count, void *in, Integer in_embed, Integer in_stride, \
      Integer in_distance, void *out, Integer out_embed, Integer out_stride, Integer out_distance
#define MANY_ARGUMENTS                                                                                   \
  checked(rank), reversed(rank, n), *count, in, reversed(rank, in_embed), *in_stride, *in_distance, out, \
      reversed(rank, out_embed), *out_stride, *out_distance

/// The real-to-complex and the complex-to-real functions differ only in their names.
#define DEFINE_REAL_PLANNERS(dft)                                                                       \
  void FORTRAN(plan_##dft)(Plan * *plan, Integer rank, Integer n, void* in, void* out, Flags flags) {   \
    *plan = FFTW(plan_##dft)(checked(rank), reversed(rank, n), in, out, *flags);                        \
  }                                                                                                     \
  void FORTRAN(plan_##dft##_1d)(Plan * *plan, Integer x, void* in, void* out, Flags flags) {            \
    *plan = FFTW(plan_##dft)(1, x, in, out, *flags);                                                    \
  }                                                                                                     \
  void FORTRAN(plan_##dft##_2d)(Plan * *plan, Integer x, Integer y, void* in, void* out, Flags flags) { \
    *plan = FFTW(plan_##dft)(2, std::array{*y, *x}.data(), in, out, *flags);                            \
  }                                                                                                     \
  void FORTRAN(plan_##dft##_3d)(Plan * *plan, Integer x, Integer y, Integer z, void* in, void* out,     \
                                Flags flags) {                                                          \
    *plan = FFTW(plan_##dft)(3, std::array{*z, *y, *x}.data(), in, out, *flags);                        \
  }                                                                                                     \
  void FORTRAN(plan_many_##dft)(MANY_PARAMETERS, Flags flags) {                                         \
    *plan = FFTW(plan_many_##dft)(MANY_ARGUMENTS, *flags);                                              \
  }                                                                                                     \
  void FORTRAN(plan_guru_##dft)(GURU_PARAMETERS, void* in, void* out, Flags flags) {                    \
    *plan = FFTW(plan_guru_##dft)(GURU_ARGUMENTS, in, out, *flags);                                     \
  }                                                                                                     \
  void FORTRAN(plan_guru_split_##dft)(GURU_PARAMETERS, void* first, void* second, void* third,          \
                                      Flags flags) {                                                    \
    *plan = FFTW(plan_guru_split_##dft)(GURU_ARGUMENTS, first, second, third, *flags);                  \
  }                                                                                                     \
  void FORTRAN(execute_##dft)(Plan* const* plan, Real* in, Real* out) {                                 \
    FFTW(execute_##dft)(*plan, in, out);                                                                \
  }                                                                                                     \
  void FORTRAN(execute_split_##dft)(Plan* const* plan, Real* first, Real* second, Real* third) {        \
    FFTW(execute_split_##dft)(*plan, first, second, third);                                             \
  }

extern "C" {

void FORTRAN(plan_dft)(Plan** plan, Integer rank, Integer n, void* in, void* out, Integer sign, Flags flags) {
  *plan = FFTW(plan_dft)(checked(rank), reversed(rank, n), in, out, *sign, *flags);
}
void FORTRAN(plan_dft_1d)(Plan** plan, Integer x, void* in, void* out, Integer sign, Flags flags) {
  *plan = FFTW(plan_dft)(1, x, in, out, *sign, *flags);
}
void FORTRAN(plan_dft_2d)(Plan** plan, Integer x, Integer y, void* in, void* out, Integer sign, Flags flags) {
  *plan = FFTW(plan_dft)(2, std::array{*y, *x}.data(), in, out, *sign, *flags);
}
void FORTRAN(plan_dft_3d)(Plan** plan, Integer x, Integer y, Integer z, void* in, void* out, Integer sign,
                          Flags flags) {
  *plan = FFTW(plan_dft)(3, std::array{*z, *y, *x}.data(), in, out, *sign, *flags);
}
void FORTRAN(plan_many_dft)(MANY_PARAMETERS, Integer sign, Flags flags) {
  *plan = FFTW(plan_many_dft)(MANY_ARGUMENTS, *sign, *flags);
}
void FORTRAN(plan_guru_dft)(GURU_PARAMETERS, void* in, void* out, Integer sign, Flags flags) {
  *plan = FFTW(plan_guru_dft)(GURU_ARGUMENTS, in, out, *sign, *flags);
}
void FORTRAN(plan_guru_split_dft)(GURU_PARAMETERS, void* in, void* in_imaginary, void* out,
                                  void* out_imaginary, Flags flags) {
  *plan = FFTW(plan_guru_split_dft)(GURU_ARGUMENTS, in, in_imaginary, out, out_imaginary, *flags);
}

DEFINE_REAL_PLANNERS(dft_r2c)
DEFINE_REAL_PLANNERS(dft_c2r)

void FORTRAN(plan_r2r)(Plan** plan, Integer rank, Integer n, void* in, void* out, Integer kinds,
                       Flags flags) {
  *plan = FFTW(plan_r2r)(checked(rank), reversed(rank, n), in, out, reversed(rank, kinds), *flags);
}
void FORTRAN(plan_r2r_1d)(Plan** plan, Integer x, void* in, void* out, Integer kind, Flags flags) {
  *plan = FFTW(plan_r2r)(1, x, in, out, kind, *flags);
}
void FORTRAN(plan_r2r_2d)(Plan** plan, Integer x, Integer y, void* in, void* out, Integer x_kind,
                          Integer y_kind, Flags flags) {
  *plan = FFTW(plan_r2r)(2, std::array{*y, *x}.data(), in, out, std::array{*y_kind, *x_kind}.data(), *flags);
}
void FORTRAN(plan_r2r_3d)(Plan** plan, Integer x, Integer y, Integer z, void* in, void* out, Integer x_kind,
                          Integer y_kind, Integer z_kind, Flags flags) {
  *plan = FFTW(plan_r2r)(3, std::array{*z, *y, *x}.data(), in, out,
                         std::array{*z_kind, *y_kind, *x_kind}.data(), *flags);
}
void FORTRAN(plan_many_r2r)(MANY_PARAMETERS, Integer kinds, Flags flags) {
  *plan = FFTW(plan_many_r2r)(MANY_ARGUMENTS, reversed(rank, kinds), *flags);
}
// FFTW reverses these kinds, though not their dimensions.
void FORTRAN(plan_guru_r2r)(GURU_PARAMETERS, void* in, void* out, Integer kinds, Flags flags) {
  *plan = FFTW(plan_guru_r2r)(GURU_ARGUMENTS, in, out, reversed(rank, kinds), *flags);
}

void FORTRAN(execute)(Plan* const* plan) { FFTW(execute)(*plan); }
void FORTRAN(execute_dft)(Plan* const* plan, Real* in, Real* out) { FFTW(execute_dft)(*plan, in, out); }
void FORTRAN(execute_r2r)(Plan* const* plan, Real* in, Real* out) { FFTW(execute_r2r)(*plan, in, out); }
void FORTRAN(execute_split_dft)(Plan* const* plan, Real* in, Real* in_imaginary, Real* out,
                                Real* out_imaginary) {
  FFTW(execute_split_dft)(*plan, in, in_imaginary, out, out_imaginary);
}
void FORTRAN(destroy_plan)(Plan* const* plan) { FFTW(destroy_plan)(*plan); }
void FORTRAN(print_plan)(Plan* const* plan) {
  FFTW(print_plan)(*plan);
  std::fflush(stdout);
}
void FORTRAN(flops)(Plan* const* plan, double* additions, double* multiplications, double* fused) {
  FFTW(flops)(*plan, additions, multiplications, fused);
}
void FORTRAN(estimate_cost)(double* cost, Plan* const* plan) { *cost = FFTW(estimate_cost)(*plan); }
void FORTRAN(cost)(double* cost, Plan* const* plan) { *cost = FFTW(cost)(*plan); }
void FORTRAN(set_timelimit)(const double* /*seconds*/) {}

void FORTRAN(init_threads)(int* has_worked) { *has_worked = FFTW(init_threads)(); }
void FORTRAN(cleanup_threads)() { FFTW(cleanup_threads)(); }
void FORTRAN(plan_with_nthreads)(Integer threads) { FFTW(plan_with_nthreads)(*threads); }
void FORTRAN(planner_nthreads)(int* threads) { *threads = FFTW(planner_nthreads)(); }

void FORTRAN(export_wisdom)(void (*write)(char*, void*), void* context) {
  std::pair callback(write, context);
  const auto pass = [](char letter, void* data) {
    const auto& [function, own] = *static_cast<decltype(callback)*>(data);
    function(&letter, own);
  };
  FFTW(export_wisdom)(pass, &callback);
}
void FORTRAN(import_wisdom)(int* has_worked, void (*read)(int*, void*), void* context) {
  std::pair callback(read, context);
  const auto next = [](void* data) {
    const auto& [function, own] = *static_cast<decltype(callback)*>(data);
    int letter = EOF;
    function(&letter, own);
    return letter < 0 ? EOF : letter;
  };
  *has_worked = FFTW(import_wisdom)(next, &callback);
}
void FORTRAN(import_system_wisdom)(int* has_worked) { *has_worked = FFTW(import_system_wisdom)(); }
void FORTRAN(forget_wisdom)() { FFTW(forget_wisdom)(); }
void FORTRAN(cleanup)() { FFTW(cleanup)(); }
}
