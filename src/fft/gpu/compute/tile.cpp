#include "fft/gpu/compute/tile.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <tuple>

namespace argand::fft::compute {
namespace {

constexpr Index warp = 32;

Index floor_power_of_two(Index value) {
  return static_cast<Index>(std::bit_floor(static_cast<std::uint64_t>(std::max<Index>(value, 1))));
}

/// A short contiguous line gets smaller radices, so that it has enough threads to cover a sector.
Factors choose_radices(const TileRequest& request, const Hardware& hardware) {
  const Index run = std::min({request.source_run, request.target_run, hardware.sector});
  const Index covering = request.length * run / hardware.sector;
  return split_into_radices(request.length,
                            covering >= 4 ? std::min(covering, hardware.max_radix) : hardware.max_radix);
}

Index choose_bundles(const TileRequest& request, Index first_radix, const Hardware& hardware) {
  const Index twins = request.has_twins ? 2 : 1;
  const Index points = (request.length + request.spare_cells) * twins;
  const Index run = std::max(request.source_run, request.target_run);
  const Index for_threads = hardware.tiles.threads * first_radix / points;
  const Index for_columns =
      std::min({run, hardware.cache_line, hardware.tiles.bytes / hardware.point_bytes / points});
  const Index share = divide_up(request.bundles, hardware.limits.compute->processors);
  const Index wanted =
      std::max(std::min(std::max(for_threads, for_columns), share), std::min(hardware.sector, run));
  const Index bundles = std::min({wanted, hardware.capacity / points, request.bundles});

  // Whole runs, or else a part of one that starts on a sector.
  if (run <= bundles) return bundles / run * run;
  const Index short_run = std::min(request.source_run, request.target_run);
  return short_run > 1 && short_run <= bundles ? bundles / short_run * short_run
                                               : floor_power_of_two(bundles);
}

/// What a thread needs for a butterfly: its points, and room for twiddles and addresses.
Index registers_for(Index radix, bool is_crowded, const Hardware& hardware) {
  const Index words = std::max<Index>(radix, 8) * hardware.point_bytes / 4;
  return round_up(words * 3 / 2 + (is_crowded ? 48 : 32), 16);
}

/// The passes through the banks that these accesses take, `together` at a time.
Index bank_cycles(const std::vector<Cell<Index>>& cells, Index together, const Tile& tile) {
  Index cycles = 0;
  for (Index first = 0; first < std::ssize(cells); first += together) {
    std::array<Index, warp> waiting{};
    for (Index i = first; i < first + together; ++i) {
      if (cells[i].line < tile.lines) ++waiting[tile.address(cells[i]) % together];
    }
    cycles += std::ranges::max(waiting);
  }
  return cycles;
}

}  // namespace

Tile::Tile(const TileRequest& request, const Hardware& hardware)
    : length(request.length),
      radices(choose_radices(request, hardware)),
      heads(request.is_real && radices.size() > 1 ? radices[0] / 2 + 1 : radices[0]),
      spare_cells(request.spare_cells),
      bundles(choose_bundles(request, radices[0], hardware)),
      lines(bundles * (request.has_twins ? 2 : 1)),
      source_width(std::min(request.source_run, bundles)),
      target_width(std::min(request.target_run, bundles)) {
  const auto wastes_sectors = [&](Index width, Index radix) {
    return width < bundles && radix > 1 && width * length / radix < hardware.sector;
  };
  copies_in = spare_cells > 0 || wastes_sectors(source_width, radices.front());
  copies_out = spare_cells > 0 || request.needs_partners || wastes_sectors(target_width, radices.front());
  if (size() > 0) choose_shifts(hardware);
  choose_threads(request, hardware);
}

Index Tile::before(std::size_t stage) const { return product_of(std::span(radices).first(stage)); }

Index Tile::size() const {
  if (radices.size() == 1 && !copies_in && !copies_out) return 0;
  return lines * (rotates_ ? length : line_stride());
}

/// Tries every shift on what the first warps do in each stage.
void Tile::choose_shifts(const Hardware& hardware) {
  std::vector<Cell<Index>> cells;
  for (Index index = 0; index < 4 * warp && copies_in && spare_cells == 0; ++index) {
    const Task<Index> point = task(index, length, source_width);
    cells.push_back(cell_of_point(point.line, point.number));
  }
  for (std::size_t stage = 0; stage < radices.size(); ++stage) {
    for (Index index = 0; index < 4 * warp; ++index) {
      cells.push_back(
          cell(stage, task(index, butterflies(stage), stage == 0 ? source_width : target_width), 0));
    }
  }
  for (Index index = 0; index < 4 * warp && copies_out && spare_cells == 0; ++index) {
    const Task<Index> point = task(index, length, target_width);
    cells.push_back(cell_of_frequency(point.line, point.number));
  }

  const Index together = hardware.cache_line;
  std::tuple best{std::numeric_limits<Index>::max(), false, Index{0}, Index{0}, Index{0}};
  for (const bool rotating : {false, true}) {
    if (rotating && spare_cells > 0) continue;  // Their addresses come from a table.
    rotates_ = rotating;
    for (row_shift_ = 0; row_shift_ < together; ++row_shift_) {
      for (line_shift_ = 0; line_shift_ < together; ++line_shift_) {
        if (size() > hardware.capacity || size() > lines * (length + length / 4 + 2 + spare_cells)) continue;
        // A rotation costs arithmetic at every access, so it must spare many conflicts.
        const Index cost = bank_cycles(cells, together, *this) * (rotating ? 3 : 2);
        best = std::min(best, {cost, rotating, size(), row_shift_, line_shift_});
      }
    }
  }
  std::tie(std::ignore, rotates_, std::ignore, row_shift_, line_shift_) = best;
}

void Tile::choose_threads(const TileRequest& request, const Hardware& hardware) {
  const device::ComputeLimits& limits = *hardware.limits.compute;
  const Index tasks = lines * butterflies(0);
  const Index by_memory = size() > 0 ? hardware.capacity / size() : hardware.tiles.groups;
  // A tile that has a multiprocessor to itself needs all the threads that it can get. Plain powers of two can
  // spare some registers for them.
  const bool is_thrifty = by_memory == 1 && request.is_plain && is_power_of_two(length) &&
                          hardware.precision == Precision::f32 && radices[0] <= 16;
  const Index registers = registers_for(radices[0], request.is_crowded, hardware) - (is_thrifty ? 16 : 0);
  // Where two tiles fit a multiprocessor, so should the registers of two groups.
  const Index all_threads = limits.registers / registers / (4 * warp) * (4 * warp);
  const Index most = std::min(limits.max_threads, all_threads / std::min<Index>(by_memory, 2));
  groups.count = divide_up(request.bundles, bundles);
  groups.threads = round_up(divide_up(tasks, divide_up(tasks, most)), warp);
  groups.resident = std::min({by_memory, all_threads / groups.threads, hardware.tiles.groups});
}

}  // namespace argand::fft::compute
