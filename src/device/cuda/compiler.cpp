#include "device/cuda/compiler.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "device/cuda/search.hpp"

namespace argand::device::cuda {
namespace {

constexpr int oldest_major = 12;
constexpr int newest_major = 13;
/// From this version on, NVRTC would keep a second copy of every kernel in the driver's cache.
constexpr int first_with_own_cache = 12090;

/// Their code runs on no other GPU.
bool is_tegra(int target) { return std::ranges::count(std::array{53, 62, 72, 87, 101, 110}, target) > 0; }

std::string read(_nvrtcProgram* program, const Function<_nvrtcProgram*, std::size_t*>& get_size,
                 const Function<_nvrtcProgram*, char*>& get) {
  std::size_t size = 0;
  get_size(program, &size);
  std::string bytes(size, '\0');
  get(program, bytes.data());
  return bytes;
}

std::string one_line(std::string_view log) {
  std::string line(log.substr(0, 400));
  std::ranges::replace(line, '\n', ' ');
  return line;
}

}  // namespace

struct Compiler::Library {
  explicit Library(std::string name) : file(std::move(name)) {}

  std::string file;
  os::SharedLibrary code{file};
  Thrower thrower = [explain = reinterpret_cast<const char* (*)(Status)>(code.symbol("nvrtcGetErrorString"))](
                        const char* name, Status status) {
    fail(ErrorCode::device_failure, "NVRTC failed in {}: {}", name, explain(status));
  };

#define ARGAND_DECLARE(name, ...) Function<__VA_ARGS__> name = {code, "nvrtc" #name, thrower};
  ARGAND_NVRTC_FUNCTIONS(ARGAND_DECLARE)
#undef ARGAND_DECLARE
};

Compiler::Compiler(int capability, Version driver) {
  if (driver.major_part() < oldest_major) {
    fail(ErrorCode::device_unavailable, "the NVIDIA driver is for CUDA {}; update it to one for {} or later",
         driver.text(), oldest_major);
  }
  // A driver runs the machine code of its own major version and of older ones.
  const int best_major = std::min(driver.major_part(), newest_major);
  std::string reason;
  for (const std::string& file : nvrtc_candidates(best_major, oldest_major)) {
    try {
      load(file, capability, driver);
      return;
    } catch (const Error& error) {
      if (reason.empty() || library_) reason = error.what();  // One that loaded has more to say.
      library_.reset();
    }
  }
  // NVRTC 13 has dropped the GPUs before Turing.
  const bool needs_12 = best_major == 12 || capability < 75;
  fail(ErrorCode::device_unavailable,
       "there is no usable NVRTC: {}; install the CUDA toolkit, run 'pip install {}', or name the library in "
       "ARGAND_NVRTC",
       reason, needs_12 ? "nvidia-cuda-nvrtc-cu12" : "nvidia-cuda-nvrtc");
}

void Compiler::load(const std::string& file, int capability, Version driver) {
  library_ = std::make_shared<Library>(file);
  int major = 0;
  int minor = 0;
  library_->Version(&major, &minor);
  version_ = {1000 * major + 10 * minor};
  int count = 0;
  library_->GetNumSupportedArchs(&count);
  std::vector<int> targets(count);
  library_->GetSupportedArchs(targets.data());
  std::erase_if(targets,
                [&](int target) { return target > capability || (target < capability && is_tegra(target)); });
  if (targets.empty())
    fail(ErrorCode::device_unavailable, "NVRTC {} has dropped sm_{}", version_.text(), capability);

  // Machine code runs on later GPUs of its own generation, but from Blackwell on those differ enough to
  // deserve their own. They get PTX, which the driver compiles, and refuses if it comes from a later NVRTC.
  const int target = std::ranges::max(targets);
  makes_ptx_ = target / 10 != capability / 10 || (target != capability && capability >= 100);
  if (makes_ptx_ ? version_.number > driver.number : major > driver.major_part()) {
    fail(ErrorCode::device_unavailable, "NVRTC {} is too new for the driver, which is for CUDA {}",
         version_.text(), driver.text());
  }
  options_ = {fmt::format("--gpu-architecture={}_{}", makes_ptx_ ? "compute" : "sm", target), "--std=c++17"};
  if (!makes_ptx_) options_.emplace_back("--ptxas-options=--verbose");
  if (version_.number >= first_with_own_cache) options_.emplace_back("--no-cache");
  load_nvrtc_builtins(library_->code.file_with("nvrtcVersion"), version_.text());
}

std::string Compiler::identity() const {
  return fmt::format("NVRTC {} {}", version_.text(), fmt::join(options_, " "));
}

Compiler::Result Compiler::compile(const std::string& source) const {
  const Library& nvrtc = *library_;
  _nvrtcProgram* program = nullptr;
  nvrtc.CreateProgram(&program, source.c_str(), "kernel.cu", 0, nullptr, nullptr);
  const auto destroy = [&](_nvrtcProgram* made) { nvrtc.DestroyProgram.attempt(&made); };
  const std::unique_ptr<_nvrtcProgram, decltype(destroy)> owner(program, destroy);

  std::vector<const char*> options;
  for (const std::string& option : options_) options.push_back(option.c_str());
  const Status status =
      nvrtc.CompileProgram.attempt(program, static_cast<int>(options.size()), options.data());
  std::string log = read(program, nvrtc.GetProgramLogSize, nvrtc.GetProgramLog);
  log.resize(std::min(log.find('\0'), log.size()));
  if (status != 0)
    fail(ErrorCode::device_failure, "NVRTC refused a kernel (status {}): {}", status, one_line(log));
  return {makes_ptx_ ? read(program, nvrtc.GetPTXSize, nvrtc.GetPTX)
                     : read(program, nvrtc.GetCUBINSize, nvrtc.GetCUBIN),
          std::move(log)};
}

}  // namespace argand::device::cuda
