#include "io/plot/canvas.hpp"

#include <cairo-svg.h>

#include <array>
#include <cmath>
#include <numbers>

#include "base/error.hpp"
#include "io/encoding.hpp"

namespace argand::io {
namespace {

using Surface = std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)>;

/// Cairo refuses all further drawing after a text with broken UTF-8 or a noncharacter.
std::string drawable(std::string_view text) {
  std::string valid = as_utf8(text);
  for (std::size_t i = 0; i < valid.size(); ++i) {
    const std::string_view rest = std::string_view(valid).substr(i);
    if (static_cast<unsigned char>(valid[i]) < ' ') valid[i] = ' ';
    if (rest.starts_with("\xef\xb7") || rest.starts_with("\xef\xbf")) valid.replace(i, 3, "\ufffd");
    if (static_cast<unsigned char>(valid[i]) >= 0xf0 && valid[i + 2] == '\xbf') valid.replace(i, 4, "\ufffd");
  }
  return valid;
}

}  // namespace

struct Canvas::State {
  static cairo_status_t append(void* svg, const unsigned char* bytes, unsigned length) {
    static_cast<std::string*>(svg)->append(bytes, bytes + length);
    return CAIRO_STATUS_SUCCESS;
  }

  State(Output& target, int width, int height)
      : output(target),
        surface(output.kind() == FileKind::drawing
                    ? cairo_svg_surface_create_for_stream(append, &svg, width, height)
                    : cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height),
                cairo_surface_destroy),
        owner(cairo_create(surface.get()), cairo_destroy) {}

  /// The context, with that ink.
  [[nodiscard]] cairo_t* pen(Ink ink = text_ink) const {
    cairo_set_source_rgb(owner.get(), (ink >> 16) / 255.0, (ink >> 8 & 255) / 255.0, (ink & 255) / 255.0);
    return owner.get();
  }

  [[nodiscard]] Dataset pixels() const {
    const Index rows = cairo_image_surface_get_height(surface.get());
    const Index columns = cairo_image_surface_get_width(surface.get());
    Dataset picture = Dataset::of<std::uint8_t>({rows, columns, 3});
    auto target = picture.span<std::uint8_t>().begin();
    for (const Ink ink : std::span(reinterpret_cast<const Ink*>(cairo_image_surface_get_data(surface.get())),
                                   rows * columns)) {
      for (const int shift : {16, 8, 0}) *target++ = ink >> shift & 255;
    }
    return picture;
  }

  Output& output;
  std::string svg;
  Surface surface;
  std::unique_ptr<cairo_t, decltype(&cairo_destroy)> owner;
};

Canvas::Canvas(Output& output, int width, int height)
    : state_(std::make_unique<State>(output, width, height)) {
  cairo_t* pen = state_->pen(0xffffff);
  cairo_paint(pen);
  cairo_set_line_join(pen, CAIRO_LINE_JOIN_ROUND);
  cairo_select_font_face(pen, "sans-serif", CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_NORMAL);
  cairo_font_options_t* options = cairo_font_options_create();
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  cairo_set_font_options(pen, options);
  cairo_font_options_destroy(options);
}

Canvas::~Canvas() = default;

void Canvas::line(std::span<const Point> points, Ink ink, double width) {
  cairo_t* pen = state_->pen(ink);
  cairo_new_path(pen);
  for (const Point point : points) cairo_line_to(pen, point.x, point.y);
  cairo_set_line_width(pen, width);
  cairo_stroke(pen);
}

void Canvas::line(Point from, Point to, Ink ink) {
  const auto crisp = [](Point point) { return Point{std::floor(point.x) + 0.5, std::floor(point.y) + 0.5}; };
  line(std::array{crisp(from), crisp(to)}, ink, 1);
}

void Canvas::dot(Point centre, double radius, Ink ink) {
  cairo_t* pen = state_->pen(ink);
  cairo_new_path(pen);
  cairo_arc(pen, centre.x, centre.y, radius, 0, 2 * std::numbers::pi);
  cairo_fill(pen);
}

void Canvas::fill(const Box& box, Ink ink) {
  cairo_t* pen = state_->pen(ink);
  cairo_rectangle(pen, box.left, box.top, box.width(), box.height());
  cairo_fill(pen);
}

void Canvas::frame(const Box& box) {
  cairo_t* pen = state_->pen();
  cairo_rectangle(pen, box.left - 0.5, box.top - 0.5, box.width() + 1, box.height() + 1);
  cairo_set_line_width(pen, 1);
  cairo_stroke(pen);
}

void Canvas::image(const Box& box, std::span<const Ink> pixels, Index columns) {
  const auto width = static_cast<int>(columns);
  const auto height = static_cast<int>(std::ssize(pixels) / columns);
  const Surface picture(cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height), cairo_surface_destroy);
  if (cairo_surface_status(picture.get()) != CAIRO_STATUS_SUCCESS) throw std::bad_alloc();
  std::ranges::copy(pixels, reinterpret_cast<Ink*>(cairo_image_surface_get_data(picture.get())));
  cairo_surface_mark_dirty(picture.get());
  cairo_t* pen = state_->pen();
  cairo_save(pen);
  cairo_translate(pen, box.left, box.top);
  cairo_scale(pen, box.width() / width, box.height() / height);
  cairo_set_source_surface(pen, picture.get(), 0, 0);
  cairo_pattern_set_filter(cairo_get_source(pen), CAIRO_FILTER_NEAREST);
  cairo_paint(pen);
  cairo_restore(pen);
}

double Canvas::text_width(std::string_view text, double size) {
  cairo_text_extents_t extents{};
  cairo_set_font_size(state_->owner.get(), size);
  cairo_text_extents(state_->owner.get(), drawable(text).c_str(), &extents);
  return extents.x_advance;
}

void Canvas::text(Point place, std::string_view text, const TextStyle& style) {
  constexpr double half_digit_height = 0.36;
  const double length = text_width(text, style.size);
  cairo_t* pen = state_->pen(style.ink);
  cairo_save(pen);
  cairo_translate(pen, std::round(place.x), std::round(place.y));
  if (style.upwards) cairo_rotate(pen, -std::numbers::pi / 2);
  cairo_move_to(pen, std::round(-style.anchor * length), std::round(half_digit_height * style.size));
  cairo_show_text(pen, drawable(text).c_str());
  cairo_new_path(pen);
  cairo_restore(pen);
}

void Canvas::finish() {
  const bool is_svg = state_->output.kind() == FileKind::drawing;
  (is_svg ? cairo_surface_finish : cairo_surface_flush)(state_->surface.get());
  for (const cairo_status_t status :
       {cairo_status(state_->owner.get()), cairo_surface_status(state_->surface.get())}) {
    if (status != CAIRO_STATUS_SUCCESS)
      fail(ErrorCode::io, "Cairo could not draw the plot: {}", cairo_status_to_string(status));
  }
  if (is_svg) {
    state_->output.write_text(state_->svg);
  } else {
    state_->output.write(state_->pixels());
  }
}

}  // namespace argand::io
