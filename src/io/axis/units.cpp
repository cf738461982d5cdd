#include "io/axis/units.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace argand::io {
namespace {

struct Spellings {
  std::string_view words;
  std::string_view unit;
  double scale = 1;
};

constexpr Spellings time_spellings[]{{"ps picosecond picoseconds", "s", 1e-12},
                                     {"ns nsec nanos nanosec nanosecond nanoseconds", "s", 1e-9},
                                     {"us \u00b5s \u03bcs usec micros microsecond microseconds", "s", 1e-6},
                                     {"ms msec millis millisecond milliseconds", "s", 1e-3},
                                     {"s sec secs second seconds", "s"},
                                     {"min mins minute minutes", "s", 60},
                                     {"h hr hrs hour hours", "s", 3600},
                                     {"d day days jd mjd bjd hjd", "s", 86400},
                                     {"wk week weeks", "week"},
                                     {"month months", "month"},
                                     {"quarter quarters", "quarter"},
                                     {"yr yrs year years jahr", "year"},
                                     {"ka kyr", "kyr"}};

constexpr Spellings length_spellings[]{
    {"nm nanometre nanometres nanometer nanometers", "nm"},
    {"um \u00b5m \u03bcm micron microns micrometre micrometres micrometer micrometers", "\u00b5m"},
    {"mm millimetre millimetres millimeter millimeters", "mm"},
    {"cm centimetre centimetres centimeter centimeters", "cm"},
    {"m metre metres meter meters", "m"},
    {"km kilometre kilometres kilometer kilometers", "km"},
    {"inch inches", "inch"},
    {"ft foot feet", "ft"},
    {"px pixel pixels", "pixel"}};

constexpr std::pair<std::string_view, AxisKey> key_spellings[]{
    {"increment xincrement xinc xincr tinc wfincrement dt dx deltat deltax timestep xstep interval "
     "timeinterval sampleinterval samplinginterval horizontalinterval sampleperiod samplingperiod "
     "hresolution",
     AxisKey::step},
    {"fs sr sfreq rate samplerate samplingrate samplefrequency samplingfrequency samplefreq samplingfreq "
     "scanrate framerate sampledat abtastrate",
     AxisKey::rate},
    {"start starttime tstart xstart x0 t0 xorigin xorg xzero hoffset", AxisKey::start},
    {"xunit xunits xunitlabel hunit timeunit timeunits horizontalunit horizontalunits", AxisKey::axis_unit},
    {"yunit yunits yunitlabel vunit verticalunit verticalunits", AxisKey::value_unit}};

template <std::size_t count>
std::optional<AxisUnit> unit_among(const Spellings (&table)[count], std::string_view word) {
  for (const Spellings& unit : table) {
    if (is_among(word, unit.words)) return AxisUnit{std::string(unit.unit), unit.scale};
  }
  return std::nullopt;
}

bool is_capital(char letter) { return letter >= 'A' && letter <= 'Z'; }
bool is_small(char letter) { return letter >= 'a' && letter <= 'z'; }

}  // namespace

std::optional<AxisUnit> time_unit(std::string_view word) { return unit_among(time_spellings, word); }

std::optional<AxisUnit> length_unit(std::string_view word) { return unit_among(length_spellings, word); }

AxisUnit axis_unit(std::string_view word) {
  if (is_among(word, "- # sample samples sequence index point points frame frames")) return {};
  return time_unit(word).value_or(length_unit(word).value_or(AxisUnit{std::string(word)}));
}

std::optional<AxisUnit> epoch_unit(double count) {
  for (const double scale : {1.0, 1e-3, 1e-6, 1e-9}) {
    if (count * scale >= 7.9e8 && count * scale <= 4.1e9) return AxisUnit{"s", scale};
  }
  return std::nullopt;
}

std::optional<double> hertz_in(std::string_view unit) {
  constexpr std::string_view plain = "hz s/s sa/s sps fps samples/s samples/sec 1/s";
  if (is_among(unit, plain)) return 1;
  if (unit.empty() || !is_among(unit.substr(1), plain)) return std::nullopt;
  for (const auto& [prefix, hertz] : {std::pair{'m', 1e-3}, {'k', 1e3}, {'K', 1e3}, {'M', 1e6}, {'G', 1e9}}) {
    if (unit[0] == prefix) return hertz;
  }
  return std::nullopt;
}

std::vector<std::string> words_of(std::string_view name) {
  constexpr std::string_view separators = " \t_/-.:#%()[]";
  std::vector<std::string> words;
  char previous = ' ';
  for (const char letter : name) {
    if (separators.find(letter) == std::string_view::npos) {
      if (separators.find(previous) != std::string_view::npos || (is_small(previous) && is_capital(letter)))
        words.emplace_back();
      words.back() += is_capital(letter) ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    previous = letter;
  }
  return words;
}

bool is_among(std::string_view word, std::string_view words) {
  if (word.empty() || word.size() > words.size() || word.find(' ') != std::string_view::npos) return false;
  const std::string lower = lowercase(word);
  for (std::size_t at = 0; (at = words.find(lower, at)) != std::string_view::npos; ++at) {
    const std::size_t end = at + lower.size();
    if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' ')) return true;
  }
  return false;
}

bool speaks_of_time(std::string_view name) {
  const std::vector<std::string> words = words_of(name);
  return !words.empty() &&
         (is_among(words[0], "t time times timestamp datetime elapsed zeit temps tiempo tempo tijd") ||
          is_among(words.back(), "time timestamp"));
}

std::optional<AxisKey> axis_key(std::string_view name) {
  constexpr std::size_t longest_key = 32;
  if (name.size() > longest_key) return std::nullopt;
  std::string joined;
  for (const std::string& word : words_of(name)) joined += word;
  for (const auto& [words, key] : key_spellings) {
    if (is_among(joined, words)) return key;
  }
  return std::nullopt;
}

}  // namespace argand::io
