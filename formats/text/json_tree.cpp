#include "kempe/formats/text/json_tree.hpp"

#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "kempe/core/text.hpp"
#include "kempe/core/types.hpp"
#include "kempe/formats/text/json_reader.hpp"

namespace kempe {
namespace {

using JsonKind = JsonTree::Kind;

class Builder : public nlohmann::json_sax<Json> {
 public:
  explicit Builder(const std::function<long()>& line) : line_(line) {}

  JsonTree take() { return std::move(open_.front().members.front()); }

  bool null() override { return add(JsonKind::kWord, ""); }
  bool boolean(bool value) override { return add(JsonKind::kWord, value ? "true" : "false"); }
  bool number_integer(number_integer_t value) override { return add(JsonKind::kWord, std::to_string(value)); }
  bool number_unsigned(number_unsigned_t value) override { return add(JsonKind::kWord, std::to_string(value)); }
  bool number_float(number_float_t /*value*/, const string_t& written) override {
    return add(JsonKind::kWord, written);
  }
  bool string(string_t& text) override { return add(JsonKind::kText, text); }
  bool binary(binary_t& /*bytes*/) override { return false; }
  bool start_object(std::size_t /*members*/) override { return open(JsonKind::kObject); }
  bool start_array(std::size_t /*members*/) override { return open(JsonKind::kList); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }
  bool key(string_t& name) override {
    key_ = name;
    return true;
  }
  bool parse_error(std::size_t /*at*/, const std::string& /*token*/, const Json::exception& /*error*/) override {
    return false;
  }

 private:
  JsonTree value(JsonKind kind, const std::string& text) {
    constexpr long kMostValues = 4'000'000;
    if (++values_ > kMostValues) {
      throw InputError(fmt::format("the JSON has more than {} values; write an object on each line", kMostValues));
    }
    return {kind, line_(), lower_case(key_), text, {}, std::exchange(key_, {})};
  }
  bool add(JsonKind kind, const std::string& text) {
    open_.back().members.push_back(value(kind, text));
    return true;
  }
  bool open(JsonKind kind) {
    if (open_.size() > JsonReader::kDeepestNesting) {
      throw InputError(fmt::format("the JSON is nested deeper than {}", JsonReader::kDeepestNesting));
    }
    open_.push_back(value(kind, ""));
    return true;
  }
  bool close() {
    open_[open_.size() - 2].members.push_back(std::move(open_.back()));
    open_.pop_back();
    return true;
  }

  const std::function<long()>& line_;
  std::vector<JsonTree> open_{1};  // the first holds the result
  std::string key_;
  long values_ = 0;
};

}  // namespace

std::optional<JsonTree> read_json_tree(std::istream& stream, const std::function<long()>& line) {
  Builder builder(line);
  if (!Json::sax_parse(stream, &builder, Json::input_format_t::json, false)) return std::nullopt;
  return builder.take();
}

}  // namespace kempe
