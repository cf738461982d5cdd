#include "fft/cpu/plan/planner.hpp"

#include <cmath>
#include <limits>

#include "base/error.hpp"

namespace argand::fft::cpu {
namespace {

Planner::AnyKernels kernels_for(Precision precision, std::int64_t targets) {
  switch (precision) {
    case Precision::f32:
      return KernelSets<float>(targets);
    case Precision::f64:
      return KernelSets<double>(targets);
  }
  fail(ErrorCode::invalid_argument, "the transform's precision is not one of the named values");
}

/// Room for the candidates of one method, so that the list seldom grows.
constexpr std::size_t usual_offers = 16;

bool beats(const Candidate& later, const Candidate& earlier) {
  if (later.cost != earlier.cost) return later.cost < earlier.cost;
  return later.set != nullptr && earlier.set != nullptr && later.set < earlier.set;
}

}  // namespace

Planner::Planner(Precision precision, std::int64_t targets, const Profile& profile, Effort effort)
    : precision_(precision), effort_(effort), profile_(profile), kernels_(kernels_for(precision, targets)) {
  const auto add_pass_sets = [&](const auto& sets) {
    const int widest_lanes = sets.widest().lanes;
    pass_sets_.reserve(sets.all().size() + 1);
    for (const auto* set : sets.all()) pass_sets_.push_back({set->passes, widest_lanes, profile});
    if (sets.split() != nullptr) pass_sets_.push_back({*sets.split(), widest_lanes, profile});
  };
  std::visit(add_pass_sets, kernels_);
}

Planner::~Planner() = default;

Candidates Planner::candidates(const Request& request) {
  Candidates all;
  for (const Method* method : all_methods()) {
    if (method->scope != request.scope) continue;
    const std::size_t first = all.size();
    method->offer(*this, request, all);
    for (std::size_t i = first; i < all.size(); ++i) all[i].method = method;
  }
  std::erase_if(all, [](const Candidate& candidate) { return std::isinf(candidate.cost); });
  return all;
}

Candidate Planner::choose(const Request& request) {
  for (const Choice& choice : known_) {
    if (choice.request == request) return choice.candidate;
  }
  Candidate best{std::numeric_limits<double>::infinity()};
  Candidates offers;
  offers.reserve(usual_offers);
  for (const Method* method : all_methods()) {
    if (method->scope != request.scope) continue;
    method->offer(*this, request, offers);
    for (const Candidate& offer : offers) {
      if (!beats(offer, best)) continue;
      best = offer;
      best.method = method;
    }
    if (best.cost == unrivalled) break;
    offers.clear();
  }
  known_.push_back({request, best});
  return best;
}

Transforms Planner::build(const Request& request, const Candidate& candidate) {
  if (candidate.method == nullptr) {
    fail(ErrorCode::unsupported, "the CPU has no method for a {} transform of {} points",
         name_of(request.kind), request.length);
  }
  const Method& method = *candidate.method;
  return (precision_ == Precision::f32 ? method.build_f32 : method.build_f64)(*this, request, candidate);
}

std::unique_ptr<LineTransform> Planner::line(const Request& request) {
  return build(request, effort_ == Effort::measure ? fastest(request) : choose(request)).lines;
}

AxisPlan Planner::plan_axis(Kind kind, Norm norm, Index length, bool is_batched, Index width) {
  AxisPlan plan{line({.kind = kind, .norm = norm, .length = length, .is_batched = is_batched}),
                {},
                {},
                profile_.caches};
  const auto transpose_for = [&](Side side) {
    const auto of_widest = [&](const auto& sets) {
      return side.element_bytes == complex_bytes() ? sets.widest().transpose_complex
                                                   : sets.widest().transpose_real;
    };
    return std::visit(of_widest, kernels_);
  };
  plan.transpose[0] = transpose_for(plan.line->input_side(Direction::forward));
  plan.transpose[1] = transpose_for(plan.line->output_side(Direction::forward));
  if (!is_batched) return plan;
  const Request batch{.kind = kind, .norm = norm, .length = length, .scope = Scope::batch, .width = width};
  if (const Candidate best = choose(batch); best.method != nullptr) plan.batch = build(batch, best);
  return plan;
}

}  // namespace argand::fft::cpu
