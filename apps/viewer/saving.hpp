#pragma once

#include <functional>
#include <future>
#include <string>
#include <vector>

#include "base/file.hpp"

namespace argand::viewer {

/// Writes files on other threads, and never over one that exists.
class Saving {
 public:
  /// Names start with `stem`, which may have a folder.
  explicit Saving(std::string stem) : stem_(std::move(stem)) {}
  Saving(const Saving&) = delete;
  Saving& operator=(const Saving&) = delete;
  /// Waits for the files that are under way.
  ~Saving();

  /// Writes the first of STEM-1.EXTENSION, STEM-2.EXTENSION, ... that is free, and prints its name.
  void start(std::string_view extension, std::function<void(OutputFile&)> write);

  [[nodiscard]] bool is_busy() const { return !jobs_.empty(); }

  /// What is being written, or how the last file ended.
  std::string status();

 private:
  struct Job {
    std::string path;
    std::future<std::string> outcome;
  };

  std::string stem_;
  std::vector<Job> jobs_;
  std::string last_outcome_;
};

}  // namespace argand::viewer
