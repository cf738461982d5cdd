// What the interpreter learns from the addresses that a kernel touches: races, and the cost to a real GPU.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/integer.hpp"

namespace argand::verify {

/// When an access happens. Groups run one after another, and a phase ends at each barrier and with each
/// group.
struct Moment {
  std::int32_t thread;
  std::int32_t phase;
  std::int32_t first_phase_of_group;
};

/// Remembers who last touched each word of one array, a word being `grain` bytes. Two accesses race if one is
/// a store and nothing orders them: they are by two threads of one group in one phase, or by two groups.
class RaceWatch {
 public:
  /// Shared memory is each group's own, and starts with nothing in it.
  RaceWatch(Index bytes, Index grain, bool is_shared)
      : words_(bytes / grain), grain_(grain), is_shared_(is_shared) {}

  /// Each returns what is wrong with the access, or null.
  [[nodiscard]] const char* load(Index byte, const Moment& now);
  [[nodiscard]] const char* store(Index byte, const Moment& now);

 private:
  static constexpr std::int32_t never = -1;
  static constexpr std::int32_t several = -2;

  struct Word {
    std::int32_t writer = never;
    std::int32_t written = never;
    std::int32_t reader = never;
    std::int32_t first_read = never;
    std::int32_t last_read = never;
  };

  [[nodiscard]] bool is_by_another_group(std::int32_t phase, const Moment& now) const {
    return !is_shared_ && phase != never && phase < now.first_phase_of_group;
  }

  std::vector<Word> words_;
  Index grain_;
  bool is_shared_;
};

/// The work of the memory system, for warps of 32 threads, 32 banks of 4 bytes and sectors of 32 bytes.
struct Traffic {
  /// Passes through the banks of shared memory, and how few there would be without conflicts.
  Index bank_cycles = 0;
  Index least_bank_cycles = 0;
  /// Sectors of global memory that warps touch, tables aside, and how few would hold what they ask for.
  Index sectors = 0;
  Index least_sectors = 0;

  /// Counts one instruction, given each thread's byte address, or -1 where it is idle.
  void add_shared(std::span<const Index> addresses, Index element_bytes);
  void add_global(std::span<const Index> addresses, Index element_bytes);
};

}  // namespace argand::verify
