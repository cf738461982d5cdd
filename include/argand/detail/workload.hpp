// For the command and the Python package, whose device may be `auto`. This header is not installed.
#pragma once

#include "argand/device.hpp"

namespace argand {

/// The size of a job that is done once, from and to host memory. A rough figure will do.
struct Workload {
  /// Floating-point operations: about 5·N·log2(N) for a complex transform of N points.
  double operations = 0;
  /// What a GPU would have to be sent, and to send back.
  double bytes = 0;
  bool is_f64 = false;
};

/// The device that should finish the job first, with the start of its driver and both copies included. It is
/// never a software rasteriser, nor a GPU that fails a known-answer check, and is `cpu` if nothing else
/// serves. No driver is loaded for a job that it could not win.
Device fastest_device(const Workload& workload, const DeviceOptions& options = {});

}  // namespace argand
