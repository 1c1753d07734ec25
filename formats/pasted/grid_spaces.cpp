#include "kempe/formats/pasted/grid_spaces.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "kempe/core/text.hpp"
#include "kempe/formats/pasted/grid_rows.hpp"
#include "kempe/formats/pasted/row_cells.hpp"
#include "kempe/formats/text/symbols.hpp"

namespace kempe {
namespace {

struct FramedRow {
  LineShape* line = nullptr;
  std::vector<std::string> blocks;
};

// Empty unless a bar stands at each end.
std::vector<std::string> blocks_in_frame(std::string_view row) {
  const std::string_view text = trim(row);
  if (text.size() < 3 || !text.starts_with('|') || !text.ends_with('|')) return {};
  const std::vector<std::string_view> blocks = tokens(text, "|");
  return {blocks.begin(), blocks.end()};
}

// With no frame, the outer blocks lack some of their spaces, or have an indent. They are made as wide as the next.
std::vector<std::string> blocks_between_bars(std::string_view row) {
  if (row.find('|') == std::string_view::npos) return {};
  const std::vector<std::string_view> parts = split(row, "|");
  std::vector<std::string> blocks(parts.begin(), parts.end());
  const std::size_t width = parts[parts.size() > 2 ? 1 : 0].size();
  std::string& first = blocks.front();
  first.erase(0, first.find_first_not_of(' '));
  first.insert(0, width - std::min(width, first.size()), ' ');
  std::string& last = blocks.back();
  last.resize(std::max(width, last.find_last_not_of(' ') + 1), ' ');
  return blocks;
}

// The rows of one grid, if all their blocks are equally wide.
std::vector<FramedRow> framed_rows(LineQueue& lines, std::vector<std::string> (*blocks_of_row)(std::string_view)) {
  std::vector<FramedRow> rows;
  bool follows_border = false;
  for (std::size_t at = 0; at < kTallestGrid && lines.peek(at) != nullptr; ++at) {
    LineShape& line = *lines.peek(at);
    const bool is_border = line.kind == LineShape::Kind::kBorder || is_line_of_dashes(line);
    if (std::exchange(follows_border, is_border) && is_border) break;
    if (is_border) continue;
    const std::string_view row = bare_row(line.row);
    if (row.find('.') != std::string_view::npos) break;  // its blanks are written
    std::vector<std::string> blocks = blocks_of_row(row);
    if (blocks.empty()) break;
    rows.push_back({&line, std::move(blocks)});
    const std::vector<std::string>& first = rows.front().blocks;
    const auto is_as_wide = [&](std::string_view block) { return block.size() == first.front().size(); };
    if (rows.back().blocks.size() != first.size() || !std::ranges::all_of(rows.back().blocks, is_as_wide)) return {};
  }
  return rows;
}

enum class Alignment { kRight, kLeft, kTight };

// The words of a block by the column in which they end or start. In a tight block, each character is one.
std::map<std::size_t, std::string_view> words_by_column(std::string_view block, Alignment alignment) {
  std::map<std::size_t, std::string_view> words;
  for (const std::string_view word : tokens(block, " ")) {
    const auto start = static_cast<std::size_t>(word.data() - block.data());
    if (alignment == Alignment::kTight) {
      for (std::size_t at = 0; at < word.size(); ++at) words[start + at] = word.substr(at, 1);
    } else {
      words[alignment == Alignment::kRight ? start + word.size() : start] = word;
    }
  }
  return words;
}

// Empty unless each word is a digit, since a grid that writes its blanks, or has marks, has lost any cell it lacks.
std::set<std::size_t> columns_of_digits(const std::vector<FramedRow>& rows, Alignment alignment) {
  std::set<std::size_t> columns;
  for (const FramedRow& row : rows) {
    for (const std::string_view block : row.blocks) {
      for (const auto& [column, word] : words_by_column(block, alignment)) {
        const bool is_number = rows.size() > 9 && word.size() == 2 && parse_int(word);
        if (!is_number && (word.size() > 1 || is_blank_symbol(word.front(), static_cast<int>(rows.size())))) return {};
        columns.insert(column);
      }
    }
  }
  return columns;
}

void restore_blanks_in(const std::vector<FramedRow>& rows, const Alphabet& alphabet) {
  const auto have_cells = [&](std::size_t cells) {
    return std::ranges::all_of(rows, [&](const FramedRow& row) { return row_length(*row.line, cells) == cells; });
  };
  if (rows.size() < kMinSize || rows.size() > kMaxSize) return;
  // With a row too few or too many, a later error will say so.
  if (have_cells(rows.size()) || have_cells(rows.size() - 1) || have_cells(rows.size() + 1)) return;
  for (const Alignment alignment : {Alignment::kRight, Alignment::kLeft, Alignment::kTight}) {
    const std::set<std::size_t> columns = columns_of_digits(rows, alignment);
    const std::vector<std::string>& blocks = rows.front().blocks;
    const std::size_t cells = columns.size() * blocks.size();
    if (cells + 1 < rows.size() || cells > rows.size() + 1) continue;
    if (alignment == Alignment::kTight && columns.size() != blocks.front().size()) continue;
    for (const FramedRow& row : rows) {
      std::string text;
      for (const std::string_view block : row.blocks) {
        const std::map<std::size_t, std::string_view> words = words_by_column(block, alignment);
        for (const std::size_t column : columns) text.append(words.contains(column) ? words.at(column) : ".") += ' ';
      }
      *row.line = shape_of(text, row.line->number, alphabet);
    }
    return;
  }
}

}  // namespace

void restore_spaced_blanks(LineQueue& lines) {
  const std::vector<FramedRow> framed = framed_rows(lines, blocks_in_frame);
  const std::vector<FramedRow> open = framed_rows(lines, blocks_between_bars);
  restore_blanks_in(open.size() > framed.size() ? open : framed, lines.alphabet());
}

}  // namespace kempe
