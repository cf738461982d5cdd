#pragma once

#include <map>
#include <memory>
#include <mutex>

namespace argand::device {

/// A device's compiled kernels, so that equal ones are compiled once. Threads may share it.
template <class Key, class Compiled>
class KernelCache {
 public:
  /// `compile` runs without the lock, since it is slow.
  template <class Compile>
  std::shared_ptr<const Compiled> find(const Key& key, const Compile& compile) {
    {
      const std::scoped_lock lock(turn_);
      if (const auto known = kernels_.find(key); known != kernels_.end()) return known->second;
    }
    const std::shared_ptr<const Compiled> made = compile();
    const std::scoped_lock lock(turn_);
    if (kernels_.size() > capacity)
      std::erase_if(kernels_, [](const auto& entry) { return entry.second.use_count() == 1; });
    return kernels_.try_emplace(key, made).first->second;
  }

 private:
  /// Past this many, those that no plan uses are dropped: compiling again against the driver's memory.
  static constexpr std::size_t capacity = 256;

  std::mutex turn_;
  std::map<Key, std::shared_ptr<const Compiled>> kernels_;
};

}  // namespace argand::device
