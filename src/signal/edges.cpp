#include "signal/edges.hpp"

#include "base/error.hpp"

namespace argand::signal {
namespace {

Index modulo(Index value, Index period) { return (value % period + period) % period; }

}  // namespace

void check_edge(Edge edge) {
  if (edge < Edge::zero || edge > Edge::nearest)
    fail(ErrorCode::invalid_argument, "the edge is not one of the named values");
}

std::vector<Run> runs_of(Index start, Index count, Index length, Edge edge) {
  std::vector<Run> runs;
  for (Index done = 0; done < count;) {
    const Index at = start + done;
    const Index phase = modulo(at, length);
    Run run{done, length - phase, phase, 1};
    if (at != phase) {
      switch (edge) {
        case Edge::zero:
        case Edge::nearest:
          run = {done, at < 0 ? -at : count, at < 0 ? 0 : length - 1, 0};
          break;
        case Edge::reflect:
          if (modulo(at, 2 * length) >= length) run = {done, length - phase, length - 1 - phase, -1};
          break;
        case Edge::wrap:
          break;
      }
    }
    run.count = std::min(run.count, count - done);
    done += run.count;
    if (run.step != 0 || edge == Edge::nearest) runs.push_back(run);
  }
  return runs;
}

}  // namespace argand::signal
