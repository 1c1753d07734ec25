#include "kempe/formats/pasted/grid_dashes.hpp"

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "kempe/core/text.hpp"
#include "kempe/formats/pasted/grid_labels.hpp"
#include "kempe/formats/pasted/grid_rows.hpp"
#include "kempe/formats/pasted/labels.hpp"
#include "kempe/formats/text/symbols.hpp"

namespace kempe {
namespace {

using Run = std::vector<LineShape*>;

bool is_plain_row(const LineShape& line) { return line.kind == LineShape::Kind::kCells && !is_line_of_dashes(line); }

// The first row below any header and borders. A grid of nothing but dashes has only its own first line to go by.
const LineShape* model_row(LineQueue& lines) {
  const LineShape* dashes = nullptr;
  for (std::size_t at = 0; at < kTallestGrid && lines.peek(at) != nullptr; ++at) {
    const LineShape& line = *lines.peek(at);
    if (at == 0 && is_header(line)) continue;
    if (is_plain_row(line)) return line.row.empty() ? dashes : &line;
    if (dashes == nullptr && is_line_of_dashes(line)) dashes = &line;
    if (line.kind != LineShape::Kind::kBorder && line.kind != LineShape::Kind::kCells &&
        (at == 0 || line.kind != LineShape::Kind::kEmpty))
      break;
  }
  return dashes;
}

// The rows and the lines of dashes, up to an empty line after a grid's worth of them.
Run run_of_lines(LineQueue& lines, std::size_t size) {
  Run run;
  std::size_t rows = 0;
  for (std::size_t at = 0; at < kTallestGrid && lines.peek(at) != nullptr; ++at) {
    LineShape& line = *lines.peek(at);
    const bool is_dashes = is_line_of_dashes(line);
    if (is_dashes || (is_plain_row(line) && !line.row.empty()) || (at == 0 && is_header(line))) {
      run.push_back(&line);
      if (!is_dashes || line.symbols.size() == size) ++rows;
    } else if (line.kind != LineShape::Kind::kBorder && (line.kind != LineShape::Kind::kEmpty || rows >= size)) {
      break;
    }
  }
  return run;
}

bool has_other_blank(const LineShape& row, char sign, std::size_t size) {
  const bool has_sign = row.symbols.find(sign) != std::string::npos;
  return !has_sign && std::ranges::any_of(row.words, [&](const std::string& word) {
    // A number may end in 0.
    return std::ranges::any_of(size > 9 && word.size() == 2 ? word.substr(0, 1) : word,
                               [&](char symbol) { return is_blank_symbol(symbol, static_cast<int>(size)); });
  });
}

bool is_drawn_like(const LineShape& line, const LineShape& model) {
  const auto has_as_many = [&](char sign) {
    return std::ranges::count(line.text, sign) == std::ranges::count(model.text, sign);
  };
  const auto is_spaced = [](const LineShape& row) { return row.text.find(' ') != std::string::npos; };
  return has_as_many('|') && has_as_many(':') && is_spaced(line) == is_spaced(model) &&
         line.words.size() == model.words.size();
}

// Makes borders of the lines that `is_border` picks by their place, if they are dashes and leave `size` rows.
template <class Picks>
bool leave_rows(std::span<LineShape* const> rows, std::size_t size, const Picks& is_border) {
  Run borders;
  for (std::size_t at = 0; at < rows.size(); ++at) {
    if (is_border(at)) borders.push_back(rows[at]);
  }
  const auto is_dashes = [](const LineShape* line) { return is_line_of_dashes(*line); };
  if (rows.size() != size + borders.size() || !std::ranges::all_of(borders, is_dashes)) return false;
  for (LineShape* line : borders) make_border(*line);
  return true;
}

// Lines that look just like rows are borders where a drawing has them: all around, between bands, or solid at the ends.
void drop_borders_by_place(std::span<LineShape* const> rows, std::size_t size) {
  const auto band = static_cast<std::size_t>(squarest_divisor(static_cast<int>(size)));
  if (leave_rows(rows, size, [&](std::size_t at) { return at % (band + 1) == 0; })) return;
  if (leave_rows(rows, size, [&](std::size_t at) { return at % (band + 1) == band; })) return;
  leave_rows(rows, size, [&](std::size_t at) {
    return (at == 0 || at + 1 == rows.size()) && rows[at]->kind == LineShape::Kind::kBorder;
  });
}

// Whether the sign may be the blank, going by the first grid's worth of rows.
bool lacks_other_blanks(const Run& run, char sign, std::size_t size) {
  std::size_t rows = 0;
  return std::ranges::none_of(run, [&](const LineShape* line) {
    return is_plain_row(*line) && ++rows <= size && has_other_blank(*line, sign, size) && !is_header(*line);
  });
}

// Makes borders of those that cannot be rows or, if the rows are too many, are not drawn like them. Returns the rest.
Run drop_borders_by_look(const Run& run, const LineShape& model, std::size_t size) {
  const auto may_be_row = [&](const LineShape* line) {
    return !is_line_of_dashes(*line) ||
           (line->symbols.size() == size && lacks_other_blanks(run, line->symbols[0], size));
  };
  const auto count = static_cast<std::size_t>(std::ranges::count_if(run, may_be_row));
  const bool has_header = is_header(*run.front());
  // Markdown has a rule below the header. Without one, labels and a grid's worth of lines are complete.
  const bool has_rule = has_header && run.front()->text.starts_with('|') &&
                        (count != size + 1 || column_labels(run.front()->row) != size);
  Run rows;
  std::size_t plain_rows = 0;
  for (std::size_t at = 0; at < run.size() && rows.size() < 2 * size; ++at) {
    LineShape& line = *run[at];
    const bool is_odd = is_line_of_dashes(line) && ((has_rule && at == 1) || !is_drawn_like(line, model));
    const bool is_beyond = plain_rows > size + (has_header ? 1 : 0);  // it is the next grid's to judge
    if (!is_line_of_dashes(line)) ++plain_rows;
    if (is_beyond || (may_be_row(&line) && (count % size == 0 || !is_odd))) {
      rows.push_back(&line);
    } else {
      make_border(line);
    }
  }
  return rows;
}

}  // namespace

void settle_dashes(LineQueue& lines, std::optional<int> known_size) {
  const LineShape* const model = model_row(lines);
  if (model == nullptr) return;
  const std::size_t size = row_length(*model, known_size);
  if (size < kMinSize || size > kMaxSize || (known_size && exact_root(size) == known_size)) return;
  const Run run = run_of_lines(lines, size);
  if (std::ranges::none_of(run, [](const LineShape* line) { return is_line_of_dashes(*line); })) return;
  const Run kept = drop_borders_by_look(run, *model, size);
  if (kept.size() < kMinSize) return;
  const std::span rows = std::span(kept).subspan(kept.size() > size && is_header(*kept.front()) ? 1 : 0);
  const bool is_stack = kept.size() >= 2 * size;
  // A solid line above a stack of grids parts them, unless they need it.
  if (is_stack && rows.front()->kind == LineShape::Kind::kBorder && run.size() % size != 0) return;
  if (!is_stack && rows.size() > size) drop_borders_by_place(rows, size);
  for (LineShape* line : is_stack ? rows.first(size) : rows) {
    if (is_line_of_dashes(*line) && line->symbols.size() == size) line->kind = LineShape::Kind::kCells;
  }
}

}  // namespace kempe
