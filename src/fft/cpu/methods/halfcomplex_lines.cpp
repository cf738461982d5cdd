// Batches of short real lines, and of cosine and sine lines of types II and III, a vector's worth at a time.
//
// The lines are turned into rows, so each lane has a line ("abreast"), and any length fills its vectors.
// Since X[n-k] = conj(X[k]), the spectrum of n real points takes n rows, in the order called halfcomplex:
//
//   row       0      1      2     ...    n-2    n-1
//   holds   Re X0  Re X1  Re X2   ...   Im X2  Im X1
//
// Decimation in time (columns.hpp has the formula) then needs only the butterflies up to the middle of each
// span, and works in place (Bergland, 1968; Sorensen and others, 1987). Cosines and sines take the steps of
// folded_line.cpp, whose order and signs are part of the turns. An inverse real transform and type III are
// the transposes: the same tables, from the other end.
#include <fmt/core.h>

#include <numbers>

#include "fft/cpu/halfcomplex_kernels.hpp"
#include "fft/cpu/methods/columns.hpp"
#include "fft/cpu/plan/planner.hpp"
#include "fft/factors.hpp"
#include "fft/roots.hpp"

namespace argand::fft::cpu {
namespace {

/// The odd radices come first, so their spans are odd; and the largest opens, where it has no twiddles.
Radices halfcomplex_radices(Index length) {
  constexpr int largest_even_radix = 12;  // Larger ones spill too many registers.
  Radices radices;
  Index twos = length & -length;
  for (Index prime = 3, odd = length / twos; odd > 1; prime += 2) {
    for (; odd % prime == 0; odd /= prime) radices.insert(radices.begin(), static_cast<int>(prime));
  }
  if (radices.size() > 1 && radices.front() == 3) {
    radices.pop_back();
    radices.front() = 9;
  }
  for (; twos > 1 && twos != 8 && !radices.empty() && 2 * radices.back() <= largest_even_radix; twos /= 2)
    radices.back() *= 2;
  for (; twos > 1; twos /= radices.back())
    radices.push_back(twos == 16 ? 4 : static_cast<int>(std::min<Index>(twos, 8)));
  return radices;
}

template <class Real>
class HalfcomplexLines final : public LineTransform {
 public:
  /// The length is at least `kernels.lanes`, and has no prime factor above `max_loop_radix`.
  HalfcomplexLines(const HalfcomplexKernels<Real>& kernels, Kind kind, Norm norm, Index length);

  void run(const Batch& lines, const Work& work) const override;
  void run_line(const void* input, void* output, const Work& work) const override {
    run({input, 0, output, 0, 1}, work);
  }
  [[nodiscard]] Index lines_abreast() const override { return kernels_.lanes; }
  [[nodiscard]] Index scratch_bytes(Direction /*direction*/, bool /*in_place*/,
                                    int /*threads*/) const override {
    return loop_bytes_ + rows_bytes();
  }
  [[nodiscard]] std::string describe() const override;

  /// Not for `Kind::real`. It needs `loop_bytes()` of scratch, and `rows_bytes()` for each vector of columns.
  void run_columns(const Batch& columns, const Work& work) const;
  [[nodiscard]] Index rows_bytes() const;
  [[nodiscard]] Index loop_bytes() const { return loop_bytes_; }

 private:
  using Complex = std::complex<Real>;

  /// Where the real numbers of a line belong.
  struct Places {
    explicit Places(Index count = 0)
        : rows(count), weights{std::vector<Real>(count), std::vector<Real>(count)} {}

    void set(Index number, Index row, Real weight, Real transposed_weight) {
      rows[number] = static_cast<std::uint32_t>(row);
      weights[0][number] = weight;
      weights[1][number] = transposed_weight;
    }

    std::vector<std::uint32_t> rows;
    /// By whether the transform is transposed.
    std::vector<Real> weights[2];
  };

  struct Pass {
    int radix;
    Index span;
    int kernel;  // Its index in the tables.
    std::vector<Complex> twiddles;
    AlignedArray<Complex> matrix;
  };

