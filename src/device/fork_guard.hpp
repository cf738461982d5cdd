#pragma once

#include <string_view>

namespace argand::device {

/// Belongs to a driver that has been started. Its threads and its channel to the GPU do not survive `fork`,
/// so a call in the child would fail oddly, or wait for ever.
class ForkGuard {
 public:
  ForkGuard();

  /// True in a process that was forked after this was made.
  [[nodiscard]] bool is_inherited() const;
  /// Throws `Error`, with the remedy, if so.
  void check(std::string_view driver) const;

 private:
  int forks_;
};

}  // namespace argand::device
