// What the real-time classes share.
#pragma once

#include "signal/blocks.hpp"

namespace argand::signal {

/// Zeros, whose pages are all in memory, so that the first use causes no page fault.
template <class T>
AlignedArray<T> touched_zeros(Index size) {
  AlignedArray<T> array(size);
  std::fill_n(array.data(), size, T{});
  return array;
}

/// A real transform on the caller's thread. Both directions have run once, so it has its scratch memory.
template <class Real>
fft::Plan<Real> warm_plan(Index length) {
  const fft::Plan<Real> plan(Device::open("cpu", {.threads = 1}),
                             {.shape = {length}, .kind = fft::Kind::real});
  AlignedArray<Real> signal = touched_zeros<Real>(length);
  AlignedArray<std::complex<Real>> spectrum(length / 2 + 1);
  plan.forward(signal, spectrum);
  plan.inverse(spectrum, signal);
  return plan;
}

inline Index checked_channels(Index channels) {
  if (channels < 1 || channels > (1 << 16))
    fail(ErrorCode::invalid_argument, "there cannot be {} channels", channels);
  return channels;
}

/// The elements of one channel, along the axis before the channels.
template <class T>
struct Line {
  T& operator[](Index index) const { return data[index * stride]; }

  T* data;
  Index stride;
};

/// Throws `Error` unless the view has `axes` axes and then one of channels, which a single channel may leave
/// out.
template <class T>
void check_channels(const View<T>& view, std::size_t axes, Index channels, const char* name) {
  const Shape& shape = view.shape();
  if (shape.size() == axes + 1 ? shape[axes] != channels : shape.size() != axes || channels != 1) {
    fail(ErrorCode::invalid_argument, "{} of shape {} does not fit {} channel{}", name, to_string(shape),
         channels, channels == 1 ? "" : "s");
  }
  if (view.data() == nullptr && element_count(shape) > 0)
    fail(ErrorCode::invalid_argument, "{} is null", name);
}

/// Of a block (frames[, channels]).
template <class T>
Line<T> line_of(const View<T>& block, Index channel) {
  return {block.data() + channel * channels_at(block, 1).second, block.strides()[0]};
}

template <class From, class To>
void copy_line(const Line<From>& from, const Line<To>& to, Index count) {
  if (from.stride == 1 && to.stride == 1) return void(std::copy_n(from.data, count, to.data));
  for (Index i = 0; i < count; ++i) to[i] = from[i];
}

}  // namespace argand::signal
