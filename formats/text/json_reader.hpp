#pragma once

#include <cstddef>
#include <istream>
#include <optional>
#include <string>

#include "kempe/formats/text/json.hpp"
#include "kempe/formats/text/line_source.hpp"

namespace kempe {

// The text of one top-level JSON object, or the reason why there is none at this line.
struct JsonEntry {
  long line = 0;
  std::string text;
  std::string error;
};

// Cuts a stream into its objects: one on each line, indented over many lines, or inside one list. It only follows
// strings and brackets, so that a broken object spoils no other and the parsing can run on any thread.
class JsonReader {
 public:
  static constexpr std::size_t kLargestObject = 1 << 27;
  static constexpr int kDeepestNesting = 64;

  explicit JsonReader(std::istream& stream) : lines_(stream, kLargestObject) {}

  // A stream without an object gives one error.
  std::optional<JsonEntry> next();

 private:
  bool load_line();
  bool skip_to_object();
  void take_object(JsonEntry& entry);

  LineSource lines_;
  std::string line_;
  std::size_t at_ = 0;
  bool gave_entry_ = false;
};

// Throws InputError.
Json parse_entry(const JsonEntry& entry);

}  // namespace kempe
