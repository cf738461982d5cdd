#pragma once

#include "io/format.hpp"

namespace argand::io {

/// The encoder of any picture format that has `write_rows`. It rounds a result to pixels, and keeps them
/// until all are there.
std::unique_ptr<Encoder> pixel_encoder(const FileToWrite& target);

}  // namespace argand::io
