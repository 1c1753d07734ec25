#include "kempe/formats/text/plain_text.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>
#include <vector>

#include "kempe/core/text.hpp"
#include "kempe/formats/text/decoder.hpp"

namespace kempe {
namespace {

// How many bytes of a line stand for which plain text.
using Reading = std::pair<std::size_t, std::string_view>;

// Word processors make an ellipsis of three dots.
constexpr auto kLookalikes = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"\u00A0", " "},  {"\u2002", " "}, {"\u2003", " "},   {"\u2007", " "}, {"\u2009", " "}, {"\u202F", " "},
     {"\u3000", " "},  {"\u200B", ""},  {"\u200E", ""},    {"\uFEFF", ""},  {"\u00AD", ""},  {"\u00B7", "."},
     {"\u2022", "."},  {"\u2219", "."}, {"\u22C5", "."},   {"\u30FB", "."}, {"\u25A1", "."}, {"\u25FB", "."},
     {"\u2B1C", "."},  {"\u2610", "."}, {"\u2026", "..."}, {"\u2011", "-"}, {"\u2013", "-"}, {"\u2014", "-"},
     {"\u2212", "-"},  {"\u00A6", "|"}, {"\u2016", "|"},   {"\u2502", "|"}, {"\u2503", "|"}, {"\u2551", "|"},
     {"\u2506", "|"},  {"\u250A", "|"}, {"\u254E", "|"},   {"\u2018", "'"}, {"\u2019", "'"}, {"\u201C", "\""},
     {"\u201D", "\""}, {"\x1A", ""},    {"\f", ""},        {"&nbsp;", " "}, {"&#160;", " "}, {"&amp;", "&"}});

constexpr std::string_view kWideForms = R"( !"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\]^_)";

// Forums and web pages put these around code, where they part words, or around a digit, where they do not.
std::optional<Reading> tag_at(std::string_view text) {
  constexpr std::size_t kLongestTag = 80;
  constexpr auto kBlocks = std::to_array<std::string_view>({"code", "pre", "tt", "quote", "font", "size", "br", "p"});
  constexpr auto kStyles = std::to_array<std::string_view>({"b", "i", "u", "color", "em", "span", "strong"});
  const std::size_t end = text.substr(0, kLongestTag).find(text.front() == '[' ? ']' : '>');
  if (end == std::string_view::npos) return std::nullopt;
  const std::string_view inside = text.substr(text[1] == '/' ? 2 : 1);
  const std::string name = lower_case(inside.substr(0, inside.find_first_of(" =/]>")));
  if (text.front() == '[' && name.size() == 1 && inside[1] != ']') return std::nullopt;  // a row of letters
  if (std::ranges::count(kStyles, name) > 0) return Reading{end + 1, ""};
  return std::ranges::count(kBlocks, name) > 0 ? std::optional(Reading{end + 1, " "}) : std::nullopt;
}

Reading reading_of(std::string_view text) {
  for (const auto& [lookalike, meant] : kLookalikes) {
    if (text.starts_with(lookalike)) return {lookalike.size(), meant};
  }
  if (text.starts_with("```")) return {3, ""};
  if (text.starts_with("\x1B[")) {  // a colour of the terminal
    const std::size_t end = text.find_first_not_of("0123456789;", 2);
    if (end != std::string_view::npos && text[end] == 'm') return {end + 1, ""};
  }
  if (const auto tag = text.front() == '[' || text.front() == '<' ? tag_at(text) : std::nullopt) return *tag;
  const auto [code, length] = first_character(text).value_or(Character{0, 1});
  if (code >= 0x2500 && code <= 0x257F) return {length, "="};  // box drawing
  constexpr char32_t kWideSpace = 0xFF00;                      // the full-width forms follow it in the order of ASCII
  if (code > kWideSpace && code < kWideSpace + kWideForms.size())
    return {length, kWideForms.substr(code - kWideSpace, 1)};
  return {length, text.substr(0, length)};
}

