// A complex line beyond the second-level cache, by the passes of split_line.hpp, grouped into a few stages
// that each cross the memory bus once. Writing back what was just read costs next to nothing, so all stages
// but the first work in place, and there is no large scratch.
//
//   first stage    The line is rows of C columns. A panel of columns goes into a buffer, where each becomes a
//                  short transform, whose last pass writes it to its digit-reversed place in the output.
//   later stages   One or two passes, on at most a few hundred rows and on a chunk of each at a time.
//
// Every butterfly prefetches a little of what comes next, so the memory is busy while the arithmetic is.
#include <fmt/core.h>

#include <limits>
#include <map>

#include "base/thread_pool.hpp"
#include "fft/cpu/methods/joining.hpp"

namespace argand::fft::cpu {
namespace {

/// The radices of each stage.
using Stages = std::vector<Radices>;

/// The most points in a transform of the first stage, whose buffer should stay near the core.
constexpr Index longest_opening = 256;

/// The places of the opening transforms are 32-bit numbers.
constexpr Index longest_staged = Index{1} << 36;

/// The width of a panel. Narrower ones waste most of each visit to a page.
constexpr Index panel_columns = 64;

/// Shorter rows in a chunk, or a shorter opening transform, make a stage dearer by about this over their
/// bytes.
constexpr double scattering_bytes = 128;

template <class Real>
class StagedLine final : public ComplexLine<Real> {
 public:
  using Complex = std::complex<Real>;

  StagedLine(const LineKernels<Real>& kernels, const Caches& caches, const Stages& stages, Index length);

  void transform(const Complex* input, Complex* output, const Work& work) const override;
  [[nodiscard]] Index scratch_bytes(Direction /*direction*/, bool in_place, int threads) const override {
    return threads * buffer_bytes() + (in_place ? Work::scratch_for<Complex>(this->length()) : 0);
  }
  [[nodiscard]] std::string describe() const override { return description_; }

 private:
  struct Stage {
    std::vector<Joining<Real>> passes;
    /// Of the bins of the transforms that it joins.
    Panels chunks;
  };

  [[nodiscard]] Index buffer_bytes() const { return Work::scratch_for<Complex>(pitch_ * panels_.widest()); }
  void open_panel(const Complex* input, Complex* rows, Index panel, Complex* buffer, const Work& work) const;
  void run_chunk(const Stage& stage, Complex* rows, Complex* output, Index task) const;

