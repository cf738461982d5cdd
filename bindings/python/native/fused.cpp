// Fused plans and convolutions. The package checks the types of their arrays, and passes only row-major ones.
#include "argand/fused.hpp"

#include <mutex>
#include <variant>

#include "transforms.hpp"

namespace argand::python {
namespace {

using argand::detail::ElementType;

ElementType element_named(std::string_view name, bool is_complex) {
  const int number =
      named<int>(name, "type of number", {"float32", "float64", "float16", "bfloat16", "int16", "uint8"});
  return static_cast<ElementType>(number + (is_complex ? argand::detail::number_types : 0));
}

fft::Factor factor_of(const Input& values) {
  if (!values.is_valid()) return {};
  return with_type_of(values, [&]<class T>(T) { return fft::Factor(view_of<const T>(values)); });
}

class FusedPlan {
 public:
  FusedPlan(const Device& device, const fft::FusedOptions& options, std::string_view input,
            bool reads_complex, std::string_view output, bool writes_complex)
      : device_(device),
        input_(element_named(input, reads_complex)),
        output_(element_named(output, writes_complex)),
        plan_(device, options, input_, output_) {}

  void run(const Input& input, const Output& output) const {
    plan_.run(
        {.data = input.data(), .count = static_cast<std::size_t>(element_count(plan_.input_shape()))},
        {.data = output.data(), .count = static_cast<std::size_t>(element_count(plan_.output_shape()))});
  }

  bool run_on_stream(std::uintptr_t stream, const Output& scratch, const Input& input,
                     const Output& output) const {
    const Device queue = on_stream(device_, stream, scratch);
    const argand::detail::Storage from =
        argand::detail::borrow_cuda(queue, const_cast<void*>(input.data()), input_, plan_.input_shape());
    const argand::detail::Storage to =
        argand::detail::borrow_cuda(queue, output.data(), output_, plan_.output_shape());
    plan_.run({.storage = &from}, {.storage = &to});
    return argand::detail::is_capturing(queue);
  }

  [[nodiscard]] const fft::detail::AnyFusedPlan& plan() const { return plan_; }

 private:
  Device device_;
  ElementType input_;
  ElementType output_;
  fft::detail::AnyFusedPlan plan_;
};

class Convolution {
  using Any = std::variant<fft::Convolution<float>, fft::Convolution<double>,
                           fft::Convolution<std::complex<float>>, fft::Convolution<std::complex<double>>>;

 public:
  /// `stream` is that of a CUDA kernel.
  Convolution(const Device& device, const Input& kernel, std::uintptr_t stream, const Integers& shape,
              const Integers& axes, std::string_view mode, bool correlate)
      : device_(device), convolution_(with_type_of(kernel, [&]<class T>(T) -> Any {
          const fft::ConvolutionOptions options{
              Shape(shape), Axes(axes), named<fft::Mode>(mode, "mode", {"full", "same", "valid", "circular"}),
              correlate};
          if (is_on_host(kernel)) return fft::Convolution<T>(device, view_of<const T>(kernel), options);
          return fft::Convolution<T>(device, borrowed<T>(on_stream(device, stream, {}), kernel), options);
        })) {}

  void set_kernel(const Input& kernel) { replace(device_, kernel); }
  bool set_kernel_on_stream(std::uintptr_t stream, const Output& scratch, const Input& kernel) {
    const Device queue = on_stream(device_, stream, scratch);
    replace(queue, kernel);
    return argand::detail::is_capturing(queue);
  }

  void run(const Input& signal, const Output& result) const { apply(device_, signal, result); }
  bool run_on_stream(std::uintptr_t stream, const Output& scratch, const Input& signal,
                     const Output& result) const {
    const Device queue = on_stream(device_, stream, scratch);
    apply(queue, signal, result);
    return argand::detail::is_capturing(queue);
  }

  /// A copy keeps its kernel, whatever other threads do.
  [[nodiscard]] Any current() const {
    const std::scoped_lock lock(turn_);
    return convolution_;
  }

