#include "cli/signal/streams.hpp"

#include "cli/shell/console.hpp"

namespace argand::cli {

template <class Real>
io::Dataset read_block(const Arguments& arguments, io::Input& input, Index first, Index count, bool complex) {
  show_progress(arguments, "reading", static_cast<double>(first) / static_cast<double>(input.shape()[0]));
  io::Dataset rows = input.rows(first, count).converted<Real>(complex);
  if (input.header().number().kind == io::Number::Kind::floating) require_finite(rows, input.name(), first);
  return rows;
}

template io::Dataset read_block<float>(const Arguments&, io::Input&, Index, Index, bool);
template io::Dataset read_block<double>(const Arguments&, io::Input&, Index, Index, bool);

}  // namespace argand::cli
