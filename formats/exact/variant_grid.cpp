#include "kempe/formats/exact/variant_grid.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "kempe/core/constraint_kinds.hpp"
#include "kempe/core/geometry_spec.hpp"
#include "kempe/core/outlines.hpp"
#include "kempe/core/text.hpp"
#include "kempe/formats/exact/library_line.hpp"
#include "kempe/formats/text/symbols.hpp"

namespace kempe {

VariantGrid::VariantGrid(int rows, int columns, int size) : rows_(rows), columns_(columns), size_(size) {
  if (std::min(rows, columns) < 1 || size < std::max({rows, columns, kMinColours}) || size > kMaxSize) {
    throw InputError(fmt::format("a grid of {}x{} cells with {} digits is not supported", rows, columns, size));
  }
  marks_.assign(cell_count(), DigitSet::below(size));
}

Cell VariantGrid::find_cell(int row, int column) const {
  return row >= 0 && row < rows_ && column >= 0 && column < columns_ ? row * columns_ + column : kNoCell;
}

CellList VariantGrid::ray(int row, int column, int down, int right) const {
  CellList cells;
  for (; find_cell(row, column) != kNoCell; row += down, column += right) cells.push_back(find_cell(row, column));
  return cells;
}

CellList VariantGrid::neighbours(Cell cell) const {
  const int row = cell / columns_;
  const int column = cell % columns_;
  CellList cells = {find_cell(row - 1, column), find_cell(row, column - 1), find_cell(row, column + 1),
                    find_cell(row + 1, column)};
  std::erase(cells, kNoCell);
  return cells;
}

std::vector<CellList> VariantGrid::boxes(BlockShape shape) const {
  std::vector<int> labels(cell_count());
  for (Cell cell = 0; cell < cell_count(); ++cell) {
    labels[cell] = cell / columns_ / shape.rows * columns_ + cell % columns_ / shape.columns;
  }
  return labelled_regions(labels);
}

void VariantGrid::add_extra(std::string extra) {
  if (std::ranges::count(extras_, extra) == 0) extras_.push_back(std::move(extra));
}

void VariantGrid::add_diagonal(bool rises) {
  if (rows_ != columns_) throw InputError("a diagonal needs a square grid");
  diagonals_[rises] = rises ? ray(0, columns_ - 1, 1, -1) : ray(0, 0, 1, 1);
}

void VariantGrid::add_group(CellList cells) {
  cells = each_once(std::move(cells));
  if (std::ssize(cells) == size_) {
    groups_.push_back(std::move(cells));
  } else {
    add_line({"differ", std::move(cells)});
  }
}

void VariantGrid::add(Constraint constraint) {
  constexpr std::size_t kMostConstraints = 10'000;
  constexpr std::size_t kMostNumbers = 2'000'000;
  stated_numbers_ += constraint.cells.size() * (1 + constraint.fillings.size());
  if (constraints_.size() == kMostConstraints || stated_numbers_ > kMostNumbers) {
    throw InputError("the puzzle has too many constraints");
  }
  if (constraint.name.empty() && (constraint.kind == "table" || constraint.kind == "linear")) constraint.name = name_;
  constraints_.push_back(std::move(constraint));
}

void VariantGrid::add_line(Constraint constraint) {
  if (constraint.cells.size() > 1) add(std::move(constraint));
}

void VariantGrid::add_table(const CellList& cells, const std::function<bool(std::span<const int>)>& allows) {
  Constraint table{"table", cells};
  std::vector<int> values(cells.size(), 1);
  for (std::size_t turned = 0; turned < values.size();) {
    if (allows(values)) table.fillings.push_back(values);
    for (turned = 0; turned < values.size() && ++values[turned] > size_; ++turned) values[turned] = 1;
  }
  // No table is empty, so a sum that cannot be met stands for one.
  add(table.fillings.empty() ? Constraint{"sum", cells, {{"sum", 0}}} : std::move(table));
}

void VariantGrid::add_equal_sums(const std::vector<CellList>& groups) {
  const auto shortest = std::ranges::min_element(groups, {}, &CellList::size);
  for (const CellList& group : groups) {
    if (&group == &*shortest) continue;
    Constraint equation{"linear", group, {{"sum", 0}}, std::vector(group.size(), 1)};
    equation.cells.insert(equation.cells.end(), shortest->begin(), shortest->end());
    equation.weights.resize(equation.cells.size(), -1);
    add(std::move(equation));
  }
}

Digit VariantGrid::digit(int value) const {
  if (value < 1 || value > size_) throw InputError(fmt::format("the digit {} is outside 1 to {}", value, size_));
  return value - 1;
}

void VariantGrid::restrict(Cell cell, const std::vector<int>& values) {
  DigitSet digits;
  for (const int value : values) digits.insert(digit(value));
  marks_[cell] &= digits;
}

void VariantGrid::place(Cell cell, int value) { placed_.push_back({cell, digit(value)}); }

std::string VariantGrid::base_with_blocks() const {
  const auto is_house = [&](const CellList& region) { return std::ssize(region) == size_; };
  if (!is_square() || std::ssize(regions_) != size_ || !std::ranges::all_of(regions_, is_house)) return {};
  for (int height = 2; height < size_; ++height) {
    if (size_ % height != 0 || !std::ranges::is_permutation(regions_, boxes({height, size_ / height}))) continue;
    return height == squarest_divisor(size_) ? "classic" : fmt::format("{}x{}", height, size_ / height);
  }
  std::string labels(cell_count(), '.');
  for (int region = 0; region < size_; ++region) {
    for (const Cell cell : regions_[region]) labels[cell] = symbol_of(region);
  }
  return "jigsaw:" + labels;
}

// Each visit to a region. The programs differ on cells that are in none.
std::vector<CellList> VariantGrid::stretches(const CellList& line) const {
  std::vector<CellList> found;
  auto last = regions_.end();
  for (const Cell cell : regions_.empty() ? CellList() : line) {
    const auto region =
        std::ranges::find_if(regions_, [&](const CellList& own) { return std::ranges::count(own, cell) > 0; });
    if (region == regions_.end()) throw InputError("a region-sum line through a cell in no region is not supported");
    if (std::exchange(last, region) != region) found.emplace_back();
    found.back().push_back(cell);
  }
  return found;
}

std::string VariantGrid::frame_name(std::string base) {
  if (base.empty()) {
    base = is_square() ? "latin" : rectangle_name(size_, rows_, columns_);
    for (const CellList& region : regions_) add_group(region);
  }
  for (int row = 0; row < rows_ && !is_square(); ++row) add_group(ray(row, 0, 0, 1));
  for (int column = 0; column < columns_ && !is_square(); ++column) add_group(ray(0, column, 1, 0));
  if (diagonals_.size() == 2 && is_square()) {
    base += "+diagonals";
  } else {
    for (const auto& [rises, cells] : diagonals_) add_group(cells);
  }
  for (const std::string& extra : extras_) base += '+' + extra;
  std::string_view before = "+houses:";
  for (const CellList& house : groups_) {
    for (const Cell cell : house) {
      base += fmt::format("{}r{}c{}", std::exchange(before, ","), cell / columns_ + 1, cell % columns_ + 1);
    }
    before = ";";
  }
  return base;
}

EmbeddedPuzzle VariantGrid::puzzle() && {
  const std::string base = base_with_blocks();
  // The kind knows only a geometry's own blocks.
  for (Constraint& constraint : base.empty() ? std::exchange(constraints_, {}) : Constraints()) {
    name_parts(constraint.kind == "region-sum" ? "region-sum line" : "");
    constraint.kind == "region-sum" ? add_equal_sums(stretches(constraint.cells)) : add(std::move(constraint));
  }
  const GeometryPtr frame = GeometrySpec(frame_name(base)).build(size_);
  const GeometryPtr geometry = frame->with(std::move(constraints_));
  Position position = Position::from_marks(geometry, marks_);
  if (std::ranges::all_of(marks_, [&](DigitSet marks) { return marks.size() == 1 || marks.size() == size_; })) {
    position = Position(geometry, Filling(position.givens()));
  }
  for (const Candidate candidate : placed_) position.place(candidate);
  return {.text = library_line(position), .geometry = geometry->name(), .is_exact = true};
}

CellList each_once(CellList cells) {
  std::set<Cell> seen;
  std::erase_if(cells, [&](Cell cell) { return !seen.insert(cell).second; });
  return cells;
}

std::vector<CellList> labelled_regions(const std::vector<int>& labels) {
  std::vector<CellList> regions;
  std::map<int, std::size_t> places;
  for (Cell cell = 0; cell < std::ssize(labels); ++cell) {
    const auto [place, is_new] = places.try_emplace(labels[cell], regions.size());
    if (is_new) regions.emplace_back();
    regions[place->second].push_back(cell);
  }
  return regions;
}

EmbeddedPuzzle read_variant(std::string_view format, long line, const std::function<EmbeddedPuzzle()>& read) {
  EmbeddedPuzzle puzzle;
  try {
    puzzle = read();
  } catch (const InputError& error) {
    puzzle.error = fmt::format("in {}: {}", format, error.what());
    puzzle.has_unknown_kind = dynamic_cast<const UnknownKind*>(&error) != nullptr;
  }
  puzzle.line = line;
  return puzzle;
}

}  // namespace kempe
