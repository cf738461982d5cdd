// A picture, its spectrum, and what is left of it under a painted mask. Each channel is transformed once; a
// change of the mask costs a multiplication and an inverse transform, texture to texture.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "argand/fft.hpp"
#include "argand/gl.hpp"
#include "graphics.hpp"
#include "io/image/png.hpp"
#include "mask.hpp"
#include "pages.hpp"
#include "saving.hpp"

namespace argand::viewer {
namespace {

using Complex = std::complex<float>;
using Format = Texture::Format;

constexpr double bar_height = 62;
constexpr double gap = 8;
constexpr double caption_height = 20;
/// A larger spectrum is shown by the strongest bin of each block, as an average would hide its peaks.
constexpr Index largest_chart = 640;

constexpr std::string_view join_shader = R"(
  result = vec4(texelFetch(a, texel, 0).r, texelFetch(b, texel, 0).r, texelFetch(c, texel, 0).r, 1.0);)";

/// numbers: whether the mean is kept.
constexpr std::string_view mask_shader = R"(
  bool is_kept = texel == ivec2(0) && numbers.x > 0.0;
  result = texelFetch(a, texel, 0) * (is_kept ? 1.0 : texelFetch(b, texel, 0).r);)";

/// numbers: the picture's width and height, and the side of a block. White is 20 dB below a white picture's
/// mean, and black is about the level of rounding to 8 bits.
constexpr std::string_view chart_shader = R"(
  ivec2 whole = ivec2(numbers.xy);
  int side = int(numbers.z);
  float power = 1e-20;
  for (int i = 0; i < side * side; ++i) {
    ivec2 k = min(texel * side + ivec2(i % side, i / side), whole - 1) - whole / 2;
    ivec2 bin = ((k.x < 0 ? -k : k) + whole) % whole;
    vec2 r = texelFetch(a, bin, 0).xy, g = texelFetch(b, bin, 0).xy, blue = texelFetch(c, bin, 0).xy;
    power = max(power, (dot(r, r) + dot(g, g) + dot(blue, blue)) / 3.0);
  }
  float count = numbers.x * numbers.y;
  float black = log(1e-5 * count), white = log(1e-2 * count * count);
  result = vec4(vec3(clamp((log(power) - black) / (white - black), 0.0, 1.0)), 1.0);)";

constexpr std::string_view tint_shader = R"(
  ivec2 whole = textureSize(b, 0);
  ivec2 k = min(texel * int(numbers.z) + int(numbers.z) / 2, whole - 1) - whole / 2;
  vec3 level = texelFetch(a, texel, 0).rgb;
  result = vec4(mix(vec3(0.45, 0.05, 0.05) + 0.3 * level, level, texelFetch(b, (k + whole) % whole, 0).r), 1.0);)";

/// A texture, and the same as an array.
template <class T>
struct Shared {
  Shared(const Device& gpu, const Shape& shape)
      : texture(std::is_same_v<T, float> ? Format::real : Format::complex, shape[1], shape[0]),
        array(gl::borrow_texture<T>(gpu, texture.name(), shape)) {}

  Texture texture;
  Array<T> array;
};

class FilterView final : public Page {
 public:
  FilterView(const Device& gpu, io::Dataset picture, std::string name, std::string stem)
      : picture_(std::move(picture)),
        name_(std::move(name)),
        width_(picture_.shape()[1]),
        height_(picture_.shape()[0]),
        block_(divide_up(std::max(width_, height_), largest_chart)),
        original_(Format::color, width_, height_),
        filtered_(Format::color, width_, height_),
        chart_(Format::color, divide_up(width_, block_), divide_up(height_, block_)),
        tinted_chart_(Format::color, chart_.width(), chart_.height()),
        shares_(Format::byte, width_, height_),
        mask_(width_, height_),
        plan_(gpu, {.shape = {height_, width_}, .kind = fft::Kind::real}),
        masked_(gpu, plan_.spectrum_shape()),
        saving_(std::move(stem)) {
    for (Index channel = 0; channel < (io::channels_of_picture(picture_.shape()) < 3 ? 1 : 3); ++channel) {
      planes_.emplace_back(gpu, plan_.shape()).array.write(plane_of(picture_, channel));
      plan_.forward(planes_.back().array, spectra_.emplace_back(gpu, plan_.spectrum_shape()).array);
    }
    join_planes(original_);
    Pass(chart_shader).draw(chart_, {of(spectra_, 0), of(spectra_, 1), of(spectra_, 2)}, chart_numbers());
  }

