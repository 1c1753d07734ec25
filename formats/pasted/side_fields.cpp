#include "kempe/formats/pasted/side_fields.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <functional>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "kempe/core/text.hpp"
#include "kempe/formats/pasted/line_fields.hpp"

namespace kempe {
namespace {

using Vocabulary = std::span<const std::string_view>;

// A stem counts anywhere in a name. A word counts only as a whole one, with or without a plural s.
constexpr auto kRuleStems = std::to_array<std::string_view>(
    {"constrain",   "cage",      "killer",     "thermo",      "knight",      "diagonal",    "consecutiv", "kropki",
     "sandwich",    "renban",    "whisper",    "palindrom",   "windoku",     "disjoint",    "jigsaw",     "irregular",
     "samurai",     "quadruple", "skyscraper", "futoshiki",   "inequalit",   "greaterthan", "kenken",     "fortress",
     "girandola",   "asterisk",  "argyle",     "toroidal",    "entropic",    "nabner",      "zipper",     "lockout",
     "betweenline", "sumline",   "regionsum",  "modularline", "parityline",  "extraregion", "extrahouse", "extragroup",
     "oddeven",     "evenodd",   "centerdot",  "centredot",   "magicsquare", "hypersudoku", "sudokux",    "xsudoku",
     "xsum",        "whitedot",  "blackdot",   "notouch",     "nontouch",    "taxicab",     "antiking",   "antiqueen",
     "kingsmove",   "kingmove"});
constexpr auto kRuleWords = std::to_array<std::string_view>(
    {"anti", "arrow", "king", "xv", "hyper", "latin", "variant", "geometry", "regions", "miracle", "chess"});
constexpr auto kRuleNames = std::to_array<std::string_view>({"isx", "isdg", "iswindows", "windows"});
// These words have other uses, as in `solver_variant`. They name a rule only alone or with the fillers.
constexpr auto kLooseWords =
    std::to_array<std::string_view>({"constraint", "constrained", "variant", "geometry", "chess", "latin", "miracle"});
constexpr auto kFillerWords = std::to_array<std::string_view>(
    {"is",     "has",    "use",  "extra", "additional", "special", "custom", "other", "global", "local",
     "sudoku", "puzzle", "game", "grid",  "rule",       "name",    "type",   "list",  "data",   "square"});
constexpr auto kKindWords = std::to_array<std::string_view>(
    {"type", "kind", "mode", "game", "style", "rules", "ruleset", "gametype", "puzzletype", "sudokutype", "gamemode"});
constexpr auto kCellWords = std::to_array<std::string_view>(
    {"candidate", "pencilmark", "mark",   "deleted", "deletion", "eliminated", "elimination", "excluded",
     "forbidden", "allowed",    "domain", "odd",     "even",     "parity",     "sum",         "dot",
     "ratio",     "difference", "clone",  "minimum", "maximum",  "lines",      "house",       "window",
     "shaded",    "negative",   "cells",  "remove",  "removed",  "removal"});
constexpr auto kAccountStems = std::to_array<std::string_view>(
    {"step",      "solution", "solv",    "answer",   "example", "hint",     "move", "histor", "undo",  "trace",
     "techni",    "strateg",  "stats",   "statisti", "feature", "interval", "time", "second", "score", "rating",
     "difficult", "note",     "comment", "picture",  "count",   "version",  "seed", "tags",   "date",  "backdoor"});
constexpr auto kPlainWords = std::to_array<std::string_view>(
    {"0",           "false",  "no",      "n",        "a",      "f",       "off",     "none",  "null",  "nil",
     "na",          "nan",    "classic", "standard", "normal", "regular", "vanilla", "plain", "basic", "default",
     "traditional", "sudoku", "9x9",     "3x3",      "row",    "column",  "col",     "box",   "boxes", "block"});

// The words of a text, in lower case.
std::vector<std::string> words_in(std::string_view text) {
  std::vector<std::string> words;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto symbol = static_cast<unsigned char>(text[at]);
    const auto before = static_cast<unsigned char>(at == 0 ? ' ' : text[at - 1]);
    if (std::isalnum(symbol) == 0) continue;
    if (std::isalnum(before) == 0 || (std::islower(before) != 0 && std::isupper(symbol) != 0)) words.emplace_back();
    words.back() += static_cast<char>(std::tolower(symbol));
  }
  return words;
}

bool is_listed(std::string_view word, Vocabulary vocabulary) {
  const std::string_view singular = word.ends_with('s') ? word.substr(0, word.size() - 1) : word;
  return std::ranges::any_of(vocabulary, [&](std::string_view known) { return known == word || known == singular; });
}

bool has_word(const std::vector<std::string>& words, Vocabulary vocabulary) {
  return std::ranges::any_of(words, [&](const std::string& word) { return is_listed(word, vocabulary); });
}

bool has_stem(std::string_view joined, Vocabulary stems) {
  return std::ranges::any_of(stems, [&](std::string_view stem) { return joined.find(stem) != std::string_view::npos; });
}

bool names_rule(const std::vector<std::string>& words, std::string_view joined) {
  return has_stem(joined, kRuleStems) || has_word(words, kRuleWords) || joined.starts_with("anti");
}

Bearing bearing_by_words(std::string_view name) {
  std::vector<std::string> words = words_in(name);
  std::string joined = fmt::to_string(fmt::join(words, ""));
  if (joined.find("symmetr") != std::string::npos) return Bearing::kAccount;
  const bool is_loose = std::erase_if(words, [](const std::string& word) { return is_listed(word, kLooseWords); }) > 0;
  if (is_loose) joined = fmt::to_string(fmt::join(words, ""));
  const auto is_filler = [](const std::string& word) { return is_listed(word, kFillerWords); };
  if (names_rule(words, joined) || is_listed(joined, kRuleNames) || (is_loose && std::ranges::all_of(words, is_filler)))
    return Bearing::kRule;
  if (has_word(words, kCellWords)) return Bearing::kCells;
  if (is_listed(joined, kKindWords)) return Bearing::kKind;
  if (has_stem(joined, kAccountStems)) return Bearing::kAccount;
  return is_loose ? Bearing::kKind : Bearing::kUnknown;
}

bool is_key_symbol(char symbol) {
  return (symbol >= 'a' && symbol <= 'z') || (symbol >= 'A' && symbol <= 'Z') || symbol == '_' || symbol == '-';
}

// The name that ends the text, if it stands apart.
std::string_view key_before(std::string_view text) {
  text = text.substr(0, text.find_last_not_of("\"' ") + 1);
  const std::size_t start = std::find_if_not(text.rbegin(), text.rend(), is_key_symbol).base() - text.begin();
  const bool is_apart = start == 0 || std::string_view(" \t\"'{(,;&|").find(text[start - 1]) != std::string_view::npos;
  return is_apart ? text.substr(start) : "";
}

// The value that starts the text. Of a list, the start is enough.
std::string_view value_after(std::string_view text) {
  constexpr std::size_t kEnough = 200;
  text = trim(text.substr(0, kEnough));
  const bool is_quoted = text.starts_with('"') || text.starts_with('\'');
  const bool is_list = text.starts_with('[') || text.starts_with('{');
  if (is_quoted || is_list) return text.substr(1, text.find_first_of(is_list ? "]}" : text.substr(0, 1), 1) - 1);
  return text.substr(0, text.find_first_of(" \t,;&}"));
}

}  // namespace

