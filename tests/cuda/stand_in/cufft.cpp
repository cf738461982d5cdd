// A stand-in for cuFFT, on FFTW and the stand-in driver, so that the benchmark beside cuFFT can be tested.
#include <map>

#include "machine.hpp"
#include "support/reference_plan.hpp"

namespace stand_in {

extern "C" {
Result cuMemcpyHtoDAsync_v2(Address target, const void* source, std::size_t bytes, Stream* stream);
Result cuMemcpyDtoHAsync_v2(void* target, Address source, std::size_t bytes, Stream* stream);
Result cuStreamSynchronize(Stream* stream);
}

namespace {

enum Status { done = 0, invalid_plan = 1, failed = 6 };
enum Type { c2c = 0x29, r2c = 0x2a, z2z = 0x69 };

struct Plan {
  argand::fft::PlanOptions options;
  Type type;
};

std::map<int, Plan> plans;

template <class In, class Out>
Status execute(int handle, Type type, Address input, Address output, int sign) {
  if (!plans.contains(handle) || plans[handle].type != type) return invalid_plan;
  argand::fft::PlanOptions options = plans[handle].options;
  options.norm = sign > 0 ? argand::fft::Norm::forward : argand::fft::Norm::backward;  // cuFFT never scales.
  std::vector<In> given(element_count(options.shape));
  if (cuMemcpyDtoHAsync_v2(given.data(), input, given.size() * sizeof(In), nullptr) != success) return failed;
  cuStreamSynchronize(nullptr);
  const auto exact = argand::test::reference_transform(argand::test::widen(given), options, sign > 0);
  const std::vector<Out> result(exact.begin(), exact.end());
  if (cuMemcpyHtoDAsync_v2(output, result.data(), result.size() * sizeof(Out), nullptr) != success)
    return failed;
  return cuStreamSynchronize(nullptr) == success ? done : failed;
}

}  // namespace

extern "C" {

/// Only for the basic layout, which null `embed` pointers choose.
Status cufftPlanMany(int* handle, int rank, const int* lengths, const int* input_embed, int /*stride*/,
                     int /*distance*/, const int* output_embed, int /*stride*/, int /*distance*/, Type type,
                     int batch) {
  if (input_embed != nullptr || output_embed != nullptr || rank < 1 || rank > 3) return invalid_plan;
  Plan plan{{.shape = {batch}, .kind = type == r2c ? argand::fft::Kind::real : argand::fft::Kind::complex},
            type};
  for (int axis = 1; axis <= rank; ++axis) {
    plan.options.shape.push_back(lengths[axis - 1]);
    plan.options.axes.push_back(axis);
  }
  *handle = plans.empty() ? 1 : plans.rbegin()->first + 1;
  plans.emplace(*handle, plan);
  return done;
}

Status cufftDestroy(int handle) { return plans.erase(handle) == 1 ? done : invalid_plan; }

Status cufftExecC2C(int handle, Address input, Address output, int sign) {
  return execute<std::complex<float>, std::complex<float>>(handle, c2c, input, output, sign);
}

Status cufftExecZ2Z(int handle, Address input, Address output, int sign) {
  return execute<std::complex<double>, std::complex<double>>(handle, z2z, input, output, sign);
}

Status cufftExecR2C(int handle, Address input, Address output) {
  return execute<float, std::complex<float>>(handle, r2c, input, output, -1);
}

}  // extern "C"
}  // namespace stand_in
