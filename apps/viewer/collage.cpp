#include "collage.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace argand::viewer {
namespace {

constexpr std::size_t max_layers = 3;
/// Past this many doublings or halvings, a picture is one flat colour or one dot.
constexpr double max_octaves = 10;

}  // namespace

void Collage::reset(double width, double height) {
  width_ = width;
  height_ = height;
  layers_.clear();
}

Box Collage::place_of(const Texture& picture) const {
  const double wide = height_ * picture.width() / picture.height();
  return {(width_ - wide) / 2, 0, wide, height_};
}

bool Collage::add(Texture picture) {
  const Box place = place_of(picture);
  Layer layer{std::move(picture), place};
  const bool is_sharp = layer.pixel_size() <= 1;
  std::erase_if(layers_,
                [&](const Layer& old) { return is_sharp || old.pixel_size() >= layer.pixel_size(); });
  if (layers_.size() == max_layers) layers_.erase(layers_.begin() + 1);  // The first is the finest.
  layers_.push_back(std::move(layer));
  return is_sharp;
}

void Collage::shift(double right, double down) {
  for (Layer& layer : layers_) {
    layer.place.x += right;
    layer.place.y += down;
  }
}

void Collage::magnify(double x, double y, double factor) {
  for (auto& [texture, place] : layers_) {
    place = {x + (place.x - x) * factor, y + (place.y - y) * factor, place.width * factor,
             place.height * factor};
  }
  std::erase_if(layers_, [&](const Layer& layer) {
    return std::abs(std::log2(layer.place.height / height_)) > max_octaves;
  });
}

void Collage::show(const Box& canvas, const Texture* preview) const {
  // The coarsest first, and of equal ones the oldest.
  std::multimap<double, std::pair<const Texture*, Box>, std::greater<>> pictures;
  const auto add = [&](const Texture& texture, const Box& place) {
    pictures.emplace(place.height / texture.height(), std::pair(&texture, place));
  };
  for (const Layer& layer : layers_) add(layer.texture, layer.place);
  if (preview != nullptr) add(*preview, place_of(*preview));
  const double unit = canvas.height / height_;
  for (const auto& [coarseness, picture] : pictures) {
    const auto& [texture, place] = picture;
    texture->show(*ImGui::GetBackgroundDrawList(), {canvas.x + place.x * unit, canvas.y + place.y * unit,
                                                    place.width * unit, place.height * unit});
  }
}

}  // namespace argand::viewer