// A long list has the same few names on each line.
Bearing bearing_of(std::string_view name) {
  constexpr std::size_t kMostNames = 256;
  thread_local std::map<std::string, Bearing, std::less<>> known;
  if (const auto found = known.find(name); found != known.end()) return found->second;
  if (known.size() == kMostNames) known.clear();
  return known.emplace(name, bearing_by_words(name)).first->second;
}

bool is_plain_value(std::string_view text) {
  constexpr auto kLines = std::to_array<std::string_view>({"row", "column", "col"});
  constexpr auto kBlocks = std::to_array<std::string_view>({"box", "boxes", "block", "3x3"});
  const std::vector<std::string> words = words_in(text);
  return std::ranges::all_of(words, [](const std::string& word) { return is_listed(word, kPlainWords); }) &&
         (!has_word(words, kLines) || has_word(words, kBlocks));
}

bool changes_puzzle(Bearing bearing, std::string_view value) {
  if (bearing == Bearing::kUnknown || bearing == Bearing::kAccount || is_plain_value(value)) return false;
  if (bearing == Bearing::kRule) return true;
  if (bearing == Bearing::kCells) {
    return value.find_first_of("123456789") != std::string_view::npos &&
           (value.size() >= 2 * kSmallestPuzzle || value.find_first_of(" =[cC") != std::string_view::npos);
  }
  // In a sentence, the ends of two words may spell a stem.
  const std::vector<std::string> words = words_in(value);
  const std::string joined = fmt::to_string(fmt::join(words, words.size() > 3 ? " " : ""));
  return joined == "x" || names_rule(words, joined);
}

std::string unread_fault(std::string_view name) {
  return fmt::format("'{}' may change the puzzle, and is not read; take it out to read the cells alone", excerpt(name));
}

std::string keyed_fault(std::string_view line) {
  if (line.find(':') == std::string_view::npos && line.find('=') == std::string_view::npos) return {};
  for (std::size_t next = 0, end = 0; end < line.size(); ++end) {
    if (line[end] != ':' && line[end] != '=') continue;
    const std::size_t start = std::exchange(next, end + 1);
    const std::string_view key = key_before(line.substr(start, end - start));
    if (key.size() < 3) continue;
    // In prose, as in `Variant: easy`, such a word says no more than `Type` does.
    const bool is_prose = line[end] == ':' && key.front() <= 'Z' && is_listed(lower_case(key), kLooseWords);
    const Bearing bearing = is_prose ? Bearing::kKind : bearing_of(key);
    if (bearing == Bearing::kUnknown || bearing == Bearing::kAccount) continue;
    const std::string_view value = value_after(line.substr(end + 1));
    // The name before a puzzle is its title. In YAML, the value may be on the lines below.
    const bool is_above = end + 1 == line.size() && key.size() == end && key == lower_case(key);
    if (is_above ? bearing == Bearing::kRule : changes_puzzle(bearing, value) && puzzle_fields(value).empty()) {
      return unread_fault(key);
    }
  }
  return {};
}

}  // namespace kempe
