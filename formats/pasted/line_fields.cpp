#include "kempe/formats/pasted/line_fields.hpp"

#include <algorithm>
#include <span>
#include <tuple>

#include "kempe/core/text.hpp"
#include "kempe/formats/text/symbols.hpp"

namespace kempe {
namespace {

constexpr std::string_view kBetweenFields = " \t|:,;\"'=&<>()[]{}/`#!";

bool is_blank(char symbol) { return is_blank_symbol(symbol, 0); }

// A row of letters has none twice, and a whole grid has blanks or is a square. Words are otherwise.
bool looks_lettered(std::string_view symbols, std::size_t size) {
  const std::string lower = lower_case(symbols);
  const auto is_digit = [&](char symbol) { return symbol >= 'a' && symbol < 'a' + std::min<int>(size, 26); };
  const auto digits = static_cast<std::size_t>(std::ranges::count_if(lower, is_digit));
  const auto blanks =
      static_cast<std::size_t>(std::ranges::count_if(lower, [&](char c) { return is_blank(c) && !is_digit(c); }));
  const bool is_mixed = lower != symbols && std::ranges::any_of(symbols, is_digit);
  if (symbols.size() < kMinSize || is_mixed) return false;
  const std::size_t strays = symbols.size() - digits - blanks;
  if (size < symbols.size()) {
    return blanks * 8 >= symbols.size() ? strays * 16 <= symbols.size() : strays == 0 && size * size == symbols.size();
  }
  const auto repeats = [&](char symbol) { return is_digit(symbol) && std::ranges::count(lower, symbol) > 1; };
  return strays == 0 && (blanks * 4 >= size || blanks == 0 || size < 9) && std::ranges::none_of(lower, repeats);
}

// A code is empty or starts with four figures. The colon before it is sometimes lost.
bool ends_with_code(std::string_view field, bool follows_colon) {
  const std::string_view code = field.substr(field.find_last_of(" \t\"'") + 1);
  return follows_colon || (code.size() >= 4 && code.size() <= 7 && code.front() == '0' && parse_int(code.substr(0, 4)));
}

// Whether the field after some cells lists deleted candidates, though no code stands before them. One number alone is
// their count of solutions, as tdoku writes it, unless digits are placed or an empty field follows.
bool lists_deletions(std::string_view cells, std::span<const std::string_view> after) {
  const std::vector<std::string_view> words = tokens(after[0], " \t");
  const int size = exact_root(cells.size() - std::ranges::count(cells, '+')).value_or(0);
  const auto is_triple = [&](std::string_view word) {
    return word.size() == 3 &&
           std::ranges::all_of(word, [&](char symbol) { return digit_of(symbol).value_or(size) < size; });
  };
  const bool is_library = cells.find('+') != std::string_view::npos || (after.size() > 1 && after[1].empty());
  const auto is_number = [](std::string_view word) { return parse_int(word).has_value(); };
  const auto triples = std::ranges::count_if(words, is_triple);
  return triples > 0 && (is_library || triples > 1 || (words.size() > 1 && std::ranges::all_of(words, is_number)));
}

// Whether a comma has cut a list of deleted candidates short.
bool goes_on_with_triple(std::string_view rest) {
  const std::vector<std::string_view> words = tokens(rest.substr(0, 8), ",; :");
  return rest.starts_with(',') && !words.empty() && words[0].size() == 3 && parse_int(words[0]);
}

// The end of a sentence, or the stars of bold type, are no blanks if the puzzle writes its own otherwise.
std::string_view without_punctuation(std::string_view field) {
  if (field.size() < kAboutWhole || exact_root(field.size())) return field;
  for (const char sign : {'.', '?', '*', '_'}) {
    const std::size_t first = field.find_first_not_of(sign);
    if (first == std::string_view::npos) break;
    const std::string_view inner = field.substr(first, field.find_last_not_of(sign) + 1 - first);
    const bool is_light = field.size() - inner.size() <= 4;
    if (is_light && exact_root(inner.size()) && inner.find(sign) == std::string_view::npos &&
        std::ranges::any_of(inner, is_blank)) {
      return inner;
    }
  }
  return field;
}

// Neither a long number nor a ruled line has both many blanks and some givens.
bool is_cut_short(std::string_view field) {
  const auto blanks = static_cast<std::size_t>(std::ranges::count_if(field, is_blank));
  return field.size() >= kLongerThanAnyRow && 3 * blanks >= field.size() && blanks + kMinSize <= field.size();
}

}  // namespace

bool looks_like_cells(std::string_view symbols, std::size_t size, const Alphabet& alphabet) {
  const auto is_stray = [&](char symbol) {
    if ((symbol >= '0' && symbol <= '9') || symbol == '.' || symbol == '+') return false;
    if (is_blank(symbol) || alphabet.has(symbol)) return false;
    const std::optional<Digit> digit = digit_of(symbol);
    return !digit || static_cast<std::size_t>(*digit) >= size;
  };
  if (symbols.empty()) return false;
  return static_cast<std::size_t>(std::ranges::count_if(symbols, is_stray)) * 8 <= symbols.size() ||
         looks_lettered(symbols, size);
}

bool looks_like_puzzle(std::string_view symbols, const Alphabet& alphabet) {
  std::size_t size = 1;
  while (size * size < symbols.size()) ++size;
  return symbols.size() >= kSmallestPuzzle && looks_like_cells(symbols, size, alphabet);
}

bool fills_in(std::string_view more, std::string_view less) {
  return std::ranges::equal(more, less, [](char one, char other) { return one == other || is_blank(other); });
}

std::vector<std::string> puzzle_fields(std::string_view line, const Alphabet& alphabet) {
  // The first long field with a blank wins: the solution may stand before it, and must not be read in place of a puzzle
  // that has lost some cells.
  const auto merit = [](std::string_view field) {
    const bool has_blank = std::ranges::any_of(field, is_blank);
    return std::tuple(has_blank && field.size() >= kLongerThanAnyRow, std::min(field.size(), kAboutWhole), has_blank);
  };
  std::vector<std::string_view> fields;
  for (const std::string_view token : tokens(line, kBetweenFields)) {
    const std::string_view field = without_punctuation(token);
    if (looks_like_puzzle(field, alphabet)) fields.push_back(field);
  }
  if (fields.empty()) return {};
  const std::string_view best = std::ranges::max(fields, {}, merit);
  if (best.size() < kLongerThanAnyRow) {
    return best.size() == kSmallestPuzzle || best.size() == 25 ? std::vector{std::string(best)}
                                                               : std::vector<std::string>();
  }
  std::vector<std::string> puzzles;
  for (const std::string_view field : fields) {
    const bool is_puzzle = merit(field) == merit(best) || (best.size() >= kAboutWhole && is_cut_short(field));
    if (is_puzzle && (puzzles.empty() || !fills_in(field, puzzles.back()))) puzzles.emplace_back(field);
  }
  return puzzles;
}

bool has_puzzle_after_hash(std::string_view before, std::string_view from_hash, const Alphabet& alphabet) {
  const auto open_puzzle = [&](std::string_view text) {
    const std::vector<std::string> fields = puzzle_fields(text, alphabet);
    const bool is_open =
        !fields.empty() && std::ranges::any_of(fields[0], is_blank) && !std::ranges::all_of(fields[0], is_blank);
    return is_open ? fields[0] : std::string();
  };
  const std::string puzzle = open_puzzle(from_hash);
  if (puzzle.empty() || open_puzzle(before).size() >= std::min(puzzle.size(), kAboutWhole)) return false;
  if (trim(before).empty()) {
    // A puzzle that is commented out has no number right after the sign.
    const std::size_t end = std::min(from_hash.find_first_not_of("0123456789", 1), from_hash.size());
    const std::size_t start = from_hash.find(puzzle);
    if (end == 1 || start <= end) return false;
    // Other words may come between if the number is a field or a label, but not if it starts a sentence.
    return from_hash.find_first_of("\t:,;|", end) == end || from_hash.find_first_not_of(" \t.:,;)-\"", end) >= start;
  }
  const auto is_word = [](std::string_view word) {
    return std::ranges::count_if(word, [](char symbol) { return symbol >= 'a' && symbol <= 'z' && symbol != 'x'; }) > 2;
  };
  if (std::ranges::any_of(tokens(before, kBetweenFields), is_word)) return true;
  // What stands before may be cells. A remark on them may quote a puzzle, or a number that looks like a small one.
  return puzzle.size() >= kAboutWhole && !from_hash.starts_with("# ");
}

std::vector<std::string> library_fields(std::string_view line) {
  constexpr std::size_t kAfterCells = 4;
  std::vector<std::string> found;
  if (line.find(':') == std::string_view::npos) return found;
  for (const std::string_view part : tokens(line, "\",;")) {
    const std::vector<std::string_view> fields = split(part, ":");
    for (std::size_t at = 0; at < fields.size(); ++at) {
      const auto after = std::span(fields).subspan(at + 1, std::min(kAfterCells, fields.size() - at - 1));
      std::string_view cells = trim(fields[at]);
      const bool is_first = at == 3 && trim(fields[0]).empty() && part.data() == line.data() &&
                            cells.find_first_not_of("-=+ ") != std::string_view::npos;
      const bool has_code = at >= 2 && ends_with_code(fields[at - 2], at > 2);
      if (!has_code) cells.remove_prefix(cells.find_last_of(kBetweenFields) + 1);
      const bool has_cells = looks_like_puzzle(cells) && (!has_code || cells.find("--") == std::string_view::npos);
      if (has_code ? !has_cells && !is_first : !has_cells || after.empty() || !lists_deletions(cells, after)) continue;
      std::string& whole = found.emplace_back(":::").append(cells);
      for (const std::string_view field : after) whole.append(":").append(field);
      const std::string_view rest = line.substr(part.data() + part.size() - line.data());
      if (after.size() == 1 && !trim(after[0]).empty() && goes_on_with_triple(rest)) whole += rest;
      at += 2;
    }
  }
  return found;
}

}  // namespace kempe
