#pragma once

#include <functional>

#include "base/os/shared_library.hpp"

namespace argand::device::cuda {

/// What every function of NVIDIA's libraries returns: zero for success.
using Status = int;

/// Throws the `Error` for a function that has failed.
using Thrower = std::function<void(const char* name, Status status)>;

/// A library's function that cannot be called without its check.
template <class... Parameters>
class Function {
 public:
  /// Throws `Error` if the library lacks it. `thrower` must outlive it.
  Function(const os::SharedLibrary& library, const char* name, const Thrower& thrower)
      : name_(name),
        call_(reinterpret_cast<Status (*)(Parameters...)>(library.symbol(name))),
        thrower_(thrower) {}

  void operator()(Parameters... arguments) const {
    if (const Status status = call_(arguments...); status != 0) thrower_(name_, status);
  }

  /// For destructors, which have nobody to tell, and for failures that have a better answer than an error.
  Status attempt(Parameters... arguments) const noexcept { return call_(arguments...); }

 private:
  const char* name_;
  Status (*call_)(Parameters...);
  const Thrower& thrower_;
};

}  // namespace argand::device::cuda
