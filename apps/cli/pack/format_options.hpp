// The options that name a packed format.
#pragma once

#include "argand/pack.hpp"
#include "cli/shell/command.hpp"
#include "json/json.hpp"

namespace argand::cli {

extern const Defaulted<Text> format_option;
inline constexpr Option<Interval> range_option{
    {"--range", "LO,HI", "Of linear16 and linear24 (default: 0,1), and of rgbm (default: 0,6)"}};
inline constexpr Flag clamp_option{
    "--clamp", "Store a value that is out of range as the nearest finite one, instead of failing"};

std::optional<pack::Range> chosen_range(const Arguments& arguments);

/// The format of that name, over the range of `--range`.
pack::Format format_with_range(const Arguments& arguments, std::string_view name);

/// The fields `format` and `range`.
Json describe_format(const pack::Format& format);

}  // namespace argand::cli