  void plan_passes();
  [[nodiscard]] Index row_of_point(Index point) const;
  void place_real();
  void place_folded(bool sine, bool orthogonal);
  [[nodiscard]] bool is_transposed(const Work& work) const {
    return forward_is_transposed_ != work.inverse();
  }
  [[nodiscard]] Placing<Real> placing(const Batch& lines, const Work& work, bool inwards) const;
  void transform(Real* rows, const Work& work) const;

  const HalfcomplexKernels<Real>& kernels_;
  Index length_;
  Index loop_bytes_ = 0;
  bool forward_is_transposed_;
  std::vector<Pass> passes_;
  Places points_;
  Places bins_;
  /// From the bins of the folded signal to cosines; empty for a real transform.
  std::vector<Complex> reflections_;
};

/// The same transform down adjacent columns, which are rows as they stand.
template <class Real>
class HalfcomplexColumns final : public ColumnTransform {
 public:
  /// `lines` outlives this.
  HalfcomplexColumns(const HalfcomplexLines<Real>& lines, Index panel_width)
      : ColumnTransform(lines.input_side(Direction::forward)), lines_(lines), panel_width_(panel_width) {}

  void run(const Batch& columns, const Work& work) const override { lines_.run_columns(columns, work); }
  [[nodiscard]] Panels panels(Index columns) const override {
    return {columns, panel_width_, lines_.lines_abreast()};
  }
  [[nodiscard]] Index scratch_bytes(Index panel_width) const override {
    return lines_.loop_bytes() + divide_up(panel_width, lines_.lines_abreast()) * lines_.rows_bytes();
  }
  [[nodiscard]] std::string describe() const override { return lines_.describe(); }

