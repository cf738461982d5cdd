// Files as the sources and sinks of the signal library, so that a long sound is never whole in memory.
#pragma once

#include <cstring>

#include "argand/signal.hpp"
#include "cli/shell/input.hpp"

namespace argand::cli {

/// Gives a block of the input as `Real` or its complex type, and shows the progress.
template <class Real>
io::Dataset read_block(const Arguments& arguments, io::Input& input, Index first, Index count, bool complex);

/// Fills a row-major block that has the type and the shape of `rows`.
inline void copy_to_block(const io::Dataset& rows, void* block) {
  const std::span<const std::uint8_t> bytes = rows.span<std::uint8_t>();
  std::memcpy(block, bytes.data(), bytes.size());
}

template <class T>
signal::Source<T> source_of(const Arguments& arguments, io::Input& input) {
  return {input.shape(), [&](Index first, const View<T>& block) {
            copy_to_block(
                read_block<signal::RealOf<T>>(arguments, input, first, block.shape()[0], io::is_complex<T>),
                block.data());
          }};
}

}  // namespace argand::cli