 private:
  void replace(const Device& queue, const Input& kernel) {
    const std::scoped_lock lock(turn_);
    std::visit(
        [&]<class T>(fft::Convolution<T>& convolution) {
          if (is_on_host(kernel)) return convolution.set_kernel(view_of<const T>(kernel));
          convolution.set_kernel(borrowed<T>(queue, kernel));
        },
        convolution_);
  }

  void apply(const Device& queue, const Input& signal, const Output& result) const {
    std::visit(
        [&]<class T>(const fft::Convolution<T>& convolution) {
          with_operands<T, T>(queue, signal, result,
                              [&](const auto& from, auto&& to) { convolution.apply(from, to); });
        },
        current());
  }

  Device device_;
  mutable std::mutex turn_;
  Any convolution_;
};

void make_options(fft::FusedOptions* options, const Integers& shape, const Integers& axes,
                  std::string_view kind, std::string_view norm, bool inverse, const fft::Before& before,
                  const fft::After& after) {
  new (options) fft::FusedOptions{
      {Shape(shape), Axes(axes), kind_named(kind), norm_named(norm)}, inverse, before, after};
}

void make_before(fft::Before* before, const Integers& shape, const Integers& strides, const Integers& frames,
                 const Input& factor) {
  new (before) fft::Before{Shape(shape), Strides(strides), Shape(frames), factor_of(factor)};
}

void make_after(fft::After* after, bool shift, const Integers& first, const Integers& shape,
                const Input& factor, std::string_view measure) {
  new (after)
      fft::After{shift, Shape(first), Shape(shape), factor_of(factor),
                 named<fft::Measure>(measure, "measure", {"value", "power", "magnitude", "decibels"})};
}

}  // namespace

void bind_fused(nb::module_& module) {
  const nb::arg plain;
  nb::class_<fft::Before>(module, "Before")
      .def("__init__", make_before, plain, plain, plain, nb::arg().none());
  nb::class_<fft::After>(module, "After")
      .def("__init__", make_after, plain, plain, plain, nb::arg().none(), plain);
  nb::class_<fft::FusedOptions>(module, "FusedOptions").def("__init__", make_options);
  nb::class_<FusedPlan>(module, "FusedPlan")
      .def(
          nb::init<const Device&, const fft::FusedOptions&, std::string_view, bool, std::string_view, bool>(),
          WithoutGil())
      .def("run", &FusedPlan::run, WithoutGil())
      .def("run_on_stream", &FusedPlan::run_on_stream, plain, nb::arg().none(), plain, plain, WithoutGil())
      .def("scratch_bytes", [](const FusedPlan& self) { return self.plan().scratch_bytes(); })
      .def("input_shape", [](const FusedPlan& self) { return to_integers(self.plan().input_shape()); })
      .def("output_shape", [](const FusedPlan& self) { return to_integers(self.plan().output_shape()); })
      .def("describe", [](const FusedPlan& self) { return self.plan().describe(); });

  const auto ask = [](auto question) {
    return [=](const Convolution& self) { return std::visit(question, self.current()); };
  };
  nb::class_<Convolution>(module, "Convolution")
      .def(nb::init<const Device&, const Input&, std::uintptr_t, const Integers&, const Integers&,
                    std::string_view, bool>(),
           WithoutGil())
      .def("set_kernel", &Convolution::set_kernel, WithoutGil())
      .def("set_kernel_on_stream", &Convolution::set_kernel_on_stream, plain, nb::arg().none(), plain,
           WithoutGil())
      .def("run", &Convolution::run, WithoutGil())
      .def("run_on_stream", &Convolution::run_on_stream, plain, nb::arg().none(), plain, plain, WithoutGil())
      .def("scratch_bytes", ask([](const auto& one) { return one.scratch_bytes(); }), WithoutGil())
      .def("result_shape", ask([](const auto& one) { return to_integers(one.result_shape()); }), WithoutGil())
      .def("describe", ask([](const auto& one) { return one.describe(); }), WithoutGil());
}

}  // namespace argand::python
