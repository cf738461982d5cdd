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
  using Value = std::variant<bool, Index, double, std::string, Shape, std::vector<double>, std::vector<Json>>;

  Json();
  Json(Json&&) noexcept;
  Json& operator=(Json&&) noexcept;
  ~Json();

  Json& add(std::string_view key, const Value& value);

  /// One line.
  [[nodiscard]] std::string text() const;

 private:
  struct Fields;
  std::unique_ptr<Fields> fields_;
};

}  // namespace argand::cli
