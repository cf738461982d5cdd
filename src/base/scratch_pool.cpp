#include "base/scratch_pool.hpp"

#include <utility>

namespace argand {

// Delegating makes the lease whole before it allocates, so a failure still frees the block for others.
ScratchPool::Lease::Lease(ScratchPool& pool, Index bytes) : Lease(pool.claim()) {
  if (block_->bytes.size() >= bytes) return;
  block_->bytes = {};
  block_->bytes = AlignedArray<std::byte>(bytes);
}

ScratchPool::Block* ScratchPool::claim() {
  for (Block* block = first_.load(std::memory_order_acquire); block != nullptr; block = block->next) {
    if (!block->in_use.load(std::memory_order_relaxed) &&
        !block->in_use.exchange(true, std::memory_order_acquire)) {
      return block;
    }
  }
  auto* block = new Block;
  block->next = first_.load();
  while (!first_.compare_exchange_weak(block->next, block)) {
  }
  return block;
}

ScratchPool::~ScratchPool() {
  for (Block* block = first_.load(); block != nullptr;) delete std::exchange(block, block->next);
}

}  // namespace argand
