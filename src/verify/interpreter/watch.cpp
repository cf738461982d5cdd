#include "verify/interpreter/watch.hpp"

#include <algorithm>
#include <array>

namespace argand::verify {
namespace {

constexpr Index warp = 32;
constexpr Index bank_row_bytes = 128;
constexpr Index sector_bytes = 32;

/// The distinct values of address / unit among the threads from `first` on that are not idle.
std::vector<Index> distinct_units(std::span<const Index> addresses, Index first, Index count, Index unit) {
  std::vector<Index> units;
  for (const Index address : addresses.subspan(first, std::min(count, std::ssize(addresses) - first))) {
    if (address >= 0) units.push_back(address / unit);
  }
  std::ranges::sort(units);
  units.erase(std::unique(units.begin(), units.end()), units.end());
  return units;
}

}  // namespace

const char* RaceWatch::load(Index byte, const Moment& now) {
  Word& word = words_[byte / grain_];
  if (is_shared_ && word.written < now.first_phase_of_group) return "which nothing has written";
  if (is_by_another_group(word.written, now)) return "in a race with a store of another group";
  if (word.written == now.phase && word.writer != now.thread)
    return "in a race with a store of another thread";
  word.reader = word.last_read != now.phase || word.reader == now.thread ? now.thread : several;
  word.last_read = now.phase;
  if (word.first_read == never) word.first_read = now.phase;
  return nullptr;
}

const char* RaceWatch::store(Index byte, const Moment& now) {
  Word& word = words_[byte / grain_];
  if (is_by_another_group(word.written, now)) return "in a race with a store of another group";
  if (is_by_another_group(word.first_read, now)) return "in a race with a load of another group";
  if (word.written == now.phase && word.writer != now.thread)
    return "in a race with a store of another thread";
  if (word.last_read == now.phase && word.reader != now.thread)
    return "in a race with a load of another thread";
  word.writer = now.thread;
  word.written = now.phase;
  return nullptr;
}

void Traffic::add_shared(std::span<const Index> addresses, Index element_bytes) {
  // Wide elements are served half or a quarter of a warp at a time, and narrow ones share a bank.
  const Index unit_bytes = std::max(element_bytes, bank_row_bytes / warp);
  const Index together = bank_row_bytes / unit_bytes;
  for (Index first = 0; first < std::ssize(addresses); first += together) {
    std::array<Index, warp> waiting{};
    for (const Index unit : distinct_units(addresses, first, together, unit_bytes))
      ++waiting[unit % together];
    const Index cycles = std::ranges::max(waiting);
    bank_cycles += cycles;
    least_bank_cycles += std::min<Index>(cycles, 1);
  }
}

void Traffic::add_global(std::span<const Index> addresses, Index element_bytes) {
  for (Index first = 0; first < std::ssize(addresses); first += warp) {
    sectors += std::ssize(distinct_units(addresses, first, warp, sector_bytes));
    least_sectors += divide_up(
        std::ssize(distinct_units(addresses, first, warp, element_bytes)) * element_bytes, sector_bytes);
  }
}

}  // namespace argand::verify
