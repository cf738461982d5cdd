// The options that say where a subcommand computes.
#pragma once

#include "argand/detail/workload.hpp"
#include "argand/device.hpp"
#include "cli/shell/command.hpp"
#include "json/json.hpp"

namespace argand::cli {

inline constexpr Option<Text> device_option{{"--device", "NAME", ""}};
inline constexpr Defaulted<WholeNumber> threads_option{
    {"--threads", "N", "The most threads to use (default: one for each processor)"}, 0, {.lowest = 0}};

/// `device_option`, with the help that follows from the table of drivers.
Parameter device_parameter();

/// What `--device` says, or else the environment, or else "auto".
std::string device_name(const Arguments& arguments);

/// For `auto`, the device that should finish `workload` first.
Device open_device(const Arguments& arguments, const Workload& workload = {});

Json describe_device(const DeviceInfo& info);

}  // namespace argand::cli
