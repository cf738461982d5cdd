// Pictures of a scene from the CPU, which reaches any depth, on threads that the window never waits for.
#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "io/image/row_source.hpp"
#include "io/scene/scene.hpp"

namespace argand::viewer {

/// The file's picture in 8-bit RGB, a band of rows at a time. It first fills in `file.fitted`.
io::RowSource picture_rows(io::SceneFile& file, const fractal::ProgressCallback& progress);

/// The scene with pixels `divisor` times as large, and one sample in each. It is at least as wide a view.
fractal::Scene coarsened(fractal::Scene scene, int divisor);

/// Draws the latest scene again and again, each time finer.
class Refinement {
 public:
  struct Picture {
    std::int64_t width;
    std::int64_t height;
    std::vector<std::uint8_t> rgb;
    io::SceneFile::Fitted fitted;
  };

  /// What has become of the latest scene.
  struct News {
    /// The finest that has not been taken yet.
    std::optional<Picture> picture{};
    bool is_finished = false;
    std::string_view task{};
    double share = 0;
    std::string error{};
  };

  /// `notify` is called on the other thread when there is a new picture.
  explicit Refinement(std::function<void()> notify);
  Refinement(const Refinement&) = delete;
  Refinement& operator=(const Refinement&) = delete;
  ~Refinement();

  /// Abandons the scene before.
  void start(const io::SceneFile& file);

  News take_news();

 private:
  void serve();
  void refine(io::SceneFile file, std::uint64_t request);

  /// Changes the news, unless a later request has come. Then it returns false.
  bool tell(std::uint64_t request, const std::function<void(News&)>& change);

  std::function<void()> notify_;
  std::mutex turn_;
  std::condition_variable requested_;
  std::optional<io::SceneFile> waiting_;
  std::uint64_t latest_ = 0;
  bool is_closing_ = false;
  News news_;
  std::thread thread_{&Refinement::serve, this};
};

}  // namespace argand::viewer