  void handle(const Event& event) override {
    const Box pane = panes_[1];
    const bool is_inside = pane.contains(event.x, event.y);
    const double bins = static_cast<double>(width_) / pane.width;
    const Mask::Spot spot{(event.x - pane.x) * bins - 0.5 - std::floor(static_cast<double>(width_) / 2),
                          (event.y - pane.y) * bins - 0.5 - std::floor(static_cast<double>(height_) / 2)};
    if (event.kind == Event::Kind::press && is_inside && event.code <= 1) {
      mask_.remember();
      button_ = event.code;
    }
    if (event.kind == Event::Kind::release) button_.reset();
    if (button_ && (event.kind == Event::Kind::press || event.kind == Event::Kind::move)) {
      mask_.paint(event.kind == Event::Kind::move ? spot_ : spot, spot, std::max(1.0, brush_ * bins),
                  *button_ == 0);
      has_changed_ = true;
    }
    spot_ = spot;
    if (event.kind == Event::Kind::scroll && is_inside)
      brush_ = std::clamp(brush_ * std::pow(1.25F, static_cast<float>(event.notches)), 1.0F, largest_brush);
    if (event.kind == Event::Kind::key) press(event.code);
  }

  std::string draw() override {
    draw_bar();
    filter();
    draw_panes();
    return fmt::format("argand: {}", name_);
  }

  [[nodiscard]] bool is_busy() const override { return saving_.is_busy(); }

 private:
  static constexpr float largest_brush = 200;

  /// A grey picture's one plane stands for all three colours.
  template <class T>
  static const Texture* of(const std::vector<Shared<T>>& planes, std::size_t color) {
    return &planes[color % planes.size()].texture;
  }

  [[nodiscard]] View<float> plane_of(io::Dataset& picture, Index channel) const {
    const Index channels = io::channels_of_picture(picture.shape());
    return {picture.span<float>().data() + channel, {height_, width_}, {width_ * channels, channels}};
  }

  [[nodiscard]] std::array<float, 4> chart_numbers() const {
    return {static_cast<float>(width_), static_cast<float>(height_), static_cast<float>(block_)};
  }

  void join_planes(const Texture& target) const {
    join_.draw(target, {of(planes_, 0), of(planes_, 1), of(planes_, 2)});
    target.make_mipmaps();
  }

  void filter() {
    if (!std::exchange(has_changed_, false)) return;
    shares_.write(mask_.shares().data());
    for (std::size_t channel = 0; channel < planes_.size(); ++channel) {
      multiply_.draw(masked_.texture, {&spectra_[channel].texture, &shares_}, {keeps_mean_ ? 1.0F : 0.0F});
      plan_.inverse(masked_.array, planes_[channel].array);
    }
    join_planes(filtered_);
    tint_.draw(tinted_chart_, {&chart_, &shares_}, chart_numbers());
  }

  void press(int key) {
    if (key == 'p') return save();
    if (key != 'c' && key != 'i' && key != 'u') return;
    key == 'u' ? mask_.undo() : mask_.remember();
    if (key == 'c') mask_.clear();
    if (key == 'i') mask_.invert();
    has_changed_ = true;
  }

