#pragma once

#include <atomic>
#include <cstddef>

#include "base/memory.hpp"

namespace argand {

/// Scratch memory for concurrent calls. It keeps a block for each call that ever ran at the same time, so it
/// allocates nothing once warm, and it takes no lock, so a forked child can go on using it.
class ScratchPool {
  struct Block;

 public:
  /// At least so many bytes, starting on a cache line, until it is destroyed.
  class Lease {
   public:
    Lease(ScratchPool& pool, Index bytes);
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;
    ~Lease() { block_->in_use.store(false, std::memory_order_release); }

    [[nodiscard]] std::byte* data() const { return block_->bytes.data(); }

   private:
    explicit Lease(Block* block) : block_(block) {}

    Block* block_;
  };

  ScratchPool() = default;
  ScratchPool(const ScratchPool&) = delete;
  ScratchPool& operator=(const ScratchPool&) = delete;
  ~ScratchPool();

 private:
  struct alignas(cache_line_bytes) Block {
    std::atomic<bool> in_use{true};
    AlignedArray<std::byte> bytes;
    Block* next = nullptr;
  };

  Block* claim();

  std::atomic<Block*> first_{nullptr};
};

}  // namespace argand
