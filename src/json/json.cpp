#include "json/json.hpp"

#include <nlohmann/json.hpp>

namespace argand {

struct Json::Fields {
  nlohmann::ordered_json object = nlohmann::ordered_json::object();
};

Json::Json() : fields_(std::make_unique<Fields>()) {}
Json::Json(Json&&) noexcept = default;
Json& Json::operator=(Json&&) noexcept = default;
Json::~Json() = default;

template <class T>
Json& Json::set(std::string_view key, T value) {
  fields_->object[std::string(key)] = std::move(value);
  return *this;
}

template <class List>
Json& Json::set_list(std::string_view key, const List& items) {
  nlohmann::ordered_json list = nlohmann::ordered_json::array();
  for (const auto& item : items) list.push_back(item);
  return set(key, std::move(list));
}

Json& Json::add(std::string_view key, bool value) { return set(key, value); }
Json& Json::add(std::string_view key, Index value) { return set(key, value); }
Json& Json::add(std::string_view key, double value) { return set(key, value); }
Json& Json::add(std::string_view key, std::string_view text) { return set(key, std::string(text)); }
Json& Json::add(std::string_view key, const Shape& numbers) { return set_list(key, numbers); }
Json& Json::add(std::string_view key, std::span<const double> numbers) { return set_list(key, numbers); }
Json& Json::add(std::string_view key, const std::vector<std::string>& texts) { return set_list(key, texts); }
Json& Json::add(std::string_view key, const Json& object) { return set(key, object.fields_->object); }

Json& Json::add(std::string_view key, const std::vector<Json>& objects) {
  nlohmann::ordered_json list = nlohmann::ordered_json::array();
  for (const Json& item : objects) list.push_back(item.fields_->object);
  return set(key, std::move(list));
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

}  // namespace argand
