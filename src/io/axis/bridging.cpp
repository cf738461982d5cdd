// The even frames x_k minimise
//
//   Σ_i w_i (y_i − Σ_k x_k sinc(p_i − k))²  +  λ Σ_k (Σ_j a_j x_(k−j))².
//
// The first sum asks that the band-limited curve through them pass through the frames y_i at their places
// p_i. The second settles what those leave open, such as a lost frame: a is a linear predictor of the series,
// so a gap is filled with the tones around it. x and a are found in turn, as in Janssen, Veldhuis and Vries,
// "Adaptive interpolation of discrete-time signals that can be modeled as autoregressive processes" (1986).
// The sinc is cut short by a window, so the normal equations are banded.
#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>
#include <vector>

#include "base/integer.hpp"
#include "io/axis/interpolation.hpp"

namespace argand::io {
namespace {

/// The taps of the sinc and of the predictor. More reach higher frequencies, at their square in time.
constexpr Index band_width = 16;
using Band = std::array<double, band_width>;

/// λ: larger ones amplify noise less, and smaller ones follow the frames more closely. Frames that lie close
/// together yet differ fit no band-limited curve but a wild one, so each of these is tried in turn.
constexpr std::array prior_weights{0.003, 0.1, 3.0};
/// A curve that swings this much further than any frame is wild. A sound one can reach about 1.5.
constexpr double most_overshoot = 2;
constexpr int prediction_rounds = 3;

/// Each block has a predictor of its own, and sees a margin of its neighbours.
constexpr Index block_frames = 4096;
constexpr Index margin_frames = 256;
/// Past the margin the series is taken for zero. These unknowns let it fade there.
constexpr Index fading_frames = 4 * band_width;

bool is_in_place(double place) { return std::abs(place - std::round(place)) < 1e-6; }

/// The weights of the frames from floor(place) − band_width / 2 + 1 on.
Band sinc_around(double place) {
  Band taps{};
  for (Index j = 0; j < band_width; ++j) {
    const double angle =
        std::numbers::pi * (place - std::floor(place) + band_width / 2.0 - static_cast<double>(1 + j));
    const double window = std::cos(angle / band_width);
    taps[j] = angle == 0 ? 1 : std::sin(angle) / angle * window * window;
  }
  const double sum = std::accumulate(taps.begin(), taps.end(), 0.0);
  for (double& tap : taps) tap /= sum;
  return taps;
}

/// By Burg's method, which is stable and needs few frames.
Band fit_predictor(std::span<const double> series) {
  std::vector<double> forward(series.begin(), series.end());
  std::vector<double> backward = forward;
  // As if there were faint noise, so that pure tones leave the equations solvable.
  const double noise = 1e-9 * std::inner_product(series.begin(), series.end(), series.begin(), 1e-290);
  Band predictor{1};
  for (Index order = 1; order < std::min<Index>(band_width, std::ssize(series) / 3); ++order) {
    double shared = 0;
    double energy = noise;
    for (Index k = order; k < std::ssize(series); ++k) {
      shared += forward[k] * backward[k - 1];
      energy += forward[k] * forward[k] + backward[k - 1] * backward[k - 1];
    }
    const double reflection = -2 * shared / energy;
    for (Index k = std::ssize(series) - 1; k >= order; --k) {
      backward[k] = backward[k - 1] + reflection * forward[k];
      forward[k] += reflection * backward[k - 1];
    }
    const Band shorter = predictor;
    for (Index j = 1; j <= order; ++j) predictor[j] += reflection * shorter[order - j];
  }
  return predictor;
}

/// matrix[k][d] is the element d columns right of the diagonal, in row k.
struct NormalEquations {
  explicit NormalEquations(Index size) : matrix(size), right(size) {}

  void add_frame(double place, double value, double weight) {
    const Band taps = sinc_around(place);
    const Index first = static_cast<Index>(std::floor(place)) - band_width / 2 + 1;
    for (Index j = 0; j < band_width; ++j) {
      right[first + j] += weight * taps[j] * value;
      for (Index d = 0; j + d < band_width; ++d) matrix[first + j][d] += weight * taps[j] * taps[j + d];
    }
  }

