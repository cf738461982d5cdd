#include "device/drivers.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "device/survey.hpp"

namespace argand::device {
namespace {

/// What a name means: a driver, and those of its devices to try in turn.
struct Meaning {
  const DriverRow& driver;
  std::vector<Choice> choices;
};

/// The N of "DRIVER:N".
std::optional<int> number_in(std::string_view name, std::string_view driver) {
  if (!name.starts_with(fmt::format("{}:", driver))) return std::nullopt;
  const std::string_view digits = name.substr(driver.size() + 1);
  if (digits.find_first_not_of("0123456789") != std::string_view::npos) return std::nullopt;
  const std::optional<Index> number = parse_integer(digits);
  return number && std::in_range<int>(*number) ? std::optional<int>(*number) : std::nullopt;
}

/// "cpu, gl, cuda and cuda:N": the drivers that number their GPUs come last.
std::string names_in_words() {
  std::string words;
  for (const bool is_numbered : {false, true}) {
    for (const DriverRow& driver : drivers()) {
      if (driver.is_numbered != is_numbered) continue;
      words += fmt::format("{}{}", words.empty() ? "" : ", ", driver.name);
      for (const std::string_view tier : driver.tiers) words += fmt::format(", {}", tier);
      if (is_numbered) words += fmt::format(", {}:N", driver.name);
    }
  }
  return words.replace(words.rfind(','), 1, " and");
}

Meaning meaning_of(std::string_view name) {
  for (const DriverRow& driver : drivers()) {
    std::vector<Choice> choices;
    for (const std::string_view tier : driver.tiers) {
      if (name == tier || name == driver.name) choices.push_back({.tier = tier});
    }
    if (!choices.empty()) return {driver, std::move(choices)};
    if (name == driver.name) return {driver, {Choice{}}};
    if (!driver.is_numbered) continue;
    if (const std::optional<int> number = number_in(name, driver.name))
      return {driver, {{.number = *number}}};
  }
  fail(ErrorCode::invalid_argument, "there is no device named '{}'; the names are {}", name,
       names_in_words());
}

std::string why_left_out(const DriverRow& driver) {
  return fmt::format("this build leaves it out; configure argand with -D{}=ON", driver.option);
}

std::shared_ptr<Backend> open_choice(const DriverRow& driver, const Choice& choice,
                                     const DeviceOptions& options) {
  if (driver.code == nullptr) throw Error(ErrorCode::device_unavailable, why_left_out(driver));
  return driver.code->open(choice, options);
}

int gpus_of(const DriverRow& driver) {
  if (!driver.is_numbered || driver.code == nullptr) return 0;
  try {
    return driver.code->count();
  } catch (const Error&) {
    return 0;  // Opening the first gives the reason.
  }
}

}  // namespace

std::vector<std::string> device_names() {
  std::vector<std::string> names;
  for (const DriverRow& driver : drivers()) {
    names.emplace_back(driver.name);
    for (const std::string_view tier : driver.tiers) names.emplace_back(tier);
  }
  return names;
}

std::vector<std::string> best_tier_names() {
  std::vector<std::string> names;
  for (const DriverRow& driver : drivers()) {
    if (!driver.tiers.empty()) names.emplace_back(driver.name);
  }
  return names;
}

std::vector<std::string> listed_names() {
  std::vector<std::string> names;
  for (const DriverRow& driver : drivers()) {
    if (driver.tiers.empty()) names.emplace_back(driver.name);
    for (const std::string_view tier : driver.tiers) names.emplace_back(tier);
    for (int number = 1, count = gpus_of(driver); number < count; ++number)
      names.push_back(fmt::format("{}:{}", driver.name, number));
  }
  return names;
}

DeviceInfo look_up(std::string_view name) {
  const Meaning meaning = meaning_of(name);
  DeviceInfo info;
  for (const Choice& choice : meaning.choices) {
    info.name = choice.tier.empty() ? name : choice.tier;
    try {
      const std::shared_ptr<Backend> backend = open_choice(meaning.driver, choice, {});
      return {info.name, true, backend->is_software(), backend->description(), ""};
    } catch (const Error& error) {
      info.reason = error.what();
    }
  }
  return info;
}

std::shared_ptr<Backend> open_backend(std::string_view name, const DeviceOptions& options) {
  const Meaning meaning = meaning_of(name);
  for (std::size_t i = 0; i + 1 < meaning.choices.size(); ++i) {
    try {
      return open_choice(meaning.driver, meaning.choices[i], options);
    } catch (const Error&) {
      // The next tier asks less.
    }
  }
  return open_choice(meaning.driver, meaning.choices.back(), options);
}

std::unique_ptr<Survey> survey_refused(std::string_view name) {
  const Meaning meaning = meaning_of(name);
  const EntryPoints* code = meaning.driver.code;
  if (code == nullptr || code->survey_refused == nullptr) return nullptr;
  return code->survey_refused(meaning.choices.back());
}

bool is_built(std::string_view name) { return meaning_of(name).driver.code != nullptr; }

void fail_as_left_out(std::string_view name) {
  fail(ErrorCode::device_unavailable, "the device {} is not available: {}", name,
       why_left_out(meaning_of(name).driver));
}

}  // namespace argand::device
