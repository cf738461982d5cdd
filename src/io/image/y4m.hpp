// YUV4MPEG2, the plain video stream that encoders read from a pipe. It is written as 4:2:0 with the matrix
// and the limited range of BT.601, which is what they assume of it.
#pragma once

#include <string>

#include "io/image/row_source.hpp"

namespace argand::io {

std::string y4m_header(Index width, Index height, double frames_per_second);

/// Takes 8-bit RGB.
std::string y4m_frame(const RowSource& source);

}  // namespace argand::io
