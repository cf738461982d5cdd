#pragma once

#include <memory>
#include <mutex>
#include <new>

#include "geometry.hpp"

namespace argand::fftw3 {

/// A row-major array of a plan, for data that the library cannot use where it lies. Its memory is taken at
/// once, so that a lack of it fails the planning, but it costs no pages before its first use.
template <class T>
class Staging {
  static constexpr std::align_val_t alignment{64};
  struct Free {
    void operator()(T* data) const { ::operator delete(data, alignment); }
  };
  using Memory = std::unique_ptr<T, Free>;

 public:
  Staging(const Shape& shape, bool is_expected) : shape_(shape) {
    if (is_expected) kept_ = allocate();
  }

  /// The array for one call. A call that finds it taken gets one of its own.
  class Lease {
   public:
    explicit Lease(const Staging& staging) : staging_(staging), lock_(staging.mutex_, std::try_to_lock) {
      Memory& memory = lock_ ? staging.kept_ : own_;
      if (!memory) memory = staging.allocate();
    }

    [[nodiscard]] View<T> view() const { return {(lock_ ? staging_.kept_ : own_).get(), staging_.shape_}; }

   private:
    const Staging& staging_;
    std::unique_lock<std::mutex> lock_;
    Memory own_;
  };

 private:
  [[nodiscard]] Memory allocate() const {
    return Memory(static_cast<T*>(::operator new(element_count(shape_) * sizeof(T), alignment)));
  }

  Shape shape_;
  mutable std::mutex mutex_;
  mutable Memory kept_;
};

}  // namespace argand::fftw3
