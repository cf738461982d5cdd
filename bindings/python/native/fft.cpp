#include "argand/fft.hpp"

#include <atomic>
#include <variant>

#include "argand/detail/held_bytes.hpp"
#include "transforms.hpp"
#include "zip.hpp"

namespace argand::python {
namespace {

using bindings::slice;

/// A plan of either precision, for host arrays or for CUDA arrays on any stream.
class Plan {
 public:
  Plan(const Device& device, const Integers& shape, const Integers& axes, std::string_view kind,
       std::string_view norm, std::string_view type, std::string_view effort)
      : device_(device),
        kind_(kind_named(kind)),
        plan_(make(device,
                   {Shape(shape), Axes(axes), kind_, norm_named(norm),
                    named<fft::Effort>(effort, "effort", {"estimate", "measure"})},
                   type == "d" || type == "D")) {
    held_bytes_ += argand::detail::bytes_held_by_thread();
  }

  /// Of its tables, and of the scratch memory that its calls have needed so far.
  [[nodiscard]] std::int64_t held_bytes() const { return held_bytes_; }

  void run(const Input& input, const Output& output, bool inverse) const {
    const std::int64_t before = argand::detail::bytes_held_by_thread();
    run_on(device_, input, output, inverse);
    if (const std::int64_t kept = argand::detail::bytes_held_by_thread() - before; kept != 0)
      held_bytes_ += kept;
  }

  /// CUDA arrays, on that stream and with that scratch. Returns whether the call went into a graph.
  bool run_on_stream(std::uintptr_t stream, const Output& scratch, const Input& input, const Output& output,
                     bool inverse) const {
    const Device queue = on_stream(device_, stream, scratch);
    run_on(queue, input, output, inverse);
    return detail::is_capturing(queue);
  }

  [[nodiscard]] std::size_t scratch_bytes() const {
    return std::visit([](const auto& plan) { return plan.scratch_bytes(); }, plan_);
  }

  [[nodiscard]] Integers spectrum_shape() const {
    return std::visit([](const auto& plan) { return to_integers(plan.spectrum_shape()); }, plan_);
  }

  [[nodiscard]] std::string describe() const {
    return std::visit([](const auto& plan) { return plan.describe(); }, plan_);
  }

 private:
  using Either = std::variant<fft::Plan<float>, fft::Plan<double>>;

  static Either make(const Device& device, const fft::PlanOptions& options, bool is_double) {
    if (is_double) return fft::Plan<double>(device, options);
    return fft::Plan<float>(device, options);
  }

  void run_on(const Device& queue, const Input& input, const Output& output, bool inverse) const {
    std::visit(
        [&]<class Real>(const fft::Plan<Real>& plan) {
          using Complex = std::complex<Real>;
          if (kind_ == fft::Kind::complex)
            return run_as<Complex, Complex>(plan, queue, input, output, inverse);
          if (kind_ == fft::Kind::real) return run_as<Real, Complex>(plan, queue, input, output, inverse);
          run_as<Real, Real>(plan, queue, input, output, inverse);
        },
        plan_);
  }

  template <class Signal, class Spectrum, class Real>
  static void run_as(const fft::Plan<Real>& plan, const Device& queue, const Input& input,
                     const Output& output, bool inverse) {
    if (inverse) {
      with_operands<Spectrum, Signal>(queue, input, output,
                                      [&](const auto& from, auto&& to) { plan.inverse(from, to); });
    } else {
      with_operands<Signal, Spectrum>(queue, input, output,
                                      [&](const auto& from, auto&& to) { plan.forward(from, to); });
    }
  }

  /// It comes first, so that it sees the plan being made.
  mutable std::atomic<std::int64_t> held_bytes_ = -argand::detail::bytes_held_by_thread();
  Device device_;
  fft::Kind kind_;
  Either plan_;
};

/// Sets `target[-k]` to the conjugate of `source[k]`, where k runs over `axes` and -0 is 0.
template <class Complex>
void mirror(const View<Complex>& source, const View<Complex>& target, std::span<const std::int64_t> axes) {
  if (axes.empty())
    return bindings::zip(source, target, [](const Complex& from, Complex& to) { to = std::conj(from); });
  const auto axis = static_cast<std::size_t>(axes.front());
  const std::int64_t last = source.shape()[axis] - 1;
  mirror(slice(source, axis, 0, 1), slice(target, axis, 0, 1), axes.subspan(1));
  mirror(slice(source, axis, 1, last), slice(target, axis, last, last, -1), axes.subspan(1));
}

/// Fills in the bins that a real transform leaves out.
template <class Complex>
void complete_spectrum(const Output& array, std::span<const std::int64_t> axes) {
  const View<Complex> spectrum = view_of<Complex>(array);
  const auto axis = static_cast<std::size_t>(axes.back());
  const std::int64_t last = spectrum.shape()[axis] - 1;
  mirror(slice(spectrum, axis, 1, last / 2), slice(spectrum, axis, last, last / 2, -1),
         axes.first(axes.size() - 1));
}

}  // namespace

void bind_fft(nb::module_& module) {
  nb::class_<Plan>(module, "Plan")
      .def(nb::init<const Device&, const Integers&, const Integers&, std::string_view, std::string_view,
                    std::string_view, std::string_view>(),
           nb::arg("device"), nb::arg("shape"), nb::arg("axes"), nb::arg("kind"), nb::arg("norm"),
           nb::arg("type"), nb::arg("effort") = "estimate", WithoutGil())
      .def("run", &Plan::run, WithoutGil())
      .def("run_on_stream", &Plan::run_on_stream, nb::arg(), nb::arg().none(), nb::arg(), nb::arg(),
           nb::arg(), WithoutGil())
      .def("scratch_bytes", &Plan::scratch_bytes, WithoutGil())
      .def("held_bytes", &Plan::held_bytes)
      .def("spectrum_shape", &Plan::spectrum_shape)
      .def("describe", &Plan::describe);

  module.def(
      "complete_spectrum",
      [](const Output& array, const Integers& axes) {
        holds<std::complex<float>>(array) ? complete_spectrum<std::complex<float>>(array, axes)
                                          : complete_spectrum<std::complex<double>>(array, axes);
      },
      WithoutGil());
  module.def("profile_warning", fft::profile_warning);
  module.def("next_fast_size", [](std::int64_t length, std::string_view kind) {
    return fft::next_fast_size(length, kind_named(kind));
  });
}

}  // namespace argand::python