  const LineKernels<Real>& kernels_;
  int radix_;
  /// The length of the first stage's transforms, and their distance in its buffer.
  Index opening_;
  Index pitch_;
  Panels panels_;
  /// In points: the places of the entering transforms within an opening one, and of those in the line.
  std::vector<std::uint32_t> inner_places_;
  std::vector<std::uint32_t> places_;
  /// In bytes, of each column in the buffer.
  std::vector<std::uint32_t> buffer_order_;
  AlignedArray<Complex> delay_;
  Joining<Real> finishing_;
  std::vector<Stage> stages_;
  std::string description_;
};

template <class Real>
StagedLine<Real>::StagedLine(const LineKernels<Real>& kernels, const Caches& caches, const Stages& stages,
                             Index length)
    : ComplexLine<Real>(length),
      kernels_(kernels),
      radix_(stages[0][0]),
      opening_(product_of(stages[0])),
      pitch_(spread_stride(opening_, sizeof(Complex))),
      panels_{length / opening_, panel_columns, kernels.lanes / 2},
      inner_places_(digit_reversal(stages[0])),
      delay_(delay_packets(kernels, opening_)),
      finishing_(kernels, Roots<Real>(opening_), opening_, stages[0][1], radix_, 0),
      description_(fmt::format("staged, radices {}", describe_product(stages[0]))) {
  for (Index column = 0; column < panels_.widest(); ++column)
    buffer_order_.push_back(static_cast<std::uint32_t>(column * pitch_ * sizeof(Complex)));
  const Roots<Real> roots(length);
  const Index run = run_within(opening_ / kernels.lanes);
  Radices later{1};
  Index span = opening_;
  for (auto radices = stages.begin() + 1; radices != stages.end(); ++radices) {
    const Index run_points = run * kernels.lanes;
    const Index runs = caches.chunk_bytes(product_of(*radices)) / Index{sizeof(Complex)} / run_points;
    Stage stage{{}, {span, std::min(span, std::max<Index>(runs, 1) * run_points)}};
    for (const int radix : *radices) {
      stage.passes.emplace_back(kernels, roots, length, radix, span, run);
      later.push_back(radix);
      span *= radix;
    }
    stages_.push_back(std::move(stage));
    description_ += fmt::format(" then {}", describe_product(*radices));
  }
  places_ = digit_reversal(later);
  description_ += fmt::format(" ({})", kernels.name);
}

template <class Real>
void StagedLine<Real>::open_panel(const Complex* input, Complex* rows, Index panel, Complex* buffer,
                                  const Work& work) const {
  const Index columns = panels_.total;
  const Index first = panel * panels_.width;
  const Index count = panels_.width_of(panel);
  const Index parts = finishing_.radix();
  const Index leg = parts * columns;
  const bool inverse = work.inverse();
  for (Index part = 0; part < parts; ++part) {
    const Index ahead = part + 2 < parts ? 2 * columns : count - (parts - 2) * columns;
    kernels_.entering[radix_]({inverse ? -leg : leg, count, buffer_order_.data(),
                               static_cast<Real>(work.scale), ahead * Index{sizeof(Complex)}},
                              input + (inverse ? this->length() - leg : 0) + part * columns + first,
                              buffer + inner_places_[inverse ? parts - 1 - part : part]);
  }
  const auto row_of = [&](Index column) {
    const Index within = column < columns ? column : 0;
    return rows + places_[inverse && within > 0 ? columns - within : within] * opening_;
  };
  const JoiningPass pass = finishing_.of_bins(0, radix_, 1);
  const JoiningKernel finish = finishing_.kernel(false);
  for (Index j = 0; j < count; ++j)
    finish(pass, buffer + j * pitch_, row_of(first + j), row_of(first + j + 2));
  if (inverse && panel == 0) kernels_.multiply(rows, delay_.data(), opening_);
}

/// Without an output, the result stays split.
template <class Real>
void StagedLine<Real>::run_chunk(const Stage& stage, Complex* rows, Complex* output, Index task) const {
  const Index chunks = stage.chunks.count();
  const Index block_points = stage.passes.back().length();
  const auto start_of = [&](Index number) {
    return number / chunks * block_points + number % chunks * stage.chunks.width;
  };
  const Index start = start_of(task);
  const Index first = task % chunks * stage.chunks.width;
  const Index count = stage.chunks.width_of(task % chunks);
  const Complex* coming = rows + (start_of(task + 1) < this->length() ? start_of(task + 1) : start);
  for (const Joining<Real>& pass : stage.passes) {
    const bool closes = output != nullptr && &pass == &stage.passes.back();
    pass.kernel(closes)(&pass == &stage.passes.front()
                            ? pass.of_bins(first, count, block_points / pass.length())
                            : pass.of_bins_every(stage.chunks.total, first, count),
                        rows + start, (closes ? output : rows) + start, coming);
    coming += count / 2;
  }
}

template <class Real>
void StagedLine<Real>::transform(const Complex* input, Complex* output, const Work& work) const {
  Work rest = work;
  Complex* rows = input == output ? rest.take<Complex>(this->length()) : output;
  parallel_for(panels_.count(), work.threads, [&](Index panel, int worker) {
    open_panel(input, rows, panel, reinterpret_cast<Complex*>(rest.scratch + worker * buffer_bytes()), work);
  });
  for (const Stage& stage : stages_) {
    parallel_for(
        this->length() / stage.passes.back().length() * stage.chunks.count(), work.threads,
        [&](Index task, int) { run_chunk(stage, rows, &stage == &stages_.back() ? output : nullptr, task); });
  }
}

/// The cheapest stages from each span to the whole line, in cycles for each vector.
class StageSearch {
 public:
  struct Rest {
    double cost;
    int first;
    /// 1 if the stage has one pass.
    int second;
  };

