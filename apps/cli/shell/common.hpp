// The options that several subcommands have, each beside the function that reads it.
#pragma once

#include <chrono>

#include "argand/detail/workload.hpp"
#include "argand/device.hpp"
#include "argand/pack.hpp"
#include "cli/shell/command.hpp"
#include "cli/shell/json.hpp"
#include "io/output.hpp"

namespace argand::cli {

Option input_option(std::string_view what);
Option output_option(std::string_view what);
Option bit_depth_option(std::string_view depths);
io::Output open_output(const Arguments& arguments, const io::Formats& allowed);

Option device_option();
Option threads_option();
std::string device_name(const Arguments& arguments);
Json describe_device(const DeviceInfo& info);
/// For `auto`, the device that should finish `workload` first.
Device open_device(const Arguments& arguments, const Workload& workload = {});
int thread_limit(const Arguments& arguments);

Option format_option(std::string_view help);
Option range_option(std::string_view help);
std::optional<pack::Range> chosen_range(const Arguments& arguments);
/// The format of that name, over the range of `--range`.
pack::Format format_with_range(const Arguments& arguments, std::string_view name);
/// Adds the fields `format` and `range`.
Json describe_format(const pack::Format& format);

Option precision_option();
/// What `--precision` says, or else true for numbers of 64 bits and more.
bool computes_in_f64(const Arguments& arguments, const io::Dataset& input);
/// `input` as floats or doubles, by that rule.
io::Dataset in_working_precision(const Arguments& arguments, const io::Dataset& input, bool complex);

/// The lengths that `--shape` gives to `axes`, in place of those in `shape`.
Shape requested_shape(const Arguments& arguments, Shape shape, const Axes& axes);

class Stopwatch {
 public:
  /// The seconds since it was made or last asked.
  double lap() {
    const auto previous = std::exchange(start_, std::chrono::steady_clock::now());
    return std::chrono::duration<double>(start_ - previous).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace argand::cli
