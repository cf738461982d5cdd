// A complex transform down adjacent columns, by decimation in time (Cooley and Tukey, 1965). A pass of radix
// R makes one transform of R·S points from R transforms Y_r of S points, where S is its span:
//
//   X[k + S·m] = Σ_r w_R^(rm) · w_RS^(rk) · Y_r[k]
//
// The sum is a butterfly, its R inputs are its legs, and the factors w_RS^(rk) are the twiddles. A panel is
// as many columns as suit the cache. Each column has a lane, so all of a row take the same twiddle.
//
//   input ──gather──> buffer ──middle passes──> buffer ──close──> output
//
// The opening pass gathers a panel's rows into a buffer in digit-reversed order. Later passes work in place
// and depth first, so that each block (the R·S rows of one transform) is finished while it is in the
// first-level cache, and the last one writes to the destination. An inverse is the forward transform of the
// rows 0, n-1, ..., 1, so it needs no tables.
#pragma once

#include <vector>

#include "fft/cpu/plan/pass_set.hpp"

namespace argand::fft::cpu {

/// In cycles, for a length with no prime factor above `max_loop_radix`.
double columns_cost(PassSet& set, Index length, Index width);

/// The table of a `LoopRadix`.
template <class Real>
AlignedArray<std::complex<Real>> loop_matrix(int radix);

template <class Real>
class Columns final : public ColumnTransform {
 public:
  using Complex = std::complex<Real>;

  /// Rows of `width` numbers.
  struct Rows {
    Complex* data;
    Index stride;
    Index width;
  };

  /// Split kernels need two radices or more.
  Columns(const Passes<Real>& kernels, const Caches& caches, const Radices& radices);

  void run(const Batch& columns, const Work& work) const override;
  void run_stacked(const Batch& columns, Index stack, const Work& work) const override;
  [[nodiscard]] Panels panels(Index columns) const override;
  [[nodiscard]] Index scratch_bytes(Index panel_width) const override;
  [[nodiscard]] std::string describe() const override;

  /// Leaves the result in `work.scratch`, in the inner layout, and returns it.
  Rows run_into_buffer(const Complex* input, Index stride, Index width, const Work& work) const;

  /// The transform of inner rows that lie in `buffer`, row j at `positions()[j]`. `output` may be the
  /// buffer. It does not scale.
  void run_on_ordered(const Rows& buffer, const Rows& output, const Work& work) const;

  /// The same in place and on one thread, for a `stack` of such buffers, one after the other. There are two
  /// passes or more.
  void run_on_stack(const Rows& buffers, Index stack, const Work& work) const;

  /// Some of the passes on such rows, in place, from the callers' layout and back to it.
  struct Part {
    std::size_t first_pass;
    std::size_t last_pass;
    /// It takes so many of the first pass's butterflies from this row on, and all that follow from them.
    Index first_row;
    Index butterflies;
    /// How many bytes on the next part lies; or 0.
    Index prefetch;
  };
  void run_in_place(const Rows& rows, const Part& part, std::byte* scratch) const;

  /// The position of each row.
  [[nodiscard]] std::vector<std::uint32_t> positions() const;

  [[nodiscard]] Index length() const { return length_; }
  [[nodiscard]] Radices radices() const;
  [[nodiscard]] bool has_one_pass() const { return passes_.size() == 1; }
  [[nodiscard]] int lanes() const { return kernels_.lanes; }
  /// What each thread needs for passes on rows that are the caller's.
  [[nodiscard]] Index loop_bytes() const { return loop_bytes_; }

 private:
  struct Pass {
    int radix;
    Index span;    // The product of the earlier radices.
    Index blocks;  // The product of the later ones.
    int kernel;    // Its index in the tables.
    AlignedArray<Complex> twiddles;
    AlignedArray<Complex> matrix;
  };

  /// What all passes of one call share.
  struct Job {
    Rows buffer;
    /// Null data leaves the result in the buffer, in the inner layout.
    Rows output;
    std::size_t first_pass;
    std::byte* loop_scratch;
    Lookahead* lookahead = nullptr;
    /// The passes before this one take the two fields of `InnerPass` below.
    std::size_t prefetching_passes = 0;
    Index prefetch = 0;
    Index lag = 0;
  };

  [[nodiscard]] Rows buffer_in(const Work& work, Index width) const;
  [[nodiscard]] Lookahead lookahead(const Work& work, Index stride, Index width, bool closes_in_place) const;
  void run_gathered(const Rows& buffer, const Rows& output, Index input_stride, const Work& work) const;
  void gather(const Complex* input, Index stride, Index width, const Rows& target, const Work& work) const;
  /// The only pass, or with kernel 1 a plain copy.
  void run_lone_pass(const Rows& input, const Rows& output, int kernel, const Work& work) const;
  /// The opening pass in place, from the callers' layout to the split one.
  void split_and_open(const Rows& rows, Index first_row, Index butterflies, const Job& job) const;
  void run_pass(const Job& job, std::size_t number, Index row, Index blocks, Index butterflies) const;
  void run_block(const Job& job, std::size_t last_pass, Index row) const;

  const Passes<Real>& kernels_;
  Index length_;
  Index panel_width_;
  Index loop_bytes_ = 0;
  /// A block of rows this small goes through all its passes at once; larger ones go depth first.
  Index block_bytes_;
  /// Rows whose distance in bytes has none of these bits compete for the same cache sets.
  Index aliasing_mask_;
  std::vector<Pass> passes_;
  /// Where the results of each opening butterfly go.
  std::vector<std::uint32_t> order_;
};

}  // namespace argand::fft::cpu
