#pragma once

// JSON with the line of each value, which nlohmann's own tree does not keep.

#include <functional>
#include <istream>
#include <optional>
#include <string>
#include <vector>

namespace kempe {

struct JsonTree {
  enum class Kind { kWord, kText, kList, kObject };  // a word is a number, null, true or false

  Kind kind = Kind::kWord;
  long line = 0;
  std::string key;   // in lower case
  std::string text;  // empty for null
  std::vector<JsonTree> members;
  std::string written_key;
};

// Reads one list or object and nothing beyond it; nothing if it is no JSON. `line` tells where the stream is. Throws
// InputError if it is too deep or too large.
std::optional<JsonTree> read_json_tree(std::istream& stream, const std::function<long()>& line);

}  // namespace kempe
