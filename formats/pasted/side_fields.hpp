#pragma once

// A named field beside a puzzle, such as a key of JSON or a column of a table, may state a rule of a variant or
// progress. The puzzle without it is another one, so such a field is refused. Names tell it from mere data.

#include <string>
#include <string_view>

namespace kempe {

enum class Bearing {
  kUnknown,  // data, unless its value names cells
  kAccount,  // of the puzzle or its solving, whatever it holds: `steps`, `symmetry`
  kRule,     // matters unless it is off or empty: `cages`, `antiknight`
  kKind,     // matters if its value names a rule: `type`
  kCells,    // matters if it holds more than one number or word: `candidates`, `sums`
};

// Case and the signs between words make no difference.
Bearing bearing_of(std::string_view name);
bool changes_puzzle(Bearing bearing, std::string_view value);
// Whether the text says no, nothing, or that the rules are the usual ones.
bool is_plain_value(std::string_view text);

// "'cages' may change the puzzle, ..."
std::string unread_fault(std::string_view name);
// The same for the first `name=value` or `name: value` of a line that matters, as in a link, Python or YAML.
std::string keyed_fault(std::string_view line);

}  // namespace kempe
