#include "kempe/formats/pasted/row_cells.hpp"

#include <algorithm>

#include <range/v3/view/transform.hpp>

#include "kempe/core/text.hpp"
#include "kempe/formats/pasted/line_fields.hpp"
#include "kempe/formats/pasted/line_shape.hpp"
#include "kempe/formats/pasted/row_tokens.hpp"
#include "kempe/formats/text/plain_text.hpp"
#include "kempe/formats/text/symbols.hpp"

namespace kempe {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

// Each block has its cells in every `step`th place.
std::vector<std::string> cells_in_steps(const std::vector<std::string_view>& blocks, std::size_t step) {
  std::vector<std::string> cells;
  for (const std::string_view block : blocks) {
    if (block.size() != blocks.front().size() || (step == 2 && block.size() % 2 == 0)) return {};
    for (std::size_t i = 0; i < block.size(); ++i) {
      if (i % step + 1 == step) {
        cells.emplace_back(1, block[i] == ' ' ? '.' : block[i]);
      } else if (block[i] != ' ') {
        return {};
      }
    }
  }
  return cells;
}

}  // namespace

std::vector<std::string> spreadsheet_cells(std::string_view line) {
  constexpr long kMostFields = kMaxSize * kMaxSize + 1;
  if (std::ranges::count_if(line, [](char c) { return c == ',' || c == ';' || c == '\t'; }) > 2 * kMostFields)
    return {};
  // No cell of a puzzle holds a separator, so quotes mean nothing. They may stand around a whole row.
  std::string unquoted(line);
  std::erase_if(unquoted, [](char symbol) { return symbol == '"' || symbol == '\''; });
  std::vector<std::string> cells;
  for (const std::string& field : sheet_fields(unquoted)) {
    const std::string cell = plain_field(field);
    if (!std::ranges::all_of(cell, is_cell_symbol)) return {};
    cells.emplace_back(cell.empty() ? kEmptyField : cell == kEmptyField ? "." : std::string_view(cell));
  }
  if (cells.size() > kMaxSize && cells.back() == kEmptyField && exact_root(cells.size() - 1)) cells.pop_back();
  const bool is_whole = cells.size() >= kAboutWhole || (exact_root(cells.size()) && cells.size() > kMaxSize);
  const bool has_empty = std::ranges::count(cells, kEmptyField) > 0;
  return cells.size() >= kMinSize && (cells.size() <= kMaxSize || (is_whole && has_empty)) ? cells
                                                                                           : std::vector<std::string>();
}

std::vector<std::string> framed_cells(std::string_view text) {
  if (text.size() < 2 || !text.starts_with('|') || !text.ends_with('|')) return {};
  const std::vector<std::string_view> blocks = tokens(text, "|");
  std::vector<std::string> cells = cells_in_steps(blocks, 2);
  // Many narrow blocks are padded fields.
  const bool are_blocks = blocks.size() <= 5 || blocks.size() <= cells.size() / blocks.size() + 1;
  if (cells.size() >= kMinSize && are_blocks) return cells;
  // A field for each cell, as in Markdown.
  std::vector<std::string_view> fields = split(text.substr(1, text.size() - 2), "|");
  for (std::string_view& field : fields) {
    field = trim(field);
    const bool is_bold = !are_blocks && field.size() > 4 && field.starts_with("**") && field.ends_with("**");
    if (is_bold) field = field.substr(2, field.size() - 4);
  }
  const auto is_cell = [](std::string_view field) { return field.size() <= 2 && field.find(' ') == kNowhere; };
  if (fields.size() > kMinSize && fields.size() <= kMaxSize && std::ranges::all_of(fields, is_cell) &&
      (blocks.size() == fields.size() || text.find(' ') == kNowhere)) {
    cells.clear();
    for (const std::string_view field : fields) cells.emplace_back(field.empty() ? "." : field);
    return cells;
  }
  // Blocks are never much wider than they are many, so wider ones hold padding.
  const bool is_tight = !blocks.empty() && blocks.front().size() <= blocks.size() + 1 && text.find(' ') != kNowhere;
  return is_tight ? cells_in_steps(blocks, 1) : std::vector<std::string>();
}

std::vector<std::string> spaced_cells(std::string_view text) {
  const bool is_code = text.find_first_of("[]{}") != kNowhere || text.starts_with('(') ||
                       (text.starts_with('\'') && std::ranges::count(text, '\'') == 2 && !is_border(text));
  const bool has_slashes = std::ranges::count(text, '/') >= 3;
  const std::string gaps = std::string("\"[]") + (is_code ? "{}()'" : "") + (has_slashes ? "/" : "");
  const std::string filled = is_code ? replaced(replaced(text, "\"\"", "."), "''", ".") : std::string();
  const std::vector<RowWord> row = row_words(is_code ? std::string_view(filled) : text, gaps);
  const auto words = row | ranges::views::transform(&RowWord::text);
  const auto number_in = [&](std::string_view word) {
    return is_code && word.size() > 1 && word.ends_with('.') ? whole_figures(std::string(word) + '0')
                                                             : whole_figures(word);
  };
  // Only among its like is 3.0 one cell and not three.
  const bool are_reals = row.size() >= kMinSize && std::all_of(words.begin(), words.end(), [&](std::string_view word) {
                           return means_nothing(word) || number_in(word);
                         });
  std::vector<std::string> cells;
  for (const std::string_view word : words) {
    const bool is_nothing = (is_code || are_reals) && means_nothing(word);
    cells.push_back(is_nothing ? "." : are_reals ? number_in(word).value() : std::string(word));
  }
  return cells;
}

std::string bare_marks(std::string_view word) {
  const std::size_t first = word.find_first_of("123456789");
  if (first == kNowhere) return std::string(word);
  const std::string_view marks = word.substr(first, word.find_last_of("123456789") + 1 - first);
  const auto is_pointer = [](std::string_view signs) {
    return signs.size() <= 2 && signs.find_first_of("0.") == kNowhere;
  };
  if (!is_pointer(word.substr(0, first)) || !is_pointer(word.substr(first + marks.size()))) return std::string(word);
  std::string bare(marks);
  std::erase_if(bare, [](char symbol) { return std::string_view("*#@^+-()").find(symbol) != kNowhere; });
  return bare;
}

std::string_view bare_row(std::string_view text) {
  while (text.starts_with("> ") || text.starts_with(">>") || text == ">")
    text.remove_prefix(text.size() > 1 && text[1] == ' ' ? 2 : 1);
  // The first bracket after an assignment, or else after a call.
  const std::size_t assigned = text.find('=');
  const std::size_t list = text.find_first_of("[{", assigned == kNowhere ? 0 : assigned);
  if (list != kNowhere && list > 0) {
    const std::string_view before = trim(text.substr(0, list));
    if (before.ends_with('=') || before.ends_with('(') || before.ends_with("\":") || before == "-")
      text.remove_prefix(list);
  }
  const std::size_t bar = text.rfind('|');
  if (trim(text).starts_with('|') && text.find('|') < bar) {
    const std::string_view remark = trim(text.substr(bar + 1));
    std::string symbols(remark);
    std::erase(symbols, ' ');
    if (remark.size() > 3 && !looks_like_cells(symbols, kMinSize * kMinSize)) text = text.substr(0, bar + 1);
  }
  return text;
}

}  // namespace kempe
