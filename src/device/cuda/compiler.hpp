// NVRTC, which turns CUDA C++ into a GPU's machine code. It needs neither a GPU nor the driver.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "device/cuda/driver.hpp"

struct _nvrtcProgram;

namespace argand::device::cuda {

#define ARGAND_NVRTC_FUNCTIONS(X)                                                                          \
  X(Version, int*, int*)                                                                                   \
  X(GetNumSupportedArchs, int*)                                                                            \
  X(GetSupportedArchs, int*)                                                                               \
  X(CreateProgram, _nvrtcProgram**, const char*, const char*, int, const char* const*, const char* const*) \
  X(DestroyProgram, _nvrtcProgram**)                                                                       \
  X(CompileProgram, _nvrtcProgram*, int, const char* const*)                                               \
  X(GetProgramLogSize, _nvrtcProgram*, std::size_t*)                                                       \
  X(GetProgramLog, _nvrtcProgram*, char*)                                                                  \
  X(GetCUBINSize, _nvrtcProgram*, std::size_t*)                                                            \
  X(GetCUBIN, _nvrtcProgram*, char*)                                                                       \
  X(GetPTXSize, _nvrtcProgram*, std::size_t*)                                                              \
  X(GetPTX, _nvrtcProgram*, char*)

class Compiler {
 public:
  struct Result {
    /// What the driver loads.
    std::string image;
    /// For machine code, it tells the kernel's registers and spills.
    std::string log;
  };

  /// The first NVRTC that can serve a GPU of `capability` (90 is sm_90) under that driver. Throws `Error`,
  /// with the remedy, if there is none.
  Compiler(int capability, Version driver);

  [[nodiscard]] Version version() const { return version_; }

  /// All that an image depends on, beside its source.
  [[nodiscard]] std::string identity() const;

  /// Throws `Error` with the compiler's complaint. Threads may call it at once.
  [[nodiscard]] Result compile(const std::string& source) const;

 private:
  struct Library;

  /// Throws `Error` if that file cannot serve.
  void load(const std::string& file, int capability, Version driver);

  std::shared_ptr<const Library> library_;
  Version version_;
  bool makes_ptx_ = false;
  std::vector<std::string> options_;
};

}  // namespace argand::device::cuda
