// The lines of a text, and pieces of them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace argand::io {

inline constexpr std::string_view no_break_space = "\u00a0";

/// Of the first line, which ends at LF, CR LF or CR.
std::size_t line_length(std::string_view text);

/// Removes the first line and its end from `text`, and returns the line.
std::string_view take_line(std::string_view& text);

std::vector<std::string_view> split_lines(std::string_view text);

/// The pieces, with the separator between each two.
std::string join_texts(const std::vector<std::string>& pieces, std::string_view separator);

/// Without the spaces, tabs and no-break spaces at its ends.
std::string_view trim(std::string_view text);

/// In quotes, and cut short if it is long, for a message.
std::string quote(std::string_view text);

}  // namespace argand::io
