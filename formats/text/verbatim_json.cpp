#include "kempe/formats/text/verbatim_json.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include <nlohmann/json.hpp>

namespace kempe {
namespace {

class VerbatimBuilder : public nlohmann::json_sax<Json> {
 public:
  explicit VerbatimBuilder(Json& root) : next_(&root) {}

  bool null() override { return add(nullptr); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(number_integer_t value) override { return add(value); }
  bool number_unsigned(number_unsigned_t value) override { return add(value); }
  bool number_float(number_float_t /*value*/, const string_t& written) override {
    return add(Json::binary({written.begin(), written.end()}));
  }
  bool string(string_t& text) override { return add(text); }
  bool binary(binary_t& /*bytes*/) override { return false; }
  bool start_object(std::size_t /*members*/) override { return add(Json::object()); }
  bool start_array(std::size_t /*members*/) override { return add(Json::array()); }
  bool end_object() override { return end_array(); }
  bool end_array() override {
    open_.pop_back();
    return true;
  }
  bool key(string_t& name) override {
    next_ = &(*open_.back())[name];
    return true;
  }
  bool parse_error(std::size_t /*at*/, const std::string& /*token*/, const Json::exception& /*error*/) override {
    return false;
  }

 private:
  bool add(Json value) {
    if (!open_.empty() && open_.back()->is_array()) next_ = &open_.back()->emplace_back();
    *next_ = std::move(value);
    if (next_->is_structured()) open_.push_back(next_);
    return true;
  }

  Json* next_;
  std::vector<Json*> open_;
};

bool holds_type(const Json& value, Json::value_t type) {
  if (!value.is_structured()) return value.type() == type;
  return std::any_of(value.begin(), value.end(), [&](const Json& member) { return holds_type(member, type); });
}

std::string verbatim_text(const Json& value) {
  if (value.is_binary()) return {value.get_binary().begin(), value.get_binary().end()};
  std::string text;
  if (!holds_type(value, Json::value_t::binary)) {
    text = json_line(value);
    text.pop_back();
    return text;
  }
  for (const auto& member : value.items()) {
    if (!text.empty()) text += ',';
    if (value.is_object()) text += verbatim_text(member.key()) + ':';
    text += verbatim_text(member.value());
  }
  return value.is_object() ? '{' + text + '}' : '[' + text + ']';
}

}  // namespace

Json parse_verbatim(const JsonEntry& entry) {
  Json value = parse_entry(entry);
  if (holds_type(value, Json::value_t::number_float)) {
    VerbatimBuilder builder(value);
    Json::sax_parse(entry.text, &builder);
  }
  return value;
}

std::string verbatim_line(const Json& value) { return verbatim_text(value) + '\n'; }

}  // namespace kempe
