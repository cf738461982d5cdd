#include "json.hpp"

#include <nlohmann/json.hpp>

namespace argand::cli {

struct Json::Fields {
  nlohmann::ordered_json object = nlohmann::ordered_json::object();
};

Json::Json() : fields_(std::make_unique<Fields>()) {}
Json::Json(Json&&) noexcept = default;
Json& Json::operator=(Json&&) noexcept = default;
Json::~Json() = default;

Json& Json::add(std::string_view key, const Value& value) {
  nlohmann::ordered_json& field = fields_->object[std::string(key)];
  std::visit(
      [&]<class T>(const T& content) {
        if constexpr (std::is_same_v<T, std::vector<Json>>) {
          field = nlohmann::ordered_json::array();
          for (const Json& item : content) field.push_back(item.fields_->object);
        } else if constexpr (std::is_same_v<T, Shape>) {
          field = std::vector(content.begin(), content.end());
        } else {
          field = content;
        }
      },
      value);
  return *this;
}

std::string Json::text() const {
  // A file's name need not be UTF-8.
  return fields_->object.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

}  // namespace argand::cli
