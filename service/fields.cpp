#include "kempe/service/fields.hpp"

#include <limits>
#include <sstream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "kempe/formats/exact/constraint_json.hpp"

namespace kempe::service {
namespace {

// Copying or printing a value recurses, so its depth is bounded as it is read.
constexpr int kDeepest = 8;

InputError must_be(const char* field, std::string_view kind) {
  return InputError{fmt::format("`{}` must be {}", field, kind)};
}

bool is_between(const Json& value, long low, long high) {
  return value.is_number_integer() && value.get<double>() >= static_cast<double>(low) &&
         value.get<double>() <= static_cast<double>(high);
}

}  // namespace

Fields::Fields(const std::string& text) {
  const auto keep_shallow = [](int depth, Json::parse_event_t /*event*/, const Json& /*value*/) {
    if (depth > kDeepest) throw InputError(fmt::format("the body nests more than {} deep", kDeepest));
    return true;
  };
  try {
    object_ = std::make_shared<const Json>(Json::parse(text, keep_shallow));
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    throw InputError(fmt::format("the body is not JSON: {}", message.substr(message.find(' ') + 1, 200)));
  }
  if (!object_->is_object()) throw InputError("the body must be a JSON object");
}

std::vector<std::string> Fields::names() const {
  std::vector<std::string> all;
  for (auto field = object_->begin(); object_->is_object() && field != object_->end(); ++field) {
    all.push_back(field.key());
  }
  return all;
}

const Json* Fields::find(const char* field) const {
  const auto found = object_->find(field);
  return found == object_->end() || found->is_null() ? nullptr : &*found;
}

const Json& Fields::list(const char* field) const {
  static const Json kEmpty = Json::array();
  const Json* value = find(field);
  if (value != nullptr && !value->is_array()) throw must_be(field, "a list");
  return value == nullptr ? kEmpty : *value;
}

std::string Fields::text(const char* field) const {
  if (std::optional<std::string> value = optional_text(field)) return *value;
  throw InputError(fmt::format("`{}` is missing", field));
}

std::optional<std::string> Fields::optional_text(const char* field) const {
  const Json* value = find(field);
  if (value == nullptr) return std::nullopt;
  if (!value->is_string()) throw must_be(field, "a text");
  return value->get<std::string>();
}

bool Fields::flag(const char* field, bool fallback) const {
  const Json* value = find(field);
  if (value == nullptr) return fallback;
  if (!value->is_boolean()) throw must_be(field, "true or false");
  return value->get<bool>();
}

std::optional<long> Fields::whole_number(const char* field, long low, long high) const {
  const Json* value = find(field);
  if (value == nullptr) return std::nullopt;
  if (!is_between(*value, low, high)) throw must_be(field, fmt::format("a whole number from {} to {}", low, high));
  return value->get<long>();
}

std::optional<double> Fields::number(const char* field) const {
  const Json* value = find(field);
  if (value == nullptr) return std::nullopt;
  if (!value->is_number()) throw must_be(field, "a number");
  return value->get<double>();
}

std::optional<double> Fields::seconds(const char* field) const {
  const Json* value = find(field);
  if (value == nullptr) return std::nullopt;
  if (!value->is_number() || value->get<double>() <= 0) throw must_be(field, "a number of seconds above 0");
  return value->get<double>();
}

std::vector<std::string> Fields::texts(const char* field) const {
  std::vector<std::string> all;
  for (const Json& each : list(field)) {
    if (!each.is_string()) throw must_be(field, "a list of texts");
    all.push_back(each.get<std::string>());
  }
  return all;
}

std::vector<int> Fields::places(const char* field) const {
  std::vector<int> all;
  for (const Json& each : list(field)) {
    if (!is_between(each, 0, std::numeric_limits<int>::max())) throw must_be(field, "a list of places, from 0");
    all.push_back(each.get<int>());
  }
  return all;
}

DigitSet Fields::digits(const char* field, const Geometry& geometry) const {
  DigitSet set;
  for (const Json& each : list(field)) {
    if (!is_between(each, 1, geometry.size())) {
      throw must_be(field, fmt::format("a list of digits from 1 to {}", geometry.size()));
    }
    set.insert(static_cast<Digit>(each.get<long>() - 1));
  }
  return set;
}

std::vector<std::pair<std::string, std::string>> Fields::named_texts(const char* field) const {
  const Json* object = find(field);
  if (object == nullptr) return {};
  if (!object->is_object()) throw must_be(field, "an object");
  std::vector<std::pair<std::string, std::string>> all;
  for (auto each = object->begin(); each != object->end(); ++each) {
    if (!each->is_string()) throw InputError(fmt::format("each of `{}` must be a text", field));
    all.emplace_back(each.key(), each->get<std::string>());
  }
  return all;
}

std::vector<Fields> Fields::objects(const char* field) const {
  std::vector<Fields> all;
  for (const Json& each : list(field)) all.push_back(Fields(std::shared_ptr<const Json>(object_, &each)));
  return all;
}

std::string Fields::constrained(const std::string& geometry) const {
  if (!has("constraints")) return geometry;
  std::istringstream text(list("constraints").dump());
  return with_constraints(geometry, read_json_tree(text, [] { return 1L; }).value_or(JsonTree()));
}

std::optional<Step> Fields::step(const char* field, const Geometry& geometry) const {
  const Json* value = find(field);
  if (value == nullptr) return std::nullopt;
  if (!value->is_object()) throw must_be(field, "an object");
  return read_step(geometry, *value);
}

std::vector<Candidates> Fields::step_links(const char* field, const Geometry& geometry) const {
  const Json* value = find(field);
  return value == nullptr ? std::vector<Candidates>() : read_step_links(geometry, *value);
}

Argument Fields::argument(const Geometry& geometry) const {
  Json alone;
  alone["argument"] = list("argument");
  return read_step(geometry, alone).argument;
}

}  // namespace kempe::service