  StageSearch(const Planner& planner, Index length)
      : costs_(planner),
        caches_(planner.profile().caches),
        complex_bytes_(planner.complex_bytes()),
        length_(length),
        trip_(planner.profile().trip(length * complex_bytes_, 2 * length * complex_bytes_) /
              costs_.vectors(length)) {}

  [[nodiscard]] const JoiningCosts& costs() const { return costs_; }

  Rest whole() {
    Rest best{std::numeric_limits<double>::infinity(), 0, 0};
    for (const int first : {16, 8}) {
      for (int second = max_butterfly_radix; second >= 4; --second) {
        const Index opening = Index{first} * second;
        if (length_ % opening != 0 || opening > longest_opening || length_ / opening < panel_columns)
          continue;
        const double cost = costs_.entering(first, length_) + costs_.joining(second, first, false) +
                            2 * trip(opening * complex_bytes_) + from(opening).cost;
        if (cost < best.cost) best = {cost, first, second};
      }
    }
    return best;
  }

  Rest from(Index span) {
    if (span == length_) return {0, 1, 1};
    if (const auto found = known_.find(span); found != known_.end()) return found->second;
    Rest best{std::numeric_limits<double>::infinity(), 0, 0};
    const Index rest = length_ / span;
    for (int first = max_butterfly_radix; first >= 2; --first) {
      if (rest % first != 0) continue;
      for (int second = first; second >= 1; --second) {
        const Index rows = Index{first} * second;
        if (rest % rows != 0) continue;
        const double passes =
            costs_.joining(first, span, true) + (second > 1 ? costs_.joining(second, span * first, true) : 0);
        if (std::isinf(passes)) continue;
        const double cost = passes + trip(caches_.chunk_bytes(rows)) + from(span * rows).cost;
        if (cost < best.cost * (1 - 1e-9)) best = {cost, first, second};
      }
    }
    return known_[span] = best;
  }

 private:
  [[nodiscard]] double trip(Index row_bytes) const {
    return trip_ * (1 + scattering_bytes / static_cast<double>(row_bytes));
  }

  JoiningCosts costs_;
  const Caches& caches_;
  Index complex_bytes_;
  Index length_;
  double trip_;
  std::map<Index, Rest> known_;
};

void offer_staged_line(Planner& planner, const Request& request, Candidates& candidates) {
  const Index length = request.length;
  const Index bytes = length * planner.complex_bytes();
  if (request.kind != Kind::complex || bytes < planner.profile().caches.second_level_bytes ||
      length >= longest_staged || !JoiningCosts(planner).suits(length))
    return;
  StageSearch search(planner, length);
  candidates.push_back({search.whole().cost * search.costs().vectors(length) *
                        planner.profile().staging[static_cast<std::size_t>(planner.precision())]});
}

template <class Real>
Transforms build_staged_line(Planner& planner, const Request& request, const Candidate& /*candidate*/) {
  StageSearch search(planner, request.length);
  Stages stages;
  for (Index span = 1; span < request.length; span *= product_of(stages.back())) {
    const StageSearch::Rest next = span == 1 ? search.whole() : search.from(span);
    stages.push_back(next.second > 1 ? Radices{next.first, next.second} : Radices{next.first});
  }
  return {std::make_unique<StagedLine<Real>>(*planner.kernels<Real>().lines(), planner.profile().caches,
                                             stages, request.length)};
}

}  // namespace

extern const Method staged_line_method{Scope::line, offer_staged_line, build_staged_line<float>,
                                       build_staged_line<double>};

}  // namespace argand::fft::cpu
