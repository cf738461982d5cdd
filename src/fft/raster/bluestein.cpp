// A transform of any length N as a convolution (Bluestein, 1970). With the chirp c[n] = e^(-πi·n²/N),
//
//     X[k] = c[k] · Σ_n (x[n]·c[n]) · conj(c[k - n]).
//
// The sum is done by two transforms of a smooth length M ≥ 2N - 1. The second is an inverse, computed as the
// conjugate of a forward transform of the conjugate, so the two share their shaders and twiddles.
#include "fft/raster/bluestein.hpp"

#include <bit>

#include "argand/fft.hpp"
#include "base/error.hpp"
#include "fft/raster/stockham.hpp"
#include "fft/roots.hpp"

namespace argand::fft::raster {
namespace {

using Wide = std::complex<double>;

/// The shortest of 2^k, 3·2^k and 5·2^k that holds the convolution. Other factors would save little length,
/// and cost passes and accuracy.
Index padded_length(Index length) {
  const auto at_least = [&](Index odd) {
    return odd *
           static_cast<Index>(std::bit_ceil(static_cast<std::uint64_t>(divide_up(2 * length - 1, odd))));
  };
  return std::min({at_least(1), at_least(3), at_least(5)});
}

std::vector<Wide> chirp_of(Index length) {
  const Roots<float> roots(2 * length);
  std::vector<Wide> chirp(length);
  for (Index n = 0; n < length; ++n) chirp[n] = roots.wide(n * n % (2 * length));
  return chirp;
}

/// The spectrum of conj(c), wrapped round, with the inverse transform's 1/M. It is computed in f64, so that
/// it is rounded only once.
std::vector<Wide> filter_of(Index length, Index padded) {
  const std::vector<Wide> chirp = chirp_of(length);
  std::vector<Wide> filter(padded);
  for (Index n = 0; n < length; ++n) filter[n] = filter[(padded - n) % padded] = std::conj(chirp[n]);
  Plan<double>(Device::open("cpu"), {.shape = {padded}, .norm = Norm::forward}).forward(filter, filter);
  return filter;
}

Chain::Table narrowed(const std::vector<Wide>& values) { return {values.begin(), values.end()}; }

}  // namespace

void add_bluestein(Chain& chain, const Lines& lines, const device::Limits& limits) {
  const Index length = lines.length();
  const Lines padded = lines.resized(padded_length(length));
  const Index most = max_elements(limits, device::ElementType::c64);
  if (element_count(padded.shape()) > most) {
    fail(ErrorCode::unsupported,
         "the length {} has a prime factor above 13 and needs a work array of shape {}, but {} holds at most "
         "{} "
         "elements in one array",
         length, to_string(padded.shape()), limits.name, most);
  }
  const int chirp = chain.table(fmt::format("chirp {}", length), [&] { return narrowed(chirp_of(length)); });
  const int filter = chain.table(fmt::format("filter {}", length),
                                 [&] { return narrowed(filter_of(length, padded.length())); });

  chain.add({fmt::format("axis {}, chirp and pad to {}", lines.axis(), padded.length()), padded.shape(),
             [=](const Fragment& fragment) {
               Lines::Place place = padded.place_of(fragment.position);
               const kernel::Boolean is_signal = place.along < length;
               place.along = select(is_signal, place.along, 0);
               return select(is_signal,
                             fragment.source(lines.index_of(place)) * fragment.table(chirp)[place.along], {});
             }});

  add_stockham(chain, padded);
  chain.last().name += ", filter";
  chain.last().compute = [=, spectrum = chain.last().compute](const Fragment& fragment) {
    return conjugate(spectrum(fragment) * fragment.table(filter)[padded.place_of(fragment.position).along]);
  };
  add_stockham(chain, padded);

  chain.add(
      {fmt::format("axis {}, crop and chirp", lines.axis()), lines.shape(), [=](const Fragment& fragment) {
         const Lines::Place place = lines.place_of(fragment.position);
         return conjugate(fragment.source(padded.index_of(place))) * fragment.table(chirp)[place.along];
       }});
}

}  // namespace argand::fft::raster
