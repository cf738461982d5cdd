#pragma once

#include <memory>

#include "device/backend.hpp"
#include "device/cuda/context.hpp"

namespace argand::device::cuda {

/// An array's bytes on a GPU. Copies go through the stream that its kernels run on, so they keep their order
/// even where that is a non-blocking stream, and are complete when they return.
class Memory final : public Buffer {
 public:
  Memory(std::shared_ptr<const Context> context, Stream stream, std::size_t bytes);
  /// Borrows. Throws `Error` unless the GPU has that many bytes at `address`.
  Memory(std::shared_ptr<const Context> context, Stream stream, std::size_t bytes, Address address);
  Memory(const Memory&) = delete;
  Memory& operator=(const Memory&) = delete;
  ~Memory() override;

  void write(const void* elements) override;
  void read(void* elements) const override;
  [[nodiscard]] void* device_data() const override { return reinterpret_cast<void*>(address_); }

 private:
  std::shared_ptr<const Context> context_;
  Stream stream_;
  std::size_t bytes_;
  Address address_ = 0;
  bool is_owned_ = false;
};

/// Throws `Error` if the stream is being captured. The driver would refuse a copy's wait too, but spoil the
/// capture.
void refuse_capture(const Session& cuda, Stream stream);

}  // namespace argand::device::cuda