  /// Alpha stays as it is, and so does the bit depth.
  void save() {
    filter();
    const auto result = std::make_shared<io::Dataset>(picture_.converted<float>(false));
    for (Index channel = 0; channel < std::ssize(planes_); ++channel)
      planes_[channel].array.read(plane_of(*result, channel));
    saving_.start("png", [result](OutputFile& out) {
      const auto write_as = [&]<class Sample>(Sample white) {
        io::Dataset samples = io::Dataset::of<Sample>(result->shape());
        std::ranges::transform(result->span<float>(), samples.span<Sample>().begin(), [&](float value) {
          return static_cast<Sample>(std::lround(std::clamp(value, 0.0F, 1.0F) * static_cast<float>(white)));
        });
        io::write_png(out, samples);
      };
      result->bit_depth > 8 ? write_as(std::uint16_t{65535}) : write_as(std::uint8_t{255});
    });
  }

  void draw_bar() {
    begin_panel("bar", {0, 0, ImGui::GetIO().DisplaySize.x, bar_height});
    for (const auto& [label, key] :
         {std::pair{"Undo (U)", 'u'}, {"Invert (I)", 'i'}, {"Clear (C)", 'c'}, {"Save picture (P)", 'p'}}) {
      if (ImGui::Button(label)) press(key);
      ImGui::SameLine();
    }
    ImGui::SetNextItemWidth(90);
    ImGui::SliderFloat("brush", &brush_, 1, largest_brush, "%.0f",
                       ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
    ImGui::SameLine();
    has_changed_ |= ImGui::Checkbox("keep the mean", &keeps_mean_);
    ImGui::TextDisabled("On the spectrum, the left button blocks and the right one restores.");
    ImGui::SameLine();
    ImGui::TextUnformatted(saving_.status().c_str());
    ImGui::End();
  }

  void draw_panes() {
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const double top = bar_height + caption_height;
    const double aspect = static_cast<double>(width_) / static_cast<double>(height_);
    const double wide = std::max(1.0, std::min((display.x - 4 * gap) / 3, (display.y - top - gap) * aspect));
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const std::array textures{&original_, &tinted_chart_, &filtered_};
    for (int i = 0; i < 3; ++i) {
      const double middle = display.x / 2 + (i - 1) * (display.x - gap) / 3;
      const Box pane =
          panes_.at(i) = {std::round(middle - wide / 2),
                          std::round((top + display.y - gap - wide / aspect) / 2), wide, wide / aspect};
      textures.at(i)->show(list, pane);
      list.AddText(Box{pane.x, pane.y - caption_height + 3}.corner(), IM_COL32_WHITE,
                   std::array{"Picture", "Spectrum", "Filtered"}.at(i));
    }
    if (const ImVec2 pointer = ImGui::GetMousePos(); panes_[1].contains(pointer.x, pointer.y))
      list.AddCircle(pointer, brush_, IM_COL32(255, 210, 90, 255));
  }

  io::Dataset picture_;
  std::string name_;
  Index width_;
  Index height_;
  Index block_;

  Texture original_;
  Texture filtered_;
  Texture chart_;
  Texture tinted_chart_;
  Texture shares_;
  Pass join_{join_shader};
  Pass multiply_{mask_shader};
  Pass tint_{tint_shader};

  Mask mask_;
  fft::Plan<float> plan_;
  /// One for each colour: first the picture's, and from then on the filtered one's.
  std::vector<Shared<float>> planes_;
  std::vector<Shared<Complex>> spectra_;
  Shared<Complex> masked_;
  bool has_changed_ = true;
  bool keeps_mean_ = true;

  std::array<Box, 3> panes_{};
  /// Its radius on the screen.
  float brush_ = 12;
  /// The one that is painting.
  std::optional<int> button_;
  Mask::Spot spot_{};
  Saving saving_;
};

}  // namespace

std::unique_ptr<Page> filter_view(const Device& gpu, io::Dataset picture, std::string name,
                                  std::string stem) {
  return std::make_unique<FilterView>(gpu, std::move(picture), std::move(name), std::move(stem));
}

}  // namespace argand::viewer