 private:
  const HalfcomplexLines<Real>& lines_;
  Index panel_width_;
};

template <class Real>
HalfcomplexLines<Real>::HalfcomplexLines(const HalfcomplexKernels<Real>& kernels, Kind kind, Norm norm,
                                         Index length)
    : LineTransform({length, sizeof(Real)}, spectrum_side<Real>(kind, length)),
      kernels_(kernels),
      length_(length),
      forward_is_transposed_(kind == Kind::dct3 || kind == Kind::dst3) {
  plan_passes();
  if (kind == Kind::real) {
    place_real();
  } else {
    place_folded(kind == Kind::dst2 || kind == Kind::dst3, norm == Norm::ortho);
  }
}

template <class Real>
void HalfcomplexLines<Real>::plan_passes() {
  const Roots<Real> roots(length_);
  Index span = 1;
  for (const int radix : halfcomplex_radices(length_)) {
    const bool is_looped = radix > max_butterfly_radix || kernels_.passes[0][radix] == nullptr;
    Pass pass{radix, span, is_looped ? 0 : radix, std::vector<Complex>(span / 2 * (radix - 1)),
              is_looped ? loop_matrix<Real>(radix) : AlignedArray<Complex>()};
    const Index blocks = length_ / span / radix;
    for (Index k = 1; k <= span / 2; ++k) {
      for (int r = 1; r < radix; ++r) pass.twiddles[(k - 1) * (radix - 1) + r - 1] = roots[k * r * blocks];
    }
    if (is_looped) loop_bytes_ = std::max(loop_bytes_, Work::scratch_for<Complex>(radix * kernels_.lanes));
    passes_.push_back(std::move(pass));
    span *= radix;
  }
}

/// The digits are reversed.
template <class Real>
Index HalfcomplexLines<Real>::row_of_point(Index point) const {
  Index row = 0;
  for (auto pass = passes_.rbegin(); pass != passes_.rend(); point /= pass++->radix)
    row += point % pass->radix * pass->span;
  return row;
}

/// The imaginary parts of the first and the middle bin are in a spare row, which no pass touches.
template <class Real>
void HalfcomplexLines<Real>::place_real() {
  points_ = Places(length_);
  for (Index point = 0; point < length_; ++point) points_.set(point, row_of_point(point), 1, 1);
  bins_ = Places(length_ / 2 * 2 + 2);
  for (Index bin = 0; bin <= length_ / 2; ++bin) {
    const bool is_real = 2 * bin % length_ == 0;
    bins_.set(2 * bin, bin, 1, is_real ? 1 : 2);
    bins_.set(2 * bin + 1, is_real ? length_ : length_ - bin, 1, is_real ? 1 : 2);
  }
}

template <class Real>
void HalfcomplexLines<Real>::place_folded(bool sine, bool orthogonal) {
  constexpr Real sqrt2 = std::numbers::sqrt2_v<Real>;
  points_ = Places(length_);
  bins_ = Places(length_);
  for (Index j = 0; j < length_; ++j) {
    const Real sign = sine && j % 2 != 0 ? -1 : 1;
    points_.set(j, row_of_point(j % 2 == 0 ? j / 2 : length_ - 1 - j / 2), sign, sign);
    const Index bin = sine ? length_ - 1 - j : j;
    const Real weight = 2 * bin == length_ || (bin == 0 && orthogonal) ? sqrt2 : 2;
    bins_.set(j, bin, weight, bin == 0 && !orthogonal ? 1 : weight);
  }
  const Roots<Real> roots(4 * length_);
  reflections_ = std::vector<Complex>((length_ - 1) / 2);
  for (Index bin = 1; 2 * bin < length_; ++bin) reflections_[bin - 1] = roots[bin];
}

template <class Real>
void HalfcomplexLines<Real>::transform(Real* rows, const Work& work) const {
  const bool transposed = is_transposed(work);
  if (transposed && !reflections_.empty()) kernels_.reflect(rows, length_, reflections_.data());
  for (std::size_t step = 0; step < passes_.size(); ++step) {
    const Pass& pass = passes_[transposed ? passes_.size() - 1 - step : step];
    kernels_.passes[transposed][pass.kernel](
        {pass.span, length_, pass.twiddles.data(), {pass.radix, pass.matrix.data(), work.scratch}}, rows);
  }
  if (!transposed && !reflections_.empty()) kernels_.reflect(rows, length_, reflections_.data());
}

template <class Real>
Placing<Real> HalfcomplexLines<Real>::placing(const Batch& lines, const Work& work, bool inwards) const {
  const bool transposed = is_transposed(work);
  const Places& places = inwards == transposed ? bins_ : points_;
  const Side side = inwards ? input_side(work.direction) : output_side(work.direction);
  return {.lines = static_cast<Real*>(inwards ? const_cast<void*>(lines.input)
                                              : lines.output),  // Only read, if inwards.
          .stride =
              (inwards ? lines.input_stride : lines.output_stride) * side.element_bytes / Index{sizeof(Real)},
          .count = lines.count,
          .length = std::ssize(places.rows),
          .rows = places.rows.data(),
          .weights = places.weights[transposed].data(),
          .scale = inwards ? static_cast<Real>(work.scale) : 1};
}

template <class Real>
void HalfcomplexLines<Real>::run(const Batch& lines, const Work& work) const {
  Placing<Real> in = placing(lines, work, true);
  Placing<Real> out = placing(lines, work, false);
  auto* rows = reinterpret_cast<Real*>(work.scratch + loop_bytes_);
  std::fill_n(rows + length_ * kernels_.lanes, kernels_.lanes, 0);
  for (Index left = lines.count;; left -= kernels_.lanes) {
    in.count = out.count = std::min<Index>(left, kernels_.lanes);
    kernels_.turn_in(in, rows);
    transform(rows, work);
    kernels_.turn_out(out, rows);
    if (left <= kernels_.lanes) return;
    in.lines += kernels_.lanes * in.stride;
    out.lines += kernels_.lanes * out.stride;
  }
}

template <class Real>
void HalfcomplexLines<Real>::run_columns(const Batch& columns, const Work& work) const {
  const Index distance = rows_bytes() / Index{sizeof(Real)};
  auto* rows = reinterpret_cast<Real*>(work.scratch + loop_bytes_);
  kernels_.copy_in(placing(columns, work, true), rows, distance);
  for (Index vector = 0; vector * kernels_.lanes < columns.count; ++vector)
    transform(rows + vector * distance, work);
  kernels_.copy_out(placing(columns, work, false), rows, distance);
}

template <class Real>
Index HalfcomplexLines<Real>::rows_bytes() const {
  return spread_stride((length_ + 1) * kernels_.lanes, sizeof(Real)) * Index{sizeof(Real)};
}

template <class Real>
std::string HalfcomplexLines<Real>::describe() const {
  return fmt::format("halfcomplex, {} abreast, radices {} ({})", kernels_.lanes,
                     describe_product(halfcomplex_radices(length_)), kernels_.name);
}

/// How many times as fast the rows are as one line at a time.
constexpr double odd_halfcomplex_gain = 2;
constexpr double even_halfcomplex_gain = 1.25;

/// Cycles for each row: a pass, and a turn apart from its rounds of shuffles.
constexpr double halfcomplex_pass_cost = 3.7;
constexpr double turn_cost = 2.5;

/// A real line that is a complex one of an even length with small factors is hard to beat. Rows do so while
/// they fill half of the first-level cache, and up to twice that cache if the line wastes many lanes.
bool beats_even_line(Planner& planner, const Request& request, Index row_bytes) {
  const Index bytes = request.length * row_bytes;
  const Index cache_bytes = planner.profile().caches.first_level_bytes;
  if (2 * bytes <= cache_bytes || bytes > 2 * cache_bytes) return 2 * bytes <= cache_bytes;
  const auto lanes = static_cast<std::uint64_t>(2 * row_bytes / planner.complex_bytes());
  const double each_row =
      2 * (turn_cost + static_cast<double>(std::countr_zero(lanes))) +
      halfcomplex_pass_cost * static_cast<double>(halfcomplex_radices(request.length).size());
  return each_row * static_cast<double>(request.length) / static_cast<double>(lanes) <
         planner.choose({request.kind, request.norm, request.length}).cost;
}

void offer_halfcomplex_lines(Planner& planner, const Request& request, Candidates& candidates) {
  if (!request.is_one_of({Kind::real, Kind::dct2, Kind::dct3, Kind::dst2, Kind::dst3})) return;
  const auto lanes_of = [](const auto& sets) {
    return sets.halfcomplex() != nullptr ? sets.halfcomplex()->lanes : 0;
  };
  const Index row_bytes = std::visit(lanes_of, planner.any_kernels()) * planner.complex_bytes() / 2;
  const Index length = request.length;
  if (row_bytes == 0 || length <= Kernels<float>::longest_short_product ||
      length * row_bytes > planner.profile().caches.second_level_bytes)
    return;
  if (request.kind == Kind::real && length % 4 == 0 && is_smooth(length, max_butterfly_radix) &&
      !beats_even_line(planner, request, row_bytes))
    return;
  // A prime would be one looped butterfly, which gains nothing over half the matrix.
  if (is_smooth(length, max_loop_radix) && !is_prime(length)) candidates.push_back({unrivalled});
}

template <class Real>
Transforms build_halfcomplex_lines(Planner& planner, const Request& request, const Candidate& /*candidate*/) {
  auto lines = std::make_unique<HalfcomplexLines<Real>>(*planner.kernels<Real>().halfcomplex(), request.kind,
                                                        request.norm, request.length);
  Transforms built{.gain = request.length % 2 != 0 ? odd_halfcomplex_gain : even_halfcomplex_gain};
  if (request.kind != Kind::real) {
    const Index panel_width = planner.profile().caches.panel_bytes(request.length) / Index{sizeof(Real)};
    built.columns = std::make_unique<HalfcomplexColumns<Real>>(*lines, panel_width);
  }
  built.lines = std::move(lines);
  return built;
}

}  // namespace

extern const Method halfcomplex_lines_method{Scope::batch, offer_halfcomplex_lines,
                                             build_halfcomplex_lines<float>, build_halfcomplex_lines<double>};

}  // namespace argand::fft::cpu
