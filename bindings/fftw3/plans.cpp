// FFTW's functions that use a plan, and its allocator.
#include "functions.hpp"
#include "real_fftw.hpp"

namespace {

using namespace argand::fftw3;
using Real = ARGAND_REAL;

constexpr std::size_t alignment = 64;

/// The interface has no way to report a failure here, and a wrong result would be worse than none.
void execute(const Plan* plan, const Arrays& arrays) noexcept {
  try {
    plan->transform->execute(arrays);
    if (is_logging) {
      const std::string text = plan->transform->describe();
      std::fprintf(stderr, "argand: executed %s\n", text.substr(0, text.find('\n')).c_str());
    }
  } catch (const std::exception& error) {
    std::fprintf(stderr, "argand: an FFTW plan could not be executed: %s\n", error.what());
    std::abort();
  }
}

template <class Function>
Function* required(Function* real) {
  if (real != nullptr) return real;
  std::fputs(
      "argand: it was given a plan that it did not make, and FFTW's own library is not there to take it\n",
      stderr);
  std::abort();
}

void* allocate(std::size_t count, std::size_t element_bytes) {
  if (count > (PTRDIFF_MAX - alignment) / element_bytes) return nullptr;
  return ::operator new (count* element_bytes, std::align_val_t{alignment}, std::nothrow);
}

}  // namespace

/// FFTW's MPI library makes its plans without the functions that argand replaces.
#define PASS_ON_IF_FOREIGN(name, ...)                                 \
  if (plan != nullptr && plan->mark != Plan::own_mark) [[unlikely]] { \
    static const auto real = required(REAL_FFTW("", name));           \
    return real(__VA_ARGS__);                                         \
  }

extern "C" {

// No longer than FFTW's own, since a program that was linked with FFTW may hold a copy of that size.
extern const char FFTW(version)[] = "fftw-3.3.10-argand";
extern const char FFTW(cc)[] = "";
extern const char FFTW(codelet_optim)[] = "";

void FFTW(execute)(const Plan* plan) {
  PASS_ON_IF_FOREIGN(execute, plan)
  execute(plan, plan->arrays);
}
void FFTW(execute_dft)(const Plan* plan, Real* in, Real* out) {
  PASS_ON_IF_FOREIGN(execute_dft, plan, in, out)
  execute(plan, {in, out, in + 1, out + 1});
}
void FFTW(execute_dft_r2c)(const Plan* plan, Real* in, Real* out) {
  PASS_ON_IF_FOREIGN(execute_dft_r2c, plan, in, out)
  execute(plan, {in, out, nullptr, out + 1});
}
void FFTW(execute_dft_c2r)(const Plan* plan, Real* in, Real* out) {
  PASS_ON_IF_FOREIGN(execute_dft_c2r, plan, in, out)
  execute(plan, {in, out, in + 1});
}
void FFTW(execute_r2r)(const Plan* plan, Real* in, Real* out) {
  PASS_ON_IF_FOREIGN(execute_r2r, plan, in, out)
  execute(plan, {in, out});
}
void FFTW(execute_split_dft)(const Plan* plan, Real* in, Real* in_imaginary, Real* out, Real* out_imaginary) {
  PASS_ON_IF_FOREIGN(execute_split_dft, plan, in, in_imaginary, out, out_imaginary)
  execute(plan, {in, out, in_imaginary, out_imaginary});
}
void FFTW(execute_split_dft_r2c)(const Plan* plan, Real* in, Real* out, Real* out_imaginary) {
  PASS_ON_IF_FOREIGN(execute_split_dft_r2c, plan, in, out, out_imaginary)
  execute(plan, {in, out, nullptr, out_imaginary});
}
void FFTW(execute_split_dft_c2r)(const Plan* plan, Real* in, Real* in_imaginary, Real* out) {
  PASS_ON_IF_FOREIGN(execute_split_dft_c2r, plan, in, in_imaginary, out)
  execute(plan, {in, out, in_imaginary});
}

Plan* FFTW(copy_plan)(const Plan* plan) {
  PASS_ON_IF_FOREIGN(copy_plan, plan)
  return plan != nullptr ? new (std::nothrow) Plan(*plan) : nullptr;
}
void FFTW(destroy_plan)(Plan* plan) {
  PASS_ON_IF_FOREIGN(destroy_plan, plan)
  delete plan;
}

char* FFTW(sprint_plan)(const Plan* plan) {
  PASS_ON_IF_FOREIGN(sprint_plan, plan)
  return or_nothing([&] { return c_string("(argand " + plan->transform->describe() + ")"); });
}
void FFTW(fprint_plan)(const Plan* plan, std::FILE* file) {
  char* text = FFTW(sprint_plan)(plan);
  if (text != nullptr) std::fputs(text, file);
  std::free(text);
}
void FFTW(print_plan)(const Plan* plan) { FFTW(fprint_plan)(plan, stdout); }

void FFTW(flops)(const Plan* plan, double* additions, double* multiplications, double* fused) {
  PASS_ON_IF_FOREIGN(flops, plan, additions, multiplications, fused)
  *additions = 0.6 * plan->operations;  // The shares of a radix-2 transform.
  *multiplications = 0.4 * plan->operations;
  *fused = 0;
}
double FFTW(estimate_cost)(const Plan* plan) {
  PASS_ON_IF_FOREIGN(estimate_cost, plan)
  return plan->operations;
}
double FFTW(cost)(const Plan* plan) {
  PASS_ON_IF_FOREIGN(cost, plan)
  return 0;  // As for any plan that was not measured.
}

void* FFTW(malloc)(std::size_t bytes) { return allocate(bytes, 1); }
void* FFTW(alloc_real)(std::size_t count) { return allocate(count, sizeof(Real)); }
void* FFTW(alloc_complex)(std::size_t count) { return allocate(count, 2 * sizeof(Real)); }
void FFTW(free)(void* memory) { ::operator delete (memory, std::align_val_t{alignment}); }
int FFTW(alignment_of)(const Real* address) {
  return static_cast<int>(reinterpret_cast<std::uintptr_t>(address) % 16);
}
}
