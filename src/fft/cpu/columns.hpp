// A complex transform down columns, by decimation in time (Cooley and Tukey, 1965).
//
// The opening pass gathers a panel's rows into a buffer in digit-reversed order. Later passes work in place
// and depth first, so that each block is finished while it is in the first-level cache, and the last one
// writes to the destination. An inverse is the forward transform of the rows 0, n-1, ..., 1, so it needs no
// tables.
#pragma once

#include <vector>

#include "fft/cpu/kernels.hpp"
#include "fft/cpu/transform.hpp"

namespace argand::fft::cpu {

/// In the order of the passes.
using Radices = std::vector<int>;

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

  Columns(const Kernels<Real>& kernels, const Radices& radices);

  void run(const Batch& columns, const Work& work) const override;
  [[nodiscard]] Panels panels(Index columns) const override;
  [[nodiscard]] Index scratch_bytes(Index panel_width) const override;
  [[nodiscard]] std::string describe() const override;

  /// Leaves the result in `work.scratch`, and returns it.
  Rows run_into_buffer(const Complex* input, Index stride, Index width, const Work& work) const;

  /// The transform of rows that lie in `buffer`, row j at `position(j)`. `output` may be the buffer.
  void run_on_ordered(const Rows& buffer, const Rows& output, Real scale, int threads) const;

  /// The position of each row.
  [[nodiscard]] std::vector<std::uint32_t> positions() const;

  [[nodiscard]] Index length() const { return length_; }
  [[nodiscard]] std::string describe_radices() const;

 private:
  struct Pass {
    int radix;
    Index span;    // The product of the earlier radices.
    Index blocks;  // The product of the later ones.
    void (*kernel)(const TwiddlePass<Real>&);
    AlignedArray<Complex> twiddles;
    AlignedArray<Complex> matrix;
  };

  /// What all passes of one call share.
  struct Job {
    Rows buffer;
    Rows output;
    std::size_t first_pass;
    Real scale;
  };

  [[nodiscard]] Rows buffer_in(const Work& work, Index width) const;
  void gather(const Complex* input, Index stride, Index width, const Rows& target, const Work& work) const;
  void transform(const Complex* input, Index stride, Index width, const Rows& output, const Work& work) const;
  void run_pass(const Job& job, std::size_t number, Index row, Index blocks, Index butterflies) const;
  void run_block(const Job& job, std::size_t last_pass, Index row) const;

  const Kernels<Real>& kernels_;
  Index length_ = 1;
  std::vector<Pass> passes_;
  void (*opening_kernel_)(const OpeningPass<Real>&);
  /// Where the results of each opening butterfly go.
  std::vector<std::uint32_t> order_;
};

}  // namespace argand::fft::cpu
