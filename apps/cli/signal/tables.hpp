// Results as tables.
#pragma once

#include "io/output.hpp"

namespace argand::cli {

struct TableColumn {
  io::Column heading;
  std::vector<double> cells;
};

/// The columns have one length.
io::Dataset table_of(const std::vector<TableColumn>& columns);

/// One channel of row-major values.
template <class T>
std::vector<T> channel_of(const std::vector<T>& values, Index channel, Index channels) {
  std::vector<T> own;
  for (Index i = channel; i < std::ssize(values); i += channels) own.push_back(values[i]);
  return own;
}

/// Whether it takes numbers, and not a plot.
inline bool takes_table(const io::Output& output) {
  return output.kind() == io::FileKind::table || output.kind() == io::FileKind::array;
}

/// Throws `Error` if one is not finite.
void require_finite_power(const std::vector<double>& powers);

}  // namespace argand::cli
