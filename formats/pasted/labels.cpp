#include "kempe/formats/pasted/labels.hpp"

#include <algorithm>
#include <vector>

#include "kempe/core/text.hpp"
#include "kempe/formats/pasted/row_tokens.hpp"
#include "kempe/formats/text/plain_text.hpp"
#include "kempe/formats/text/symbols.hpp"

namespace kempe {
namespace {

// The word is in lower case.
bool is_label(std::string_view word, int index, int base) {
  if (word.size() == 1 && word.front() >= 'a') {
    const int place = word.front() - 'a';
    return place == index || (place == index + 1 && place > 'i' - 'a') || place + 10 == index + base;
  }
  for (const std::string_view prefix : {"column", "col", "row", "r", "c", "v", ""}) {
    if (word.starts_with(prefix)) return parse_int(word.substr(prefix.size())) == index + base;
  }
  return false;
}

std::string lower_and_joined(std::string_view line) {
  return replaced(replaced(replaced(lower_case(line), "row ", "row"), "column ", "column"), "col ", "col");
}

std::optional<std::string_view> after_label(std::string_view row, int index, int base) {
  const std::size_t start = row.find_first_not_of(" |\"");
  if (start == std::string_view::npos) return std::nullopt;
  const std::size_t word = lower_case(row.substr(start, 4)) == "row " ? start + 4 : start;
  std::size_t end = row.find_first_of(" |\",;\t:)", word);
  if (end == std::string_view::npos || end - start > 8) return std::nullopt;
  std::string label = lower_and_joined(row.substr(start, end - start));
  if (label.size() > 1 && label.back() == '.') label.pop_back();
  if (!is_label(label, index, base)) return std::nullopt;
  if (row[end] == '"') ++end;
  const bool is_closed = end < row.size() && row[end] != ' ' && row[end] != '|';
  return row.substr(is_closed ? end + 1 : end);
}

std::optional<std::string_view> before_label(std::string_view row, int index, int base) {
  const std::size_t last = row.find_last_not_of(' ');
  const std::size_t gap = last == std::string_view::npos ? last : row.find_last_of(" |,;\t", last);
  if (gap == std::string_view::npos || !is_label(lower_case(row.substr(gap + 1, last - gap)), index, base)) return {};
  return row.substr(0, kSheetSeparators.find(row[gap]) == std::string_view::npos ? gap + 1 : gap);
}

bool count_up(const std::vector<std::string_view>& words) {
  return std::ranges::any_of(std::initializer_list<int>{0, 1}, [&](int base) {
    int index = 0;
    return std::ranges::all_of(words, [&](std::string_view word) { return is_label(word, index++, base); });
  });
}

}  // namespace

std::optional<std::string> without_label(std::string_view row, int index, int base, LabelSides sides) {
  std::optional<std::string_view> rest = row;
  if (sides != LabelSides::kRight) rest = after_label(row, index, base);
  if (rest && sides != LabelSides::kLeft) rest = before_label(*rest, index, base);
  return rest ? std::optional<std::string>(*rest) : std::nullopt;
}

std::size_t column_labels(std::string_view line) {
  const std::string lower = lower_and_joined(line);
  std::vector<std::string_view> words = tokens(lower, " \t|,;\"");
  // The corner may have a name of its own.
  const auto is_name = [](char symbol) { return !is_cell_symbol(symbol) || symbol >= 'a'; };
  if (words.size() > kMinSize && !count_up({words.front()}) && std::ranges::all_of(words.front(), is_name) &&
      words.front() != "x") {
    words.erase(words.begin());
  }
  if (!count_up(words)) {
    std::vector<std::string_view> symbols;
    for (const std::string_view word : words) {
      for (std::size_t at = 0; at < word.size(); ++at) symbols.push_back(word.substr(at, 1));
    }
    words = count_up(symbols) ? symbols : std::vector<std::string_view>();
  }
  return words.size() >= kMinSize && (words.size() <= kMaxSize || exact_root(words.size())) ? words.size() : 0;
}

}  // namespace kempe
