// JSON output. The library behind it is slow to compile, so one file holds it.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/shape.hpp"

namespace argand::cli {

/// An object whose fields keep their order. A number that is not finite becomes null.
class Json {
 public:
  using Value = std::variant<bool, Index, double, std::string, Shape, std::vector<double>,
                             std::vector<std::string>, std::vector<Json>>;

  Json();
  Json(Json&&) noexcept;
  Json& operator=(Json&&) noexcept;
  ~Json();

  Json& add(std::string_view key, const Value& value);
  Json& add_object(std::string_view key, const Json& object);

  /// One line.
  [[nodiscard]] std::string text() const;
  /// A line for each field, and for each item of a field that is a list.
  [[nodiscard]] std::string lines() const;

  /// The string, or the strings of the list, in a field of the object that `text` spells; none otherwise.
  static std::vector<std::string> texts_in(std::string_view text, const std::string& key);

 private:
  struct Fields;
  std::unique_ptr<Fields> fields_;
};

}  // namespace argand::cli
