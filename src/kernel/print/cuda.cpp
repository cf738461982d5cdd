#include "kernel/print/cuda.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "kernel/print/c_family.hpp"

namespace argand::kernel {
namespace {

/// From this length on, indices take 64 bits. It leaves room for kernels to compute small multiples of an
/// index.
constexpr Index long_array = Index{1} << 29;

constexpr std::string_view cuda_helpers = R"(struct alignas(16) Shared { unsigned char bytes[16]; };
extern __shared__ Shared shared_memory[];

static __device__ inline Whole least(Whole a, Whole b) { return a < b ? a : b; }
static __device__ inline Whole greatest(Whole a, Whole b) { return a < b ? b : a; }
static __device__ inline Whole magnitude(Whole a) { return a < 0 ? -a : a; }
)";

class Cuda final : public CFamily {
 public:
  explicit Cuda(bool is_wide) : is_wide_(is_wide) {}

  [[nodiscard]] std::string_view type(Type type) const override {
    switch (type) {
      case Type::boolean:
        return "bool";
      case Type::integer:
        return is_wide_ ? "long long" : "int";
      case Type::real:
        return "float";
      case Type::pair:
        return "Pair";
      case Type::real64:
        return "double";
      case Type::pair64:
        return "Pair64";
      case Type::none:
        break;
    }
    return "void";
  }

  /// As a parameter, an integer always takes 32 bits.
  [[nodiscard]] std::string_view parameter_type(Type of) const {
    return of == Type::integer ? "int" : type(of);
  }

  [[nodiscard]] const Spellings& spellings(const StorageType& storage) const override { return storage.cuda; }

  [[nodiscard]] std::string integer(Index value) const override {
    return fmt::format("{}{}", value, is_wide_ ? "LL" : "");
  }
  [[nodiscard]] std::string real(double value, Type of) const override {
    return of == Type::real64 ? digits(value) : digits(static_cast<float>(value)) + 'f';
  }
  [[nodiscard]] std::string pair(Type of, std::string_view real, std::string_view imag) const override {
    return fmt::format("{}{{{}, {}}}", type(of), real, imag);
  }
  [[nodiscard]] std::string convert(Type to, std::string_view value) const override {
    return fmt::format("({}){}", type(to), value);
  }

  [[nodiscard]] std::string quotient(std::string_view dividend, Index divisor) const override {
    if (!is_power_of_two(divisor)) return unsigned_division(dividend, '/', divisor);
    return fmt::format("{} >> {}", dividend, std::countr_zero(static_cast<std::uint64_t>(divisor)));
  }
  [[nodiscard]] std::string remainder(std::string_view dividend, Index divisor) const override {
    if (!is_power_of_two(divisor)) return unsigned_division(dividend, '%', divisor);
    return fmt::format("{} & {}", dividend, integer(divisor - 1));
  }

  [[nodiscard]] Library library(Type of_operands) const override {
    switch (of_operands) {
      case Type::real:
        return {"fminf", "fmaxf", "fabsf", "floorf", "sqrtf", "log2f"};
      case Type::real64:
        return {"fmin", "fmax", "fabs", "floor", "sqrt", "log2"};
      case Type::integer:
      case Type::boolean:
        return {"least", "greatest", "magnitude", {}, {}, {}};
      case Type::none:
      case Type::pair:
      case Type::pair64:
        break;
    }
    return {};
  }

  [[nodiscard]] std::string barrier() const override { return "__syncthreads();"; }

 private:
  /// It spares the correction for negative dividends.
  [[nodiscard]] std::string unsigned_division(std::string_view dividend, char sign, Index divisor) const {
    return fmt::format("({0})((unsigned {0}){1} {2} {3}u)", type(Type::integer), dividend, sign, divisor);
  }

  bool is_wide_;
};

std::string cuda_arguments(const Kernel& kernel, const Cuda& cuda) {
  std::vector<std::pair<std::string, std::string_view>> list;
  for (const bool is_input : {true, false}) {
    int number = 0;
    for (const Binding& array : is_input ? kernel.inputs : kernel.outputs) {
      list.emplace_back(
          fmt::format("{}{}* {}{}{}", is_input ? "const " : "", cuda.spelling(array).declared,
                      array.is_table ? "__restrict__ " : "", is_input ? "input" : "output", number++),
          array.name);
    }
  }
  int number = 0;
  for (const Parameter& parameter : kernel.parameters) {
    list.emplace_back(fmt::format("{} parameter{}", cuda.parameter_type(parameter.type), number++),
                      parameter.name);
  }
  std::string text;
  for (const auto& entry : list) {
    text +=
        fmt::format("    {}{}  {}", entry.first, &entry == &list.back() ? "" : ",", comment(entry.second));
  }
  return text;
}

}  // namespace

std::string print_cuda(const Kernel& kernel, const CudaOptions& options) {
  const auto is_long = [](const Binding& array) { return array.size >= long_array; };
  const Cuda cuda(std::ranges::any_of(kernel.inputs, is_long) ||
                  std::ranges::any_of(kernel.outputs, is_long) ||
                  kernel.groups.count * kernel.groups.threads >= long_array);
  const int parts = options.aligned_pairs ? 2 : 1;
  std::string text = fmt::format(
      "{0}using Whole = {1};\n"
      "struct alignas({2}) Pair {{ float x, y; }};\n"
      "struct alignas({3}) Pair64 {{ double x, y; }};\n"
      "{4}{9}\n"
      "extern \"C\" __global__ void __launch_bounds__({5}, {6}) {7}(\n{8}) {{\n"
      "  const {1} thread = threadIdx.x;\n"
      "  const {1} group = blockIdx.x;\n",
      comment(kernel.name), cuda.type(Type::integer), 4 * parts, 8 * parts, cuda_helpers,
      kernel.groups.threads, kernel.groups.resident, cuda_entry_point, cuda_arguments(kernel, cuda),
      cuda.storage_definitions(kernel));
  if (kernel.shared.size > 0) {
    text += fmt::format("  {0}* const tile = reinterpret_cast<{0}*>(shared_memory);\n",
                        cuda.spelling(kernel.shared).declared);
  }
  return text + print_statements(kernel, cuda) + "}\n";
}

}  // namespace argand::kernel
