#pragma once

#include <vector>

namespace argand::io {

/// Finds the most common of some small numbers. Of those that draw, the first to get there wins.
class Vote {
 public:
  void add(std::size_t choice) {
    if (choice >= counts_.size()) counts_.resize(choice + 1);
    if (++counts_[choice] > counts_[winner_]) winner_ = choice;
  }

  [[nodiscard]] std::size_t winner() const { return winner_; }

 private:
  std::vector<std::size_t> counts_;
  std::size_t winner_ = 0;
};

}  // namespace argand::io
