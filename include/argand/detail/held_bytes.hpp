// For caches of plans. This header is not installed.
#pragma once

#include <cstdint>

namespace argand::detail {

/// The bytes of tables and scratch that this thread has allocated, less those that it has freed. The change
/// across a call is what that call kept.
std::int64_t bytes_held_by_thread() noexcept;

}  // namespace argand::detail
