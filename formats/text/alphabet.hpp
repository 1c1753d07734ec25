#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace kempe {

// The symbols that an input uses for the digits, in order and in either case. Output always uses 1-9A-Z.
class Alphabet {
 public:
  // Leaves it to each puzzle: 1-9A-Z, letters from A, or for a large grid 0-9A-Z.
  Alphabet() = default;
  // Symbols and ranges, as in 1-9A-G, A-P, 0-F or WORDPLAYS; a range of numbers, as in 0-15; or how many digits there
  // are. Throws InputError.
  explicit Alphabet(std::string_view text);

  // These two know only what the user named.
  std::optional<int> size() const { return symbols_.empty() ? std::nullopt : std::optional<int>(symbols_.size()); }
  bool has(char symbol) const { return !symbols_.empty() && place_of(symbol) != std::string::npos; }

  // The same symbols of a grid of this size in 1-9A-Z, one for one. Throws InputError where they can be read two ways.
  std::string to_standard(std::string symbols, int size) const;
  // The one that applies to cells written as numbers, once 10, 11, ... have become A, B, ...
  Alphabet for_numbers() const;

 private:
  static Alphabet detected(std::string_view symbols, int size);
  std::size_t place_of(char symbol) const;

  std::string symbols_;  // in upper case
};

}  // namespace kempe
