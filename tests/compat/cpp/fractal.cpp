// Scenes, fields, pictures and animations. The expected counts come from the iteration itself.
#include <algorithm>
#include <argand/fractal.hpp>
#include <cmath>
#include <string>
#include <utility>

#include "check.hpp"

namespace fractal = argand::fractal;
using argand::ErrorCode;
using Complex = std::complex<double>;

namespace {

argand::Device cpu() { return argand::Device::open("cpu"); }

Complex value_of(const fractal::Point& point) { return {point.real().to_double(), point.imag().to_double()}; }

fractal::Scene small(const fractal::Formula& formula) {
  return {.formula = formula,
          .center = fractal::Point(-0.25, "0.125"),
          .radius = 1.5,
          .width = 12,
          .height = 8,
          .iterations = 20,
          .escape_radius = 10,
          .supersample = 1,
          .flip = false};
}

int count_at(const fractal::Formula& formula, Complex point) {
  const Complex c = formula.constant ? value_of(*formula.constant) : point;
  Complex z = formula.constant ? point : 0;
  for (int n = 1; n <= 20; ++n) {
    if (formula.family == fractal::Family::burning_ship) z = {std::abs(z.real()), std::abs(z.imag())};
    z = std::pow(z, formula.power) + c;
    if (std::abs(z) > 10) return n;
  }
  return -1;
}

void numbers() {
  check(fractal::Decimal().to_double() == 0 && fractal::Decimal(0.1).text() == "0.1", "a decimal");
  check(fractal::Decimal(std::string("3e-400")).text() == "3e-400", "past the range of a double");
  for (const char* text : {"-0.5+2i", "-0.5 + 2j", "-0.5,2", "(-0.5+2j)"}) {
    check(fractal::Point(text).text() == "-0.5+2i", "the spellings of a point");
  }
  check(value_of(fractal::Point()) == 0.0, "the origin");
  check(throws(ErrorCode::invalid_argument, [] { (void)fractal::Point("north"); }), "no number");
  const fractal::Scene usual;
  check(usual.width == 1920 && usual.height == 1080 && usual.supersample == 3 && usual.escape_radius == 256 &&
            usual.formula.constant->text() == "-0.8+0.156i" && !usual.center && !usual.iterations,
        "the default scene");
  const fractal::Scene scene = small(fractal::mandelbrot());
  check(near(value_of(fractal::point_at(scene, 0, 0)), {-2.5, 1.625}), "point_at");
  check(near(fractal::zoomed(scene, 6, 4, 3).radius->to_double(), 0.5), "zoomed");
}

void counts(const fractal::Formula& formula, fractal::Precision precision) {
  const fractal::Field field =
      fractal::render(cpu(), small(formula), {.content = fractal::Content::counts, .precision = precision});
  check(field.shape() == argand::Shape{8, 12} && field.smooth().empty(), "a field of counts");
  for (int y = 0; y < 8; ++y) {
    for (int x = 0; x < 12; ++x) {
      const Complex point = Complex(-0.25, 0.125) + 1.5 * Complex(2 * x - 11, 7 - 2 * y) / 8.0;
      check(field.counts()[12 * y + x] == count_at(formula, point), "each count");
    }
  }
}

void bands() {
  fractal::Scene scene{.formula = fractal::mandelbrot(), .center = "i", .radius = "1e-50"};
  scene.width = scene.height = 4;
  fractal::Renderer first(cpu(), scene, {.content = fractal::Content::distance});
  fractal::Renderer renderer = std::move(first);
  check(renderer.arithmetic() == "perturbation" && renderer.scene().iterations, "a deep view");
  const fractal::Field band = renderer.rows(1, 2);
  check(band.shape() == argand::Shape{6, 12} && band.scene().height == 4, "a band");
  check(band.smooth()[0] > 100 && band.distance()[0] > 0 && band.direction().size() == 72, "its arrays");
  check(band.levels().low < band.levels().high, "its levels");
  for (const auto shading : {fractal::Shading::flat, fractal::Shading::distance, fractal::Shading::slope}) {
    const fractal::Picture picture = fractal::colorize(band, {}, {.shading = shading});
    check(picture.width() == 4 && picture.height() == 2 && picture.rgb16().size() == 24, "its picture");
  }

  using Stage = fractal::Progress::Stage;
  const fractal::ProgressCallback stop = [](const fractal::Progress& now) {
    return now.stage == Stage::survey || now.stage == Stage::reference ||
           (now.stage == Stage::samples && now.share < 0);
  };
  const fractal::RenderOptions stopped{.content = fractal::Content::smooth, .progress = stop};
  check(throws(ErrorCode::cancelled, [&] { fractal::render(cpu(), scene, stopped); }), "cancelling");
}

void colors() {
  const std::vector<std::string> names = fractal::Palette::names();
  for (const char* name : {"dusk", "ember", "glacier", "ink", "orchid", "silver", "classic"}) {
    check(std::ranges::count(names, name) == 1 && !fractal::Palette::named(name).colors().empty(), name);
  }
  const fractal::Palette palette({0xff0000, 0x00ff00}, 0x0000ff);
  check(palette.colors()[1] == 0x00ff00 && palette.inside() == 0x0000ff, "a palette of one's own");
  const std::vector<float> smooth{10, NAN};
  const fractal::Samples samples{
      .rows = 1, .columns = 2, .smooth = smooth, .distance = {}, .direction = {}, .supersample = 1};
  const fractal::ColorOptions options{
      .levels = fractal::Levels{.low = 10, .high = 50}, .density = 2, .offset = 0.5, .threads = 1};
  const std::vector<std::uint8_t> pixels = fractal::colorize(samples, palette, options).rgb8();
  check(pixels[0] < 16 && pixels[1] > 250 && pixels[3] == 0 && pixels[5] == 255, "the colours of samples");
}

void animations() {
  const fractal::Scene scene = small(fractal::julia("0.5"));
  fractal::Animation zoom(scene, {.frames = 3, .from_radius = 6}, {.progress = {}, .threads = 1});
  const fractal::Frame middle = zoom.frame(1);
  check(near(middle.scene.radius->to_double(), 3) && middle.levels.low < middle.levels.high, "a zoom");
  const auto second = [&](const fractal::Motion& motion) {
    return value_of(*fractal::Animation(scene, motion).frame(1).scene.formula.constant);
  };
  check(near(second({.frames = 3, .path = {"0.5i"}}), {0.25, 0.25}), "a path");
  check(near(second({.frames = 4, .circle = "0"}), {0, 0.5}), "a circle");
}

}  // namespace

int main() {
  numbers();
  counts(fractal::julia("-0.8+0.156i"), fractal::Precision::automatic);
  counts(fractal::mandelbrot(), fractal::Precision::f32);
  counts({.constant = {}, .family = fractal::Family::standard, .power = 3}, fractal::Precision::f64);
  counts({.family = fractal::Family::burning_ship}, fractal::Precision::f64);
  bands();
  colors();
  animations();
}
