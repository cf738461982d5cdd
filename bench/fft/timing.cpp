// The benchmark's native half: argand behind the same kind of C call as its peers, and a loop that times any
// of them without Python in it.
#include <hwy/targets.h>

#include <chrono>
#include <cstdio>
#include <span>

#include "argand/fft.hpp"

namespace {

using namespace argand;

struct Request {
  int is_double;
  int kind;
  int inverse;
  int threads;
  int rank;
  int batch_rank;
  std::int64_t shape[4];
  void* input;
  void* output;
};

struct Job {
  virtual ~Job() = default;
  void (*execute)(void*) = nullptr;
  std::string description;
  double planning_seconds = 0;
};

double seconds_since(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

template <class Real, class Signal, class Spectrum>
struct PlanJob final : Job {
  PlanJob(const fft::Plan<Real>& its_plan, const Request& request)
      : plan(its_plan),
        signal(static_cast<Signal*>(request.inverse != 0 ? request.output : request.input),
               element_count(plan.shape())),
        spectrum(static_cast<Spectrum*>(request.inverse != 0 ? request.input : request.output),
                 element_count(plan.spectrum_shape())) {
    description = plan.describe();
    execute = request.inverse != 0 ? inverse : forward;
  }

  static void forward(void* job) {
    const auto& self = *static_cast<PlanJob*>(job);
    self.plan.forward(self.signal, self.spectrum);
  }
  static void inverse(void* job) {
    const auto& self = *static_cast<PlanJob*>(job);
    self.plan.inverse(self.spectrum, self.signal);
  }

  fft::Plan<Real> plan;
  std::span<Signal> signal;
  std::span<Spectrum> spectrum;
};

template <class Real>
Job* make_job(const Request& request) {
  using Complex = std::complex<Real>;
  // The peers never divide by the length, so the norm puts the division on the other direction.
  fft::PlanOptions options{.shape = Shape(std::span(request.shape, request.rank)),
                           .kind = static_cast<fft::Kind>(request.kind),
                           .norm = request.inverse != 0 ? fft::Norm::forward : fft::Norm::backward};
  for (int axis = request.batch_rank; axis < request.rank; ++axis) options.axes.push_back(axis);
  const Device cpu = Device::open("cpu", {.threads = request.threads});
  const auto start = std::chrono::steady_clock::now();
  const fft::Plan<Real> plan(cpu, options);
  const double planning_seconds = seconds_since(start);
  Job* job = options.kind == fft::Kind::complex
                 ? static_cast<Job*>(new PlanJob<Real, Complex, Complex>(plan, request))
             : options.kind == fft::Kind::real
                 ? static_cast<Job*>(new PlanJob<Real, Real, Complex>(plan, request))
                 : new PlanJob<Real, Real, Real>(plan, request);
  job->planning_seconds = planning_seconds;
  return job;
}

/// A batch for a peer whose functions take one line.
struct LineCalls {
  int (*function)(const char* input, char* output, const void* plan, void* scratch);
  const char* input;
  char* output;
  const void* plan;
  void* scratch;
  std::int64_t count;
  std::int64_t input_bytes;
  std::int64_t output_bytes;
};

}  // namespace

extern "C" {

void call_for_each_line(const LineCalls* calls) {
  for (std::int64_t line = 0; line < calls->count; ++line) {
    calls->function(calls->input + line * calls->input_bytes, calls->output + line * calls->output_bytes,
                    calls->plan, calls->scratch);
  }
}

void hold_to_avx2() { hwy::SetSupportedTargetsForTest(hwy::SupportedTargets() & -HWY_AVX2); }

const char* processor() {
  static const std::string description = Device::open("cpu").description();
  return description.c_str();
}

void* job_create(const Request* request) {
  try {
    return request->is_double != 0 ? make_job<double>(*request) : make_job<float>(*request);
  } catch (const Error& error) {
    std::fprintf(stderr, "argand: %s\n", error.what());
    return nullptr;
  }
}
void* job_function(void* job) { return reinterpret_cast<void*>(static_cast<Job*>(job)->execute); }
const char* job_description(void* job) { return static_cast<Job*>(job)->description.c_str(); }
double job_planning_seconds(void* job) { return static_cast<Job*>(job)->planning_seconds; }
void job_destroy(void* job) { delete static_cast<Job*>(job); }

double time_calls(void (*function)(void*), void* argument, std::int64_t calls) {
  const auto start = std::chrono::steady_clock::now();
  for (std::int64_t call = 0; call < calls; ++call) function(argument);
  return seconds_since(start);
}
}
