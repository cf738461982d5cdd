// Pieces of the command's sentences.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace argand::cli {

std::string joined(const std::vector<std::string>& items, std::string_view separator);

/// "a, b or c", for the conjunction "or".
std::string listed(std::vector<std::string> items, std::string_view conjunction);

/// "12.3 ms".
std::string duration(double seconds);

}  // namespace argand::cli