// In a file of Latin-1, the middle dot and the no-break space both come out as the replacement character. It is the
// dot, unless the line writes its blanks otherwise. Then it is no cell at all, so a damaged digit is missed.
std::string_view meaning_of_lost(std::string_view line) {
  const std::string spaced = replaced(line, kReplacement, " ");
  const std::vector<std::string_view> words = tokens(spaced, " ");
  const auto lost = static_cast<std::ptrdiff_t>((line.size() - spaced.size()) / (kReplacement.size() - 1));
  std::ptrdiff_t written = 0;  // a rating or a label has a few too
  for (const std::string_view word : words) {
    if (word.find_first_not_of(".0123456789") != std::string_view::npos) continue;
    written += std::ranges::count(word, '.') + std::ranges::count(word, '0');
  }
  const bool has_letters = std::ranges::any_of(line, [](unsigned char symbol) { return std::isalpha(symbol) != 0; });
  const bool parts_cells = std::ranges::count(words, ".") > 0 || (std::ranges::count(words, "0") > 1 && !has_letters);
  return written >= lost || parts_cells ? " " : ".";
}

// Markdown has one at each end of code, which may go on over several lines.
std::string_view without_backticks(std::string_view line) {
  const std::string_view text = trim(line);
  if (text.ends_with('`')) line = line.substr(0, line.find_last_not_of('`', line.rfind('`')) + 1);
  if (text.starts_with('`')) line.remove_prefix(std::min(line.find_first_not_of('`', line.find('`')), line.size()));
  return line;
}

bool is_ordinary(unsigned char symbol) {
  return symbol >= ' ' && symbol < 0x7F && symbol != '#' && symbol != '&' && symbol != '<' && symbol != '[' &&
         symbol != '`';
}

}  // namespace

bool is_comment(std::string_view text) {
  constexpr auto kSheetErrors =
      std::to_array<std::string_view>({"#N/A", "#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"});
  return text.starts_with('#') &&
         std::ranges::none_of(kSheetErrors, [&](std::string_view error) { return text.starts_with(error); });
}

std::string plain_text(std::string_view line, Comment comment) {
  line = without_backticks(line);
  // Inside a frame, # points at a cell.
  const bool may_end = comment == Comment::kDropped && !(trim(line).starts_with('|') && trim(line).ends_with('|'));
  const std::string_view lost = line.find(kReplacement) == std::string_view::npos ? "" : meaning_of_lost(line);
  std::string text;
  for (;;) {
    const std::size_t ordinary = std::ranges::find_if_not(line, is_ordinary) - line.begin();
    text += line.substr(0, ordinary);
    line.remove_prefix(ordinary);
    if (line.empty()) break;
    if (may_end && is_comment(line) && (text.empty() || text.back() == ' ' || text.back() == '\t')) break;
    const auto [length, meant] = line.starts_with(kReplacement) ? Reading{kReplacement.size(), lost} : reading_of(line);
    text += meant;
    line.remove_prefix(length);
  }
  return text;
}

bool is_border(std::string_view text) {
  return text.find_first_not_of("-=+|!*.:' \t\",;") == std::string_view::npos &&
         (text.find("--") != std::string_view::npos || text.find_first_of("=+") != std::string_view::npos ||
          text.find("|:-") != std::string_view::npos || text.find("| :-") != std::string_view::npos);
}

std::optional<std::string> whole_figures(std::string_view word) {
  const std::size_t mark = word.find_first_not_of("0123456789");
  if (mark == std::string_view::npos || mark == 0) return std::nullopt;
  std::string figures(word.substr(0, mark));
  const bool has_mark = word[mark] == '.' || word[mark] == ',';
  std::string_view fraction = word.substr(has_mark ? mark + 1 : mark);
  const std::size_t power = fraction.find_first_of("eE");
  const std::string_view exponent = power == std::string_view::npos ? "" : fraction.substr(power + 1);
  // Without a mark or a sign, 1E02 may be four marks.
  const bool has_exponent = (exponent.size() == 3 && exponent.starts_with("+0")) ||
                            (has_mark && exponent.size() == 2 && exponent.starts_with('0'));
  if (has_exponent) {
    const auto shift = static_cast<std::size_t>(fraction.back() - '0');
    fraction = fraction.substr(0, power);
    if (shift > fraction.size()) return std::nullopt;
    figures += fraction.substr(0, shift);
    fraction.remove_prefix(shift);
  }
  const bool is_whole =
      (has_exponent || !fraction.empty()) && fraction.find_first_not_of('0') == std::string_view::npos;
  return is_whole && parse_int(figures) ? std::optional(figures) : std::nullopt;
}

std::string replaced(std::string_view text, std::string_view part, std::string_view by) {
  std::string result;
  for (std::size_t at = 0; (at = text.find(part)) != std::string_view::npos; text.remove_prefix(at + part.size())) {
    result.append(text.substr(0, at)).append(by);
  }
  return result.append(text);
}

}  // namespace kempe
