#pragma once

#include <memory>
#include <mutex>
#include <new>

#include "geometry.hpp"

namespace argand::fftw3 {

/// Room for a row-major array of a plan, for data that the library cannot use where it lies. Its memory is
/// taken at once, so that a lack of it fails the planning, but it costs no pages before its first use.
class Staging {
  static constexpr std::align_val_t alignment{64};
  struct Free {
    void operator()(void* data) const { ::operator delete(data, alignment); }
  };
  using Memory = std::unique_ptr<void, Free>;

 public:
  Staging(std::size_t bytes, bool is_expected) : bytes_(bytes) {
    if (is_expected) kept_ = allocate();
  }

  /// The array for one call. A call that finds it taken gets one of its own.
  class Lease {
   public:
    explicit Lease(const Staging& staging) : staging_(staging), lock_(staging.mutex_, std::try_to_lock) {
      Memory& memory = lock_ ? staging.kept_ : own_;
      if (!memory) memory = staging.allocate();
    }

    [[nodiscard]] void* data() const { return (lock_ ? staging_.kept_ : own_).get(); }

    template <class T>
    [[nodiscard]] View<T> view(const Shape& shape) const {
      return {static_cast<T*>(data()), shape};
    }

   private:
    const Staging& staging_;
    std::unique_lock<std::mutex> lock_;
    Memory own_;
  };

 private:
  [[nodiscard]] Memory allocate() const { return Memory(::operator new(bytes_, alignment)); }

  std::size_t bytes_;
  mutable std::mutex mutex_;
  mutable Memory kept_;
};

template <class T>
void copy(const View<T>& source, const View<T>& target) {
  bindings::zip(source, target, [](const T& from, T& to) { to = from; });
}

}  // namespace argand::fftw3
