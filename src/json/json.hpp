// JSON output. The library behind it is slow to compile, so one file holds it.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/shape.hpp"

namespace argand {

/// An object whose fields keep their order. A number that is not finite becomes null.
class Json {
 public:
  Json();
  Json(Json&& other) noexcept;
  Json& operator=(Json&& other) noexcept;
  ~Json();

  Json& add(std::string_view key, bool value);
  Json& add(std::string_view key, Index value);
  Json& add(std::string_view key, int value) { return add(key, Index{value}); }
  Json& add(std::string_view key, double value);
  Json& add(std::string_view key, std::string_view text);
  Json& add(std::string_view key, const char* text) { return add(key, std::string_view(text)); }
  Json& add(std::string_view key, const Shape& numbers);
  Json& add(std::string_view key, std::span<const double> numbers);
  Json& add(std::string_view key, const std::vector<std::string>& texts);
  Json& add(std::string_view key, const Json& object);
  Json& add(std::string_view key, const std::vector<Json>& objects);

  /// One line.
  [[nodiscard]] std::string text() const;
  /// A line for each field, and for each item of a field that is a list.
  [[nodiscard]] std::string lines() const;

  /// The string, or the strings of the list, in a field of the object that `text` spells; none otherwise.
  static std::vector<std::string> texts_in(std::string_view text, const std::string& key);

 private:
  struct Fields;

  template <class T>
  Json& set(std::string_view key, T value);
  template <class List>
  Json& set_list(std::string_view key, const List& items);

  std::unique_ptr<Fields> fields_;
};

}  // namespace argand
