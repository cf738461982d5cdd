#include "saving.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>

#include "base/text.hpp"

namespace argand::viewer {
namespace {

/// Returns how it ended, which the terminal is told too, since the window may be gone by then.
std::string save(const std::string& path, const std::function<void(OutputFile&)>& write) {
  try {
    OutputFile file(path);
    write(file);
    file.commit();
  } catch (const std::exception& error) {
    std::string message = fmt::format("cannot write '{}': {}", path, error.what());
    std::fprintf(stderr, "argand: %s\n", message.c_str());
    return message;
  }
  std::puts(path.c_str());
  std::fflush(stdout);
  return "saved " + path;
}

}  // namespace

Saving::~Saving() = default;

void Saving::start(std::string_view extension, std::function<void(OutputFile&)> write) {
  const auto is_taken = [&](const std::string& path) {
    std::error_code unreadable;  // Writing will say why.
    return exists(std::filesystem::symlink_status(path_named(path), unreadable)) ||
           std::ranges::count(jobs_, path, &Job::path) > 0;
  };
  std::string path;
  for (int number = 1; path.empty() || is_taken(path); ++number)
    path = fmt::format("{}-{}.{}", stem_, number, extension);
  jobs_.push_back({path, std::async(std::launch::async, save, path, std::move(write))});
}

std::string Saving::status() {
  while (is_busy() && jobs_[0].outcome.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
    last_outcome_ = jobs_[0].outcome.get();
    jobs_.erase(jobs_.begin());
  }
  return is_busy() ? "saving " + jobs_[0].path : last_outcome_;
}

}  // namespace argand::viewer
