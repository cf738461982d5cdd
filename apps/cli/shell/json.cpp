#include "cli/shell/json.hpp"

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

Json& Json::add_object(std::string_view key, const Json& object) {
  fields_->object[std::string(key)] = object.fields_->object;
  return *this;
}

std::string Json::text() const {
  // A file's name need not be UTF-8.
  return fields_->object.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

std::string Json::lines() const {
  std::string text;
  for (const auto& [key, field] : fields_->object.items()) {
    text += (text.empty() ? "\n  \"" : ",\n  \"") + key + "\": ";
    if (!field.is_array()) {
      text += field.dump();
      continue;
    }
    std::string items;
    for (const auto& item : field) items += (items.empty() ? "\n    " : ",\n    ") + item.dump();
    text += "[" + items + "\n  ]";
  }
  return "{" + text + "\n}\n";
}

std::vector<std::string> Json::texts_in(std::string_view text, const std::string& key) {
  const auto object = nlohmann::ordered_json::parse(text, nullptr, false);
  if (!object.contains(key)) return {};
  std::vector<std::string> texts;
  for (const auto& item : object[key]) {  // A single value passes for a list of one.
    if (item.is_string()) texts.push_back(item.get<std::string>());
  }
  return texts;
}

}  // namespace argand::cli
