// Proves what may be called in an audio callback. Each call runs in a child process that the kernel kills at
// its first system call, and that exits at its first allocation, release or lock.
#include <dlfcn.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdlib>
#include <mutex>

#include "argand/fused.hpp"
#include "argand/realtime.hpp"

namespace {

enum Verdict { clean = 0, allocated = 3, locked = 4, unguarded = 5 };

bool is_guarded = false;

void forbid(Verdict verdict) {
  if (is_guarded) _exit(verdict);
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming,
// readability-inconsistent-declaration-parameter-name): glibc's names.
extern "C" {
void* __libc_malloc(std::size_t);
void* __libc_calloc(std::size_t, std::size_t);
void* __libc_realloc(void*, std::size_t);
void* __libc_memalign(std::size_t, std::size_t);
void __libc_free(void*);

void* malloc(std::size_t bytes) { return forbid(allocated), __libc_malloc(bytes); }
void* calloc(std::size_t count, std::size_t bytes) { return forbid(allocated), __libc_calloc(count, bytes); }
void* realloc(void* old, std::size_t bytes) { return forbid(allocated), __libc_realloc(old, bytes); }
void* aligned_alloc(std::size_t alignment, std::size_t bytes) {
  return forbid(allocated), __libc_memalign(alignment, bytes);
}
int posix_memalign(void** memory, std::size_t alignment, std::size_t bytes) {
  *memory = aligned_alloc(alignment, bytes);
  return *memory == nullptr ? ENOMEM : 0;
}
void free(void* memory) { forbid(allocated), __libc_free(memory); }

int pthread_mutex_lock(pthread_mutex_t* mutex) {
  forbid(locked);
  return reinterpret_cast<int (*)(pthread_mutex_t*)>(dlsym(RTLD_NEXT, "pthread_mutex_lock"))(mutex);
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming,
// readability-inconsistent-declaration-parameter-name)

namespace argand::signal {
namespace {

[[noreturn]] void as_a_callback(const std::function<void()>& work) {
  sock_filter only_exit[]{BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
                          BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_exit_group, 0, 1),
                          BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
                          BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS)};
  const sock_fprog program{std::size(only_exit), only_exit};
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
      prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) != 0)
    _exit(unguarded);
  is_guarded = true;
  work();
  _exit(clean);
}

class Callback : public testing::Test {
 protected:
  void SetUp() override {
    if (prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, nullptr) != 0 && errno != EFAULT)
      GTEST_SKIP() << "this kernel has no seccomp filters";
  }
};

#define EXPECT_SAFE(...) EXPECT_EXIT(as_a_callback([&] { __VA_ARGS__; }), testing::ExitedWithCode(clean), "")

TEST_F(Callback, TheGuardSeesEachOffence) {
  std::vector<float> kept;
  std::mutex mutex;
  EXPECT_EXIT(as_a_callback([&] { kept.resize(10); }), testing::ExitedWithCode(allocated), "");
  EXPECT_EXIT(as_a_callback([&] { mutex.lock(); }), testing::ExitedWithCode(locked), "");
  EXPECT_EXIT(as_a_callback([] { getppid(); }), testing::KilledBySignal(SIGSYS), "");
}

TEST_F(Callback, AConvolverIsSafeFromItsFirstCallAndThroughAChangeOfResponse) {
  const std::vector<float> response(144'000, 0.001F);
  Convolver<float> convolver(View(response, {144'000}), {.channels = 2});
  convolver.set_response(View(response, {72'000, 2}));
  std::vector<float> block(2000, 1);
  float* channels[]{block.data(), &block[1000]};
  EXPECT_SAFE(for (std::int64_t frames = 0; frames < 300; ++frames) {
    convolver.process(View(block.data(), {frames, 2}), View(block.data(), {frames, 2}));
    convolver.process(channels, channels, frames);
  } convolver.reset());
}

TEST_F(Callback, TheStreamingTransformsAreSafeFromTheirFirstCall) {
  for (const std::int64_t length : {256, 1009, 48'000}) {
    StreamingStft<double> forward({.length = length});
    StreamingIstft<double> back({.length = length});
    std::vector<double> block(3 * length);
    std::vector<std::complex<double>> spectra(6 * (length / 2 + 1));
    EXPECT_SAFE(const View<std::complex<double>> rows(spectra, {6, length / 2 + 1});
                forward.process(View(block, {3 * length}), rows);
                back.process(rows, View(block, {3 * length})));
  }
}

TEST_F(Callback, APlanOnOneThreadIsSafeOnceItHasRun) {
  const Device cpu = Device::open("cpu", {.threads = 1});
  for (const Shape& shape : {Shape{64}, Shape{1009}, Shape{48'000}, Shape{1 << 20}, Shape{60, 100}}) {
    const fft::Plan<float> complex(cpu, {.shape = shape});
    const fft::Plan<float> real(cpu, {.shape = shape, .kind = fft::Kind::real});
    const fft::Plan<float> cosine(cpu, {.shape = shape, .kind = fft::Kind::dct2});
    const fft::FusedPlan<float, float> power(
        cpu, {.transform = {.shape = shape}, .after = {.measure = fft::Measure::power}});
    std::vector<float> signal(element_count(shape));
    std::vector<float> result(signal.size());
    std::vector<std::complex<float>> values(signal.size());
    const View<std::complex<float>> half(values.data(), real.spectrum_shape());
    const fft::Convolution<float> convolution(cpu, View(signal, shape),
                                              {.shape = shape, .mode = fft::Mode::same});
    const auto run_all = [&] {
      complex.forward(values, values);
      real.forward(signal, half);
      real.inverse(half, signal);
      cosine.forward(signal, result);
      power.run(signal, result);
      convolution.apply(signal, result);
    };
    run_all();
    EXPECT_SAFE(run_all());
  }
}

}  // namespace
}  // namespace argand::signal
