// The handler behind argand.jax. XLA calls it on its own threads, with no Python, so it keeps its own plans.
#include "xla.hpp"

#include <algorithm>
#include <list>
#include <mutex>

#include "argand/detail/held_bytes.hpp"
#include "transforms.hpp"

namespace argand::python {
namespace {

/// As for the plans of argand.fft.
constexpr std::size_t most_xla_plans = 64;
constexpr std::int64_t most_xla_bytes = std::int64_t{512} << 20;

struct XlaProblem {
  bool operator==(const XlaProblem&) const = default;

  Shape shape;
  Axes axes;
  fft::Kind kind;
  fft::Norm norm;
  std::int64_t threads;
};

/// The plans that were used last come first.
template <class Real>
fft::Plan<Real> xla_plan_for(const XlaProblem& problem) {
  struct Entry {
    XlaProblem problem;
    fft::Plan<Real> plan;
    std::int64_t bytes;
  };
  static std::mutex mutex;
  static auto* const entries = new std::list<Entry>;  // XLA's threads may outlive static objects.
  const std::scoped_lock lock(mutex);
  if (const auto found = std::ranges::find(*entries, problem, &Entry::problem); found != entries->end()) {
    entries->splice(entries->begin(), *entries, found);
    return found->plan;
  }
  const std::int64_t before = argand::detail::bytes_held_by_thread();
  const fft::Plan<Real> plan(Device::open("cpu", {.threads = static_cast<int>(problem.threads)}),
                             {problem.shape, problem.axes, problem.kind, problem.norm});
  // Its scratch memory is yet to come, and is seldom more than its tables and its data.
  const std::int64_t tables = argand::detail::bytes_held_by_thread() - before;
  entries->push_front(
      {problem, plan, 2 * tables + element_count(problem.shape) * std::int64_t{sizeof(Real)}});
  std::int64_t bytes = 0;
  for (const Entry& entry : *entries) bytes += entry.bytes;
  for (; entries->size() > most_xla_plans || (entries->size() > 1 && bytes > most_xla_bytes);
       entries->pop_back())
    bytes -= entries->back().bytes;
  return plan;
}

template <class T>
View<T> view_of_buffer(const xla::Buffer& buffer) {
  return {static_cast<T*>(buffer.data), Shape(std::span(buffer.shape, buffer.rank))};
}

template <class Real>
void run_for_xla(const XlaProblem& problem, const xla::Buffer& signal, const xla::Buffer& spectrum,
                 bool inverse) {
  const fft::Plan<Real> plan = xla_plan_for<Real>(problem);
  const auto run = [&]<class Signal, class Spectrum>(Signal, Spectrum) {
    const View<Signal> one = view_of_buffer<Signal>(signal);
    const View<Spectrum> other = view_of_buffer<Spectrum>(spectrum);
    inverse ? plan.inverse(other, one) : plan.forward(one, other);
  };
  const std::complex<Real> complex;
  if (problem.kind == fft::Kind::complex) return run(complex, complex);
  problem.kind == fft::Kind::real ? run(Real{}, complex) : run(Real{}, Real{});
}

/// The attributes are axes, inverse, kind, norm and threads.
void serve_xla(const xla::Call& call) {
  if (call.arguments.count != 1 || call.results.count != 1 || call.attributes.count != 5)
    throw Error(ErrorCode::invalid_argument, "this call is not from this version of argand.jax");
  const void* const* attributes = call.attributes.items;
  const auto number = [&](int place) {
    return *static_cast<const std::int64_t*>(static_cast<const xla::Scalar*>(attributes[place])->value);
  };
  const auto text = [&](int place) {
    const auto* letters = static_cast<const xla::Text*>(attributes[place]);
    return std::string_view(letters->data, letters->size);
  };
  const auto* axes = static_cast<const xla::Numbers*>(attributes[0]);
  const bool inverse = number(1) != 0;
  const xla::Buffer& signal = *(inverse ? call.results : call.arguments).items[0];
  const xla::Buffer& spectrum = *(inverse ? call.arguments : call.results).items[0];
  const XlaProblem problem{Shape(std::span(signal.shape, signal.rank)),
                           Axes(std::span(static_cast<const std::int64_t*>(axes->data), axes->count)),
                           kind_named(text(2)), norm_named(text(3)), number(4)};
  if (signal.type == xla::f32 || signal.type == xla::c64)
    return run_for_xla<float>(problem, signal, spectrum, inverse);
  run_for_xla<double>(problem, signal, spectrum, inverse);
}

xla::Failure* handle_xla(const xla::Call* call) noexcept {
  xla::Extension* extension = call->head.extension;
  if (extension != nullptr && extension->type == xla::Extension::metadata) {
    xla::Metadata& answer = *reinterpret_cast<xla::MetadataRequest*>(extension)->answer;
    answer.version = {{sizeof(xla::Version), nullptr}, 0, 1};
    answer.traits = 0;
    return nullptr;
  }
  try {
    serve_xla(*call);
    return nullptr;
  } catch (const std::exception& error) {
    xla::FailureArguments failure{{offsetof(xla::FailureArguments, code) + sizeof(int), nullptr},
                                  error.what(),
                                  xla::FailureArguments::invalid_argument};
    return call->api->make_failure(&failure);
  }
}

}  // namespace

void bind_xla(nb::module_& module) {
  module.def("xla_handler", [] { return nb::capsule(reinterpret_cast<void*>(&handle_xla)); });
}

}  // namespace argand::python
