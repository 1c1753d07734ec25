#include "kempe/formats/text/json_reader.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "kempe/core/text.hpp"
#include "kempe/core/types.hpp"

namespace kempe {
namespace {

// The brackets of one object, and the counts that bound the memory and time of parsing it.
class JsonOutline {
 public:
  // Returns how much of the text belongs to the object. No string goes on past the text.
  std::size_t follow(std::string_view text) {
    std::size_t at = 0;
    for (bool in_string = false; at < text.size() && !is_closed(); ++at) {
      const char symbol = text[at];
      if (symbol != ' ' && symbol != '\t') last_ = symbol;
      if (symbol == '"') in_string = !in_string;
      if (in_string && symbol == '\\' && at + 1 < text.size()) ++at;
      if (!in_string) count(symbol);
    }
    return at;
  }

  bool is_closed() const { return depth_ == 0 && deepest_ > 0; }
  bool awaits_value() const { return last_ == '[' || last_ == ',' || last_ == ':'; }

  void check_limits() const {
    if (deepest_ > kDeepest) throw InputError(fmt::format("the JSON is nested deeper than {}", kDeepest));
    if (values_ > kMostValues) throw InputError(fmt::format("the object has more than {} values", kMostValues));
    if (most_keys_ > kMostKeys) throw InputError(fmt::format("an object has more than {} keys", kMostKeys));
  }

 private:
  static constexpr int kDeepest = JsonReader::kDeepestNesting;
  static constexpr int kMostValues = 16'000'000;
  static constexpr int kMostKeys = 4096;

  void count(char symbol) {
    if (symbol == '{' || symbol == '[') {
      deepest_ = std::max(deepest_, ++depth_);
      keys() = 0;
      ++values_;
    }
    if (symbol == '}' || symbol == ']') --depth_;
    if (symbol == ',') ++values_;
    if (symbol == ':') most_keys_ = std::max(most_keys_, ++keys());
  }
  int& keys() { return keys_.at(std::min(depth_, kDeepest)); }

  std::array<int, kDeepest + 1> keys_{};  // of each object that is open
  int depth_ = 0;
  int deepest_ = 0;
  int values_ = 0;
  int most_keys_ = 0;
  char last_ = 0;
};

}  // namespace

bool JsonReader::load_line() {
  line_.clear();
  at_ = 0;
  std::optional<Line> line = lines_.next();
  if (line && !line->text.starts_with("```")) line_ = std::move(line->text);  // Markdown fences code so
  return line.has_value();
}

bool JsonReader::skip_to_object() {
  while ((at_ = line_.find_first_not_of(" \t,[]", at_)) == std::string::npos) {
    if (!load_line()) return false;
  }
  return true;
}

void JsonReader::take_object(JsonEntry& entry) {
  JsonOutline outline;
  for (;;) {
    const std::size_t length = outline.follow(std::string_view(line_).substr(at_));
    entry.text.append(line_, at_, length);
    at_ += length;
    if (entry.text.size() > kLargestObject) throw InputError("the object is larger than the limit of 128 MiB");
    if (outline.is_closed()) break;
    if (!load_line() || (line_.starts_with('{') && (!outline.awaits_value() || line_.starts_with("{\"puzzle\"")))) {
      throw InputError("the JSON object is not closed");
    }
    entry.text += '\n';
  }
  outline.check_limits();
}

std::optional<JsonEntry> JsonReader::next() {
  const bool was_first = !std::exchange(gave_entry_, true);
  JsonEntry entry;
  try {
    if (!skip_to_object()) return was_first ? std::optional(JsonEntry{1, {}, "no JSON object found"}) : std::nullopt;
    entry.line = lines_.line_number();
    if (line_[at_] != '{') {
      const std::string rest = line_.substr(std::exchange(at_, line_.size()));
      throw InputError(fmt::format("'{}' is not a JSON object, as `solve --json` writes", excerpt(rest)));
    }
    take_object(entry);
  } catch (const InputError& error) {
    return JsonEntry{entry.line > 0 ? entry.line : lines_.line_number(), {}, error.what()};
  }
  return entry;
}

Json parse_entry(const JsonEntry& entry) {
  if (!entry.error.empty()) throw InputError(entry.error);
  try {
    return Json::parse(entry.text);
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    throw InputError(fmt::format("bad JSON: {}", message.substr(message.find("] ") + 2, 200)));
  }
}

}  // namespace kempe
