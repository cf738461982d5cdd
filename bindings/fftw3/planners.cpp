// FFTW's planning functions, as its manual describes them (version 3.3.10, chapters 4 and 5). Of the flags
// only FFTW_WISDOM_ONLY matters: planning measures nothing, touches no array, and no input is destroyed.
#include <array>
#include <atomic>
#include <cmath>

#include "argand/threads.hpp"
#include "functions.hpp"
#include "wisdom.hpp"

namespace {

using namespace argand;
using namespace argand::fftw3;
using Real = ARGAND_REAL;
using Narrow = Dimension<int>;
using Wide = Dimension<std::ptrdiff_t>;

std::atomic<int> planner_threads{1};

Request request_for(const Dimensions& dimensions, const Arrays& arrays, bool is_split) {
  return {Device::open("cpu", {.threads = planner_threads}), Geometry(dimensions), arrays, is_split};
}

/// Throws `Error` if the flags ask for wisdom that is not there.
void consult_wisdom(const Request& request, std::span<const int> kinds, unsigned flags) {
  const Geometry& geometry = request.geometry;
  std::string problem = request.arrays.input == request.arrays.output ? "in place" : "apart";
  const auto add = [&](const auto& numbers) {
    for (const auto number : numbers) problem += ' ' + std::to_string(number);
    problem += ';';
  };
  for (const Shape& numbers :
       {geometry.shape, geometry.axes, geometry.input_strides, geometry.output_strides})
    add(numbers);
  add(kinds);
  add(std::array{request.is_split ? 1 : 0, planner_threads.load()});
  if (!wisdom_of<Real>().allows(problem, flags))
    throw Error(ErrorCode::unsupported,
                "FFTW_WISDOM_ONLY is given, and this transform has not been planned before");
}

Plan* new_plan(const Request& request, std::shared_ptr<const Transform> transform, bool is_complex) {
  const Shape& shape = request.geometry.shape;
  double operations = 0;
  for (const Index axis : request.geometry.axes)
    operations += (is_complex ? 5 : 2.5) * std::log2(shape[axis]) * static_cast<double>(element_count(shape));
  if (is_logging) std::fprintf(stderr, "argand: planned %s\n", transform->describe().c_str());
  return new Plan{Plan::own_mark, std::move(transform), request.arrays, operations};
}

/// `describe` gives the `Dimensions`. Since that may throw, it is called only where the exception is caught.
template <class Describe>
Plan* fourier(const Describe& describe, Fourier kind, const Arrays& arrays, unsigned flags,
              bool is_split = false) noexcept {
  return or_nothing([&] {
    const Request request = request_for(describe(), arrays, is_split);
    consult_wisdom(request, std::array{-1 - static_cast<int>(kind)}, flags);
    return new_plan(request, plan_fourier<Real>(request, kind),
                    kind == Fourier::forward || kind == Fourier::backward);
  });
}

template <class Describe>
Plan* real_to_real(const Describe& describe, int rank, const int* kinds, const Arrays& arrays,
                   unsigned flags) noexcept {
  return or_nothing([&] {
    const Request request = request_for(describe(), arrays, false);
    consult_wisdom(request, std::span(kinds, rank), flags);
    return new_plan(request, plan_real_to_real<Real>(request, std::span(kinds, rank)), false);
  });
}

Fourier of_sign(int sign) { return sign < 0 ? Fourier::forward : Fourier::backward; }

Row real_row(const void* input, const void* output) { return input == output ? Row::padded : Row::whole; }

auto advanced(int rank, const int* lengths, int count, const Embedding& input, const Embedding& output) {
  return [=] { return embed(rank, lengths, count, input, output); };
}

template <class Given>
auto guru(int rank, const Given* transformed, int batch_rank, const Given* batch) {
  return [=] { return Dimensions{widen(rank, transformed), widen(batch_rank, batch)}; };
}

}  // namespace

