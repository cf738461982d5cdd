// What a method is to the planner (after Frigo and Johnson, "The design and implementation of FFTW3", 2005).
//
//   Request ──offer──> Candidates ──the cheapest──> Candidate ──build──> Transforms
//
// Each file of methods/ defines one `Method`, and methods/table.cpp lists them. A method that goes through a
// shorter or simpler transform puts a request of its own to the planner, both for its cost and to build it.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "fft/cpu/plan/pass_set.hpp"

namespace argand::fft::cpu {

class Planner;
struct Method;

enum class Scope {
  /// One contiguous line at a time. Every kind and length needs such a method.
  line,
  /// Many lines at once, a lane for each. It is used beside a line's method, where the layout suits it.
  batch,
};

/// A transform of one axis, in both directions.
struct Request {
  [[nodiscard]] bool is_one_of(std::initializer_list<Kind> kinds) const {
    return std::find(kinds.begin(), kinds.end(), kind) != kinds.end();
  }

  /// The complex line that this one goes through, under the same restrictions.
  [[nodiscard]] Request complex_line(Index its_length) const {
    return {Kind::complex, norm, its_length, Scope::line, is_frugal, is_in_convolution};
  }

  /// The same transform for a caller that has a buffer of its own.
  [[nodiscard]] Request frugal() const { return {kind, norm, length, scope, true, is_in_convolution}; }

  /// The same transform as part of a convolution.
  [[nodiscard]] Request in_convolution() const { return {kind, norm, length, scope, is_frugal, true}; }

  friend bool operator==(const Request&, const Request&) = default;

  Kind kind;
  /// It matters only for the weights at the ends of cosine and sine lines. The scale comes with each call.
  Norm norm;
  Index length;
  Scope scope = Scope::line;
  /// It should take no large scratch that it can do without.
  bool is_frugal = false;
  /// It may not become a convolution in its turn, which keeps the search finite.
  bool is_in_convolution = false;
  /// Its lines will come many at a time.
  bool is_batched = false;
  /// For a batch, the adjacent columns that a row-major array has; 1 for its last axis.
  Index width = 1;
};

/// The cost of a method that has no estimate, and offers itself only where it was measured to be the fastest.
/// It ends the search.
inline constexpr double unrivalled = 0;

/// One way in which a method could meet a request.
struct Candidate {
  /// An estimate in cycles, with any inner transforms; or `unrivalled`. The planner drops infinite ones.
  double cost;
  /// The passes that it runs on, if the method has a choice of them.
  PassSet* set = nullptr;
  /// Whatever else the method needs to tell its candidates apart: a radix, a height, an inner length.
  Index parameter = 0;
  /// The planner sets this.
  const Method* method = nullptr;
};

using Candidates = std::vector<Candidate>;

/// What a method builds. For `Scope::line` it is only `lines`, which for a complex one is a `ComplexLine`.
/// For `Scope::batch` it is `lines`, `columns` or both.
struct Transforms {
  std::unique_ptr<LineTransform> lines{};
  std::unique_ptr<ColumnTransform> columns{};
  /// About how many times as fast `lines` is as one line at a time, which says how many lanes may be idle.
  double gain = 1;
  /// Whether even contiguous lines are better turned into columns.
  bool prefers_columns = false;
};

struct Method {
  using Build = Transforms (*)(Planner& planner, const Request& request, const Candidate& candidate);

  Scope scope;
  /// Adds its candidates, or none if it does not apply. It names the kinds that it serves, so that a new kind
  /// gets no offer by mistake. It builds no table and runs nothing.
  void (*offer)(Planner& planner, const Request& request, Candidates& candidates);
  Build build_f32;
  Build build_f64;
};

/// The rows of methods/table.cpp.
std::span<const Method* const> all_methods();

}  // namespace argand::fft::cpu
