// Every kind of transform is one forward complex transform, with a few steps on the way in and out:
//
//               way in                                      way out
//     x ──► step ──► step ──► complex transform ──► step ──► step ──► y
//
// A *line* is the points along one axis, and a *step* makes one line from another. A step takes no pass over
// memory: it wraps the function that loads a point or stores a result, and so becomes part of a kernel.
//
// The engines differ only in the end from which they drive the way out. A fragment is told which element of y
// it is, and *pulls* the results that it needs. A compute thread holds a result, and *pushes* it to wherever
// it belongs. Both pull on the way in. The functions of steps.hpp make both directions from one formula.
#pragma once

#include <array>
#include <optional>

#include "fft/gpu/algebra/context.hpp"

namespace argand::fft::algebra {

/// The imaginary parts of a real line are zero.
enum class Numbers { real, complex };

/// An element of a line, by its number.
using Getter = std::function<Complex(const Integer&)>;

/// A line to pull from.
struct Source {
  Index length;
  Getter load;
  /// They are set where there is a quicker way to `padded`, `pair` and `opposites` than through `load`.
  Getter load_padded{};
  Getter load_pair{};
  std::function<std::array<Complex, 2>(const Integer&)> load_opposites{};

  Complex operator[](const Integer& n) const { return load(n); }
  /// Zero from `length` on.
  [[nodiscard]] Complex padded(const Integer& n) const;
  /// Of a real line: x[2n] + i·x[2n + 1].
  [[nodiscard]] Complex pair(const Integer& n) const;
  /// x[n] and x[length - 1 - n], for any n but the last.
  [[nodiscard]] std::array<Complex, 2> opposites(const Integer& n) const;
};

/// A line to push to.
struct Sink {
  /// Takes element k. Before a step with a mirror, `others` gives the element that mirrors it.
  std::function<void(const Integer& k, const Complex& value, const Getter& others)> store;
  /// It is set where there is a quicker way to `put_pair` than through `store`.
  std::function<void(const Integer& k, const Complex& pair)> store_pair{};

  void put(const Integer& k, const Complex& value) const { store(k, value, {}); }
  /// Of a real line: y[2k] + i·y[2k + 1].
  void put_pair(const Integer& k, const Complex& pair) const;
};

/// How a step treats *pairs*: two neighbours of a real line, which memory can move in one access.
enum class Pairing {
  breaks,  ///< It takes the elements one by one.
  keeps,   ///< It hands on pairs as they come.
  needs,   ///< It touches its real line only in pairs.
};

struct Step {
  /// For people to read. A step too slight to mention has none.
  std::string name{};
  /// Of the line that it makes, where they differ from those of the line that it takes.
  std::optional<Index> length{};
  std::optional<Numbers> numbers{};

  /// The line that it makes from `x`.
  std::function<Source(Context&, const Source& x)> pull{};
  /// Where to push the line that it takes, so that `y` is made. Only steps of the way out have it.
  std::function<Sink(Context&, const Sink& y)> push{};

  /// How often pulling the whole line loads each element of `x`. An engine may first keep `x` in memory.
  Index rereads = 1;
  /// If it is set, element k is pushed together with its *partner*, the element (mirror - k) mod length.
  /// Only `each`, `cropped` and the steps of scaling.hpp may come between the transform and such a step.
  std::optional<Index> mirror{};
  Pairing pairing = Pairing::breaks;
};

/// In the order in which the data goes through them.
using Steps = std::vector<Step>;

Steps operator+(Steps first, const Steps& second);

struct Reduction {
  Steps way_in;
  /// Of the complex transform.
  Index length;
  Steps way_out;
  /// Whether a point of the transform takes so many loads that a thread needs more registers than usual.
  bool loads_much = false;
  /// If it is set, the line is convolved: its spectrum is multiplied by this, and transformed back unscaled.
  std::optional<Table> filter{};
  /// Whether the length is odd, the points are real, and the way out takes only the results below `wanted()`.
  /// An engine may then spare the others.
  bool is_real = false;

  [[nodiscard]] Index wanted() const { return is_real ? length / 2 + 1 : length; }

  /// The same with more steps before and after.
  [[nodiscard]] Reduction between(const Steps& before, const Steps& after) const;
  /// The same with its complex transform reduced further, by `inner`.
  [[nodiscard]] Reduction through(const Reduction& inner) const;

  /// The points of the complex transform, given the input; and where its results go, given the output.
  [[nodiscard]] Source points(Context& context, Source input) const;
  [[nodiscard]] Sink results(Context& context, Sink output) const;

  /// That of its one step with a mirror, if there is one.
  [[nodiscard]] std::optional<Index> mirror() const;
  /// Whether it touches the input, or the output, only in pairs.
  [[nodiscard]] bool loads_pairs() const;
  [[nodiscard]] bool stores_pairs() const;
  /// True for the transform of a single complex point.
  [[nodiscard]] bool changes_nothing() const { return length == 1 && way_in.empty() && way_out.empty(); }
};

}  // namespace argand::fft::algebra