  void add_prior(const Band& predictor, double weight) {
    Band prior{1e-10};
    for (Index d = 0; d < band_width; ++d) {
      for (Index j = 0; j + d < band_width; ++j) prior[d] += weight * predictor[j] * predictor[j + d];
    }
    for (Band& row : matrix) {
      for (Index d = 0; d < band_width; ++d) row[d] += prior[d];
    }
  }

  /// By elimination, which needs no pivots since the matrix is positive definite.
  std::vector<double> solve() && {
    const Index size = std::ssize(right);
    for (Index k = 0; k < size; ++k) {
      const Band row = matrix[k];
      for (Index j = 1; j < std::min(band_width, size - k); ++j) {
        const double factor = row[j] / row[0];
        for (Index d = 0; j + d < band_width; ++d) matrix[k + j][d] -= factor * row[j + d];
        right[k + j] -= factor * right[k];
      }
    }
    for (Index k = size - 1; k >= 0; --k) {
      for (Index j = 1; j < std::min(band_width, size - k); ++j) right[k] -= matrix[k][j] * right[k + j];
      right[k] /= matrix[k][0];
    }
    return std::move(right);
  }

  std::vector<Band> matrix;
  std::vector<double> right;
};

void join_by_lines(std::span<const double> places, std::span<const double> values, std::span<double> even) {
  for (std::size_t k = 0, i = 0; k < even.size(); ++k) {
    const auto place = static_cast<double>(k);
    while (i + 2 < places.size() && places[i + 1] <= place) ++i;
    even[k] =
        std::lerp(values[i], values[i + 1], std::min(1.0, (place - places[i]) / (places[i + 1] - places[i])));
  }
}

/// From a first guess.
std::vector<double> fitted(const NormalEquations& frames, std::vector<double> series, double prior_weight) {
  for (int round = 0; round < prediction_rounds; ++round) {
    NormalEquations equations = frames;
    equations.add_prior(fit_predictor(series), prior_weight);
    const std::vector<double> solution = std::move(equations).solve();
    std::copy_n(solution.begin() + fading_frames, series.size(), series.begin());
  }
  return series;
}

/// Improves `even` from `first` on, where it holds a first guess.
void bridge_block(std::span<const double> places, std::span<const double> values, std::span<double> even,
                  Index first) {
  const Index from = std::max<Index>(first - margin_frames, 0);
  const Index count = std::min<Index>(first + block_frames + margin_frames, std::ssize(even)) - from;
  const auto begin = std::ranges::lower_bound(places, static_cast<double>(from) - 0.5);
  const auto end = std::ranges::lower_bound(places, static_cast<double>(from + count) - 0.5);
  if (end - begin == count && std::all_of(begin, end, is_in_place)) return;

  std::vector<double> series(even.begin() + from, even.begin() + from + count);
  const double mean = std::accumulate(series.begin(), series.end(), 0.0) / static_cast<double>(count);
  double scale = 0;
  for (const double value : series) scale = std::max(scale, std::abs(value - mean));
  if (!std::isnormal(scale)) return;
  for (double& value : series) value = (value - mean) / scale;

  NormalEquations frames(count + 2 * fading_frames);
  double peak = 1;
  for (auto place = begin; place != end; ++place) {
    const double value = (values[place - places.begin()] - mean) / scale;
    peak = std::max(peak, std::abs(value));
    // Frames that lie close together share one weight.
    const double room = place == begin || place + 1 == end ? 1 : (place[1] - place[-1]) / 2;
    frames.add_frame(*place - static_cast<double>(from - fading_frames), value, std::min(room, 1.0));
  }
  for (const double weight : prior_weights) {
    const std::vector<double> curve = fitted(frames, series, weight);
    if (!std::ranges::all_of(curve, [&](double value) { return std::abs(value) <= most_overshoot * peak; }))
      continue;
    for (Index k = first; k < std::min<Index>(first + block_frames, std::ssize(even)); ++k)
      even[k] = mean + scale * curve[k - from];
    return;
  }
}

}  // namespace

void bridge_frames(std::span<const double> places, std::span<const double> values, std::span<double> even) {
  join_by_lines(places, values, even);
  for (Index first = 0; first < std::ssize(even); first += block_frames)
    bridge_block(places, values, even, first);
  for (std::size_t i = 0; i < places.size(); ++i) {
    const auto frame = static_cast<std::size_t>(std::round(places[i]));
    if (is_in_place(places[i]) && frame < even.size()) even[frame] = values[i];
  }
}

}  // namespace argand::io
