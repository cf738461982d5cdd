#include "cli/export/test_vector.hpp"

#include "cli/fft/transform.hpp"
#include "io/values.hpp"

namespace argand::cli {
namespace {

using device::ElementType;

/// The relative L2 error that is allowed. A wrong runner or a GPU short of bits is far past it.
double tolerance_for(const exported::Job& job) {
  const ElementType output = device::number_of(job.transform.storing.type);
  if (output == ElementType::f16) return 1e-3;
  if (output == ElementType::bf16) return 8e-3;
  const double of_transform = job.transform.transform.precision == fft::Precision::f64 ? 4e-15 : 1e-6;
  // A logarithm magnifies the errors of small bins. A square doubles them, as does the way back of a
  // convolution.
  const fft::Measure measure = job.transform.storing.measure;
  return of_transform * (measure == fft::Measure::decibels                   ? 100
                         : job.convolution || measure == fft::Measure::power ? 2
                                                                             : 1);
}

/// Rounds the numbers to the type, and returns their bytes.
std::string stored(std::span<double> numbers, ElementType type) {
  const kernel::StorageType& storage = device::storage_of(type);
  std::vector<std::byte> bytes(round_up(std::ssize(numbers) * storage.bytes, 4));
  for (Index i = 0; i < std::ssize(numbers); ++i) {
    storage.write(&bytes[i * storage.bytes], numbers[i]);
    numbers[i] = storage.read(&bytes[i * storage.bytes]);
  }
  return exported::file_of<std::byte>(bytes);
}

io::Dataset noise_for(const fft::Loading& loading, ElementType output) {
  const bool is_complex = device::is_complex(loading.type);
  io::Dataset input = noise<double>(
      {{.shape = loading.input_shape, .kind = is_complex ? fft::Kind::complex : fft::Kind::real}});
  const ElementType number = device::number_of(loading.type);
  if (number != ElementType::i16 && number != ElementType::u8) return input;
  const double height = device::number_of(output) == ElementType::f16 ? 2 : 100;  // f16 soon overflows.
  for (double& value : input.span<double>()) value = height * (number == ElementType::u8 ? value + 1 : value);
  return input;
}

io::Dataset answer_to(const exported::Job& job, const io::Dataset& input) {
  const Device cpu = Device::open("cpu");
  const auto& convolution = job.convolution;
  io::Dataset output(convolution ? convolution->result_shape : job.transform.output_shape(),
                     io::number_of<double>,
                     device::is_complex(convolution ? convolution->type : job.transform.storing.type));
  if (convolution) {
    const io::Dataset taps =
        io::dataset_of(job.taps.data(), convolution->kernel_shape).converted<double>(input.is_complex());
    const auto convolve = [&]<class T>(T) {
      fft::Convolution<T>(cpu, View<const T>(taps.span<T>().data(), taps.shape()),
                          {convolution->shape, convolution->axes, convolution->mode, convolution->correlate})
          .apply(input.span<T>(), output.span<T>());
    };
    input.is_complex() ? convolve(std::complex<double>()) : convolve(0.0);
    return output;
  }
  fft::FusedProblem wide = job.transform;
  wide.transform.precision = fft::Precision::f64;
  wide.loading.type = device::with_parts(ElementType::f64, input.is_complex());
  wide.storing.type = device::with_parts(ElementType::f64, output.is_complex());
  const auto place_of = [](const io::Dataset& array) {
    return detail::Place{.data = array.span<double>().data(),
                         .count = static_cast<std::size_t>(element_count(array.shape()))};
  };
  fft::detail::AnyFusedPlan(cpu, wide).run(place_of(input), place_of(output));
  return output;
}

}  // namespace

Json add_test_vector(exported::Files& files, const exported::Job& job) {
  const fft::Loading& loading = job.transform.loading;
  const ElementType output_type = job.convolution ? loading.type : job.transform.storing.type;
  io::Dataset input = noise_for(loading, output_type);
  files["test-input.bin"] = stored(input.span<double>(), loading.type);
  files["test-output.bin"] = stored(answer_to(job, input).span<double>(), output_type);
  return std::move(Json()
                       .add("input", "test-input.bin")
                       .add("output", "test-output.bin")
                       .add("tolerance", tolerance_for(job)));
}

}  // namespace argand::cli
