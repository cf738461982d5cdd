#pragma once

#include <vector>

#include "graphics.hpp"

namespace argand::viewer {

/// The pictures of recent views, each where its view now lies. They stand in for the present view's picture
/// until that is sharp. Places are in pixels of the canvas.
class Collage {
 public:
  /// It drops all pictures, so not while a frame shows them.
  void reset(double width, double height);

  /// A picture of the present view. Returns true if it is sharp.
  bool add(Texture picture);

  void shift(double right, double down);
  void magnify(double x, double y, double factor);

  /// Finer pictures lie over coarser ones. `preview`, if any, is one more of the present view.
  void show(const Box& canvas, const Texture* preview) const;

 private:
  struct Layer {
    [[nodiscard]] double pixel_size() const { return place.height / texture.height(); }

    Texture texture;
    Box place;
  };

  [[nodiscard]] Box place_of(const Texture& picture) const;

  double width_ = 1;
  double height_ = 1;
  std::vector<Layer> layers_;
};

}  // namespace argand::viewer