extern "C" {

// The advanced interface.

Plan* FFTW(plan_many_dft)(int rank, const int* n, int count, void* in, const int* in_embed, int in_stride,
                          int in_distance, void* out, const int* out_embed, int out_stride, int out_distance,
                          int sign, unsigned flags) {
  return fourier(
      advanced(rank, n, count, {in_embed, in_stride, in_distance}, {out_embed, out_stride, out_distance}),
      of_sign(sign), {in, out}, flags);
}

Plan* FFTW(plan_many_dft_r2c)(int rank, const int* n, int count, void* in, const int* in_embed, int in_stride,
                              int in_distance, void* out, const int* out_embed, int out_stride,
                              int out_distance, unsigned flags) {
  return fourier(advanced(rank, n, count, {in_embed, in_stride, in_distance, real_row(in, out)},
                          {out_embed, out_stride, out_distance, Row::halved}),
                 Fourier::real_to_complex, {in, out}, flags);
}

Plan* FFTW(plan_many_dft_c2r)(int rank, const int* n, int count, void* in, const int* in_embed, int in_stride,
                              int in_distance, void* out, const int* out_embed, int out_stride,
                              int out_distance, unsigned flags) {
  return fourier(advanced(rank, n, count, {in_embed, in_stride, in_distance, Row::halved},
                          {out_embed, out_stride, out_distance, real_row(in, out)}),
                 Fourier::complex_to_real, {in, out}, flags);
}

Plan* FFTW(plan_many_r2r)(int rank, const int* n, int count, void* in, const int* in_embed, int in_stride,
                          int in_distance, void* out, const int* out_embed, int out_stride, int out_distance,
                          const int* kinds, unsigned flags) {
  return real_to_real(
      advanced(rank, n, count, {in_embed, in_stride, in_distance}, {out_embed, out_stride, out_distance}),
      rank, kinds, {in, out}, flags);
}

// The basic interface.

Plan* FFTW(plan_dft)(int rank, const int* n, void* in, void* out, int sign, unsigned flags) {
  return FFTW(plan_many_dft)(rank, n, 1, in, nullptr, 1, 0, out, nullptr, 1, 0, sign, flags);
}
Plan* FFTW(plan_dft_r2c)(int rank, const int* n, void* in, void* out, unsigned flags) {
  return FFTW(plan_many_dft_r2c)(rank, n, 1, in, nullptr, 1, 0, out, nullptr, 1, 0, flags);
}
Plan* FFTW(plan_dft_c2r)(int rank, const int* n, void* in, void* out, unsigned flags) {
  return FFTW(plan_many_dft_c2r)(rank, n, 1, in, nullptr, 1, 0, out, nullptr, 1, 0, flags);
}
Plan* FFTW(plan_r2r)(int rank, const int* n, void* in, void* out, const int* kinds, unsigned flags) {
  return FFTW(plan_many_r2r)(rank, n, 1, in, nullptr, 1, 0, out, nullptr, 1, 0, kinds, flags);
}

Plan* FFTW(plan_dft_1d)(int n0, void* in, void* out, int sign, unsigned flags) {
  return FFTW(plan_dft)(1, std::array{n0}.data(), in, out, sign, flags);
}
Plan* FFTW(plan_dft_2d)(int n0, int n1, void* in, void* out, int sign, unsigned flags) {
  return FFTW(plan_dft)(2, std::array{n0, n1}.data(), in, out, sign, flags);
}
Plan* FFTW(plan_dft_3d)(int n0, int n1, int n2, void* in, void* out, int sign, unsigned flags) {
  return FFTW(plan_dft)(3, std::array{n0, n1, n2}.data(), in, out, sign, flags);
}

Plan* FFTW(plan_dft_r2c_1d)(int n0, void* in, void* out, unsigned flags) {
  return FFTW(plan_dft_r2c)(1, std::array{n0}.data(), in, out, flags);
}
Plan* FFTW(plan_dft_r2c_2d)(int n0, int n1, void* in, void* out, unsigned flags) {
  return FFTW(plan_dft_r2c)(2, std::array{n0, n1}.data(), in, out, flags);
}
Plan* FFTW(plan_dft_r2c_3d)(int n0, int n1, int n2, void* in, void* out, unsigned flags) {
  return FFTW(plan_dft_r2c)(3, std::array{n0, n1, n2}.data(), in, out, flags);
}

Plan* FFTW(plan_dft_c2r_1d)(int n0, void* in, void* out, unsigned flags) {
  return FFTW(plan_dft_c2r)(1, std::array{n0}.data(), in, out, flags);
}
Plan* FFTW(plan_dft_c2r_2d)(int n0, int n1, void* in, void* out, unsigned flags) {
  return FFTW(plan_dft_c2r)(2, std::array{n0, n1}.data(), in, out, flags);
}
Plan* FFTW(plan_dft_c2r_3d)(int n0, int n1, int n2, void* in, void* out, unsigned flags) {
  return FFTW(plan_dft_c2r)(3, std::array{n0, n1, n2}.data(), in, out, flags);
}

Plan* FFTW(plan_r2r_1d)(int n0, void* in, void* out, int kind0, unsigned flags) {
  return FFTW(plan_r2r)(1, std::array{n0}.data(), in, out, std::array{kind0}.data(), flags);
}
Plan* FFTW(plan_r2r_2d)(int n0, int n1, void* in, void* out, int kind0, int kind1, unsigned flags) {
  return FFTW(plan_r2r)(2, std::array{n0, n1}.data(), in, out, std::array{kind0, kind1}.data(), flags);
}
Plan* FFTW(plan_r2r_3d)(int n0, int n1, int n2, void* in, void* out, int kind0, int kind1, int kind2,
                        unsigned flags) {
  return FFTW(plan_r2r)(3, std::array{n0, n1, n2}.data(), in, out, std::array{kind0, kind1, kind2}.data(),
                        flags);
}

// The guru interface, with 32-bit and with 64-bit dimensions.

#define ARGAND_DEFINE_GURU(plan_guru, Given)                                                                 \
  Plan* FFTW(plan_guru##_dft)(int rank, const Given* dims, int batch_rank, const Given* batch, void* in,     \
                              void* out, int sign, unsigned flags) {                                         \
    return fourier(guru(rank, dims, batch_rank, batch), of_sign(sign), {in, out}, flags);                    \
  }                                                                                                          \
  Plan* FFTW(plan_guru##_dft_r2c)(int rank, const Given* dims, int batch_rank, const Given* batch, void* in, \
                                  void* out, unsigned flags) {                                               \
    return fourier(guru(rank, dims, batch_rank, batch), Fourier::real_to_complex, {in, out}, flags);         \
  }                                                                                                          \
  Plan* FFTW(plan_guru##_dft_c2r)(int rank, const Given* dims, int batch_rank, const Given* batch, void* in, \
                                  void* out, unsigned flags) {                                               \
    return fourier(guru(rank, dims, batch_rank, batch), Fourier::complex_to_real, {in, out}, flags);         \
  }                                                                                                          \
  Plan* FFTW(plan_guru##_split_dft)(int rank, const Given* dims, int batch_rank, const Given* batch,         \
                                    void* in, void* in_imaginary, void* out, void* out_imaginary,            \
                                    unsigned flags) {                                                        \
    return fourier(guru(rank, dims, batch_rank, batch), Fourier::forward,                                    \
                   {in, out, in_imaginary, out_imaginary}, flags, true);                                     \
  }                                                                                                          \
  Plan* FFTW(plan_guru##_split_dft_r2c)(int rank, const Given* dims, int batch_rank, const Given* batch,     \
                                        void* in, void* out, void* out_imaginary, unsigned flags) {          \
    return fourier(guru(rank, dims, batch_rank, batch), Fourier::real_to_complex,                            \
                   {in, out, nullptr, out_imaginary}, flags, true);                                          \
  }                                                                                                          \
  Plan* FFTW(plan_guru##_split_dft_c2r)(int rank, const Given* dims, int batch_rank, const Given* batch,     \
                                        void* in, void* in_imaginary, void* out, unsigned flags) {           \
    return fourier(guru(rank, dims, batch_rank, batch), Fourier::complex_to_real, {in, out, in_imaginary},   \
                   flags, true);                                                                             \
  }                                                                                                          \
  Plan* FFTW(plan_guru##_r2r)(int rank, const Given* dims, int batch_rank, const Given* batch, void* in,     \
                              void* out, const int* kinds, unsigned flags) {                                 \
    return real_to_real(guru(rank, dims, batch_rank, batch), rank, kinds, {in, out}, flags);                 \
  }

ARGAND_DEFINE_GURU(plan_guru, Narrow)
ARGAND_DEFINE_GURU(plan_guru64, Wide)

// Threads. The pool starts by itself, and planning is always thread-safe.

int FFTW(init_threads)() {
  has_started_threads<Real> = true;
  return 1;
}
void FFTW(cleanup_threads)() {
  planner_threads = 1;
  FFTW(cleanup)();
}
void FFTW(plan_with_nthreads)(int threads) {
  has_started_threads<Real> = true;
  planner_threads = std::max(threads, 1);
}
int FFTW(planner_nthreads)() { return planner_threads; }
void FFTW(make_planner_thread_safe)() {}

using ParallelLoop = void (*)(void* (*work)(char*), char* jobs, std::size_t job_bytes, int count, void* data);
void FFTW(threads_set_callback)(ParallelLoop loop, void* data) {
  struct Job {
    const std::function<void(int)>* run;
    int number;
  };
  const argand::ThreadPool pool = [=](int count, const std::function<void(int)>& run) {
    std::vector<Job> jobs;
    for (int number = 0; number < count; ++number) jobs.push_back({&run, number});
    const auto work = [](char* bytes) -> void* {
      const auto* job = reinterpret_cast<const Job*>(bytes);
      (*job->run)(job->number);
      return nullptr;
    };
    loop(work, reinterpret_cast<char*>(jobs.data()), sizeof(Job), count, data);
  };
  argand::use_thread_pool(loop != nullptr ? pool : nullptr);
}

void FFTW(set_timelimit)(double) {}
}
