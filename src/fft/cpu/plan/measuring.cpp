// The part of the planner that times candidates.
#include "base/race.hpp"
#include "fft/cpu/plan/planner.hpp"

namespace argand::fft::cpu {
namespace {

/// Estimates err by a quarter or so, and the winner is seldom further down the list than this.
constexpr std::size_t most_rivals = 5;
constexpr double dearest_rival = 2;

/// For each rival.
constexpr double racing_seconds = 0.01;

}  // namespace

std::vector<double> Planner::race(const Request& request, const Candidates& rivals, double seconds) {
  std::vector<std::unique_ptr<LineTransform>> lines;
  Index scratch_bytes = 0;
  for (const Candidate& rival : rivals) {
    lines.push_back(build(request, rival).lines);
    scratch_bytes = std::max(scratch_bytes, lines.back()->scratch_bytes(Direction::forward, false, 1));
  }
  const auto array_for = [](Side side) { return AlignedArray<std::byte>(side.length * side.element_bytes); };
  AlignedArray<std::byte> input = array_for(lines.front()->input_side(Direction::forward));
  AlignedArray<std::byte> output = array_for(lines.front()->output_side(Direction::forward));
  AlignedArray<std::byte> scratch(scratch_bytes);
  std::fill_n(input.data(), input.size(), std::byte{});
  const Work work{Direction::forward, 1, scratch.data()};
  std::vector<Runner> runners;
  for (const auto& each : lines)
    runners.push_back({[&, line = each.get()] { line->run_line(input.data(), output.data(), work); }});
  return argand::race(runners, seconds);
}

Candidate Planner::fastest(const Request& request) {
  for (const Choice& choice : measured_) {
    if (choice.request == request) return choice.candidate;
  }
  Candidates rivals = candidates(request);
  if (rivals.size() < 2) return choose(request);
  std::sort(rivals.begin(), rivals.end(),
            [](const Candidate& a, const Candidate& b) { return a.cost < b.cost; });
  const double lowest = rivals.front().cost;
  std::erase_if(rivals, [&](const Candidate& rival) {
    return lowest != unrivalled && rival.cost > dearest_rival * lowest;
  });
  rivals.resize(std::min(rivals.size(), most_rivals));
  if (rivals.size() < 2) return rivals.front();
  const std::vector<double> times = race(request, rivals, racing_seconds);
  measured_.push_back({request, rivals[std::min_element(times.begin(), times.end()) - times.begin()]});
  return measured_.back().candidate;
}

}  // namespace argand::fft::cpu
