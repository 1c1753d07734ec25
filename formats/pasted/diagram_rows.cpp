#include "kempe/formats/pasted/diagram_rows.hpp"

#include <algorithm>
#include <cctype>

#include "kempe/core/text.hpp"
#include "kempe/formats/pasted/row_tokens.hpp"
#include "kempe/formats/text/plain_text.hpp"
#include "kempe/formats/text/symbols.hpp"

namespace kempe {
namespace {

using RowKind = DiagramRow::Kind;

constexpr std::string_view kSigns = "*#&@^%+'\"`(){}[]";

bool is_figure(char symbol) { return std::isdigit(static_cast<unsigned char>(symbol)) != 0; }
bool is_diagram_blank(char symbol) { return symbol == '/' || is_blank_symbol(symbol, 0); }

void blank_out(std::string& text, std::string_view markup) {
  const std::string lower = lower_case(text);
  for (std::size_t at = 0; (at = lower.find(markup, at)) != std::string::npos; at += markup.size()) {
    text.replace(at, markup.size(), markup.size(), ' ');
  }
}

// The line in ASCII without markup and comment. Its indent stays, since spaces may stand for blank cells.
std::string plain(std::string_view line) {
  std::string text(line);
  for (const std::string_view markup : {"[code]", "[/code]", "code: select all", "```"}) blank_out(text, markup);
  // Forums flag a cell as #35, so only a # before something else starts a comment.
  for (std::size_t i = 0; i + 1 < text.size(); ++i) {
    if (text[i] == '#' && is_figure(text[i + 1])) text[i] = '*';
  }
  if (is_comment(trim(text))) return {};
  text = plain_text(text);
  const std::size_t end = text.find_last_not_of(' ');
  return text.substr(0, end + 1);
}

DiagramWord word_of(std::string_view text, std::size_t offset) {
  DiagramWord word{std::string(text), offset};
  std::erase_if(word.text, [](char symbol) { return kSigns.find(symbol) != std::string_view::npos; });
  if (text.size() > 1 && text.back() == '+' && is_figure(text[text.size() - 2])) word.text += '+';  // unnamed marks
  if (word.text.empty() && text.find('*') != std::string_view::npos) word.text.assign(text.size(), '.');
  // In -35 and 3-5 the dash flags a removal.
  if (std::ranges::count(word.text, '-') == 1 && word.text.size() > 1) std::erase(word.text, '-');
  return word;
}

std::vector<DiagramRow::Stretch> stretches_in(std::string_view text) {
  std::vector<DiagramRow::Stretch> stretches(split(text, kBars).size());
  for (const RowWord& token : row_words(text)) {
    DiagramWord word = word_of(token.text, token.offset);
    if (!word.text.empty()) stretches[token.bars].push_back(std::move(word));
  }
  return stretches;
}

bool is_plain(const DiagramWord& word) {
  return std::ranges::all_of(
      word.text, [](char symbol) { return is_figure(symbol) || is_diagram_blank(symbol) || symbol == '+'; });
}

// A spreadsheet writes a blank cell as an empty field. Nothing if the line is no row of one.
DiagramRow::Stretch fields_in(std::string_view text) {
  if (text.find_first_of(kBars) != std::string_view::npos) return {};
  DiagramRow::Stretch fields;
  for (std::string& field : sheet_fields(text)) {
    if (field.size() != 9) field = plain_field(field);  // nine places with gaps are marks, as in 12.000000
    // Quotes hold the marks of a cell together, as in "1, 2".
    if (text.find('"') != std::string_view::npos) std::erase(field, ' ');
    std::erase(field, ',');
    const DiagramRow::Stretch words = stretches_in(field).front();
    if (words.size() > 1 && std::ranges::all_of(words, is_plain)) return {};
    fields.push_back({words.empty() ? "." : words.size() == 1 ? words.front().text : field});
  }
  return fields;
}

bool is_row_label(const DiagramWord& word) {
  return word.text.size() > 1 && lower_case(word.text).front() == 'r' && parse_int(word.text.substr(1));
}

// Marks that are written as letters come in the order of the alphabet.
bool is_english(const DiagramWord& word) {
  const auto small_letters =
      std::ranges::count_if(word.text, [](char symbol) { return symbol >= 'a' && symbol <= 'z'; });
  return small_letters >= 3 && !std::ranges::is_sorted(lower_case(word.text));
}

// A slip of the finger is still a row, and gets its error later.
bool looks_like_cells(const DiagramRow::Stretch& words) {
  const auto plain_words = std::ranges::count_if(words, is_plain);
  const auto blanks = std::ranges::count_if(words, &DiagramWord::is_blank);
  const bool is_mostly_plain = 2 * plain_words > std::ssize(words);
  if (std::ranges::any_of(words, is_english)) return is_mostly_plain && blanks > 1 && plain_words > blanks;
  const auto is_lettered = [](const DiagramWord& word) {
    return word.is_blank() || (word.text.size() > 1 && word.text.find_first_not_of("abcdefghi") == std::string::npos &&
                               std::ranges::is_sorted(word.text));
  };
  return is_mostly_plain || (words.size() > 2 && blanks > 0) || std::ranges::all_of(words, is_lettered);
}

bool is_column_header(const DiagramRow& row) {
  const DiagramRow::Stretch words = row.words();
  const auto first = std::ranges::find_if_not(words, &DiagramWord::is_blank);
  const auto starts_with = [&](std::initializer_list<std::string_view> labels) {
    return words.end() - first >= std::ssize(labels) &&
           std::equal(labels.begin(), labels.end(), first,
                      [](std::string_view label, const DiagramWord& word) { return lower_case(word.text) == label; });
  };
  // No diagram has a row of nine single marks in the order of the alphabet.
  return starts_with({"c1", "c2"}) ||
         (words.size() <= 10 && starts_with({"a", "b", "c", "d", "e", "f", "g", "h", "i"}));
}

}  // namespace

bool DiagramWord::is_blank() const { return std::ranges::all_of(text, is_diagram_blank); }

DiagramRow::Stretch DiagramRow::words() const {
  Stretch all;
  for (const Stretch& stretch : stretches) all.insert(all.end(), stretch.begin(), stretch.end());
  return all;
}

DiagramRow diagram_row(std::string_view line, long number) {
  const std::string text = plain(line);
  DiagramRow row{RowKind::kEmpty, number};
  if (is_border(text)) return {RowKind::kBorder, number};

  row.stretches = {fields_in(text)};
  row.from_spreadsheet = !row.stretches.front().empty();
  if (!row.from_spreadsheet) row.stretches = stretches_in(text);
  DiagramRow::Stretch& first = row.stretches.front();
  if (!first.empty() && is_row_label(first.front())) first.erase(first.begin());

  const bool has_bars = text.find('|') != std::string::npos;
  if ((has_bars || !row.words().empty()) && !is_column_header(row)) {
    row.kind = has_bars || looks_like_cells(row.words()) ? RowKind::kCells : RowKind::kProse;
  }
  return row;
}

}  // namespace kempe
