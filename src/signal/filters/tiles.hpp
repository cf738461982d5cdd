// A convolution in pieces. A tile of the result with R points along an axis needs R + K − 1 of the signal,
// extended by the edge rule. All tiles have one shape. A real kernel keeps real and imaginary parts apart, so
// for a transform two neighbouring real tiles travel as one complex one: a *pair*.
#pragma once

#include "fft/convolution_problem.hpp"
#include "signal/blocks.hpp"
#include "signal/edges.hpp"

namespace argand::signal {

/// Where the tiles lie.
struct Tiling {
  /// For transforms, with the convolved axes last in memory. `parts` is 2 for real samples.
  static Tiling for_transforms(const fft::ConvolutionProblem& problem, Edge edge, Index parts, bool on_cpu);
  /// For sums of products: bands of whole rows, row-major.
  static Tiling in_bands(const fft::ConvolutionProblem& problem, Edge edge);

  /// Whether one convolution of it all is less work: there the zeros at the two ends share their padding.
  [[nodiscard]] bool is_wasteful() const;

  /// Moves to the next pair that has the same rows. False after the last.
  bool advance(Shape& corner) const;

  const fft::ConvolutionProblem& problem;
  Edge edge;
  /// The tiles of a pair, which are neighbours along one axis.
  Index parts = 1;
  Index paired_axis = 0;
  /// The shapes of a tile, the distance between pairs, and where the first tile starts in the signal.
  Shape input = problem.shape;
  Shape output = problem.shape;
  Shape step = problem.shape;
  Shape origin = problem.first_result;
  /// Of a pair's elements.
  Strides strides{};
};

/// The copies between the signal, a pair of tiles and the result. They move bytes, so one version serves
/// every type of sample.
class TileMover {
 public:
  /// Gives rows of the signal. They stay valid until the next call.
  using ReadRows = std::function<Footprint(Index first, Index count)>;

  TileMover(const Tiling& tiling, Index sample_bytes);

  /// Fills the pair whose results start at `corner`, but for its zeros.
  void gather(const Shape& corner, const ReadRows& read, void* pair) const;

  /// Copies the results, which lie at the end of each axis of the pair, into a block that starts at row
  /// `first` of the result.
  void scatter(const Shape& corner, const void* pair, Index first, void* block,
               const Strides& block_strides) const;

 private:
  template <class Action>
  void for_each_tile(Shape corner, const Action& action) const;
  [[nodiscard]] std::vector<Run> runs_along(std::size_t axis, const Shape& corner) const;
  void place(const Run& run, std::size_t axis, const Shape& corner, const Footprint& from,
             std::byte* to) const;

  const Tiling& tiling_;
  Index bytes_;
  /// Of one tile, in samples.
  Strides strides_;
};

}  // namespace argand::signal
