#include "kempe/core/geometry.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include "kempe/core/constraint_kinds.hpp"
#include "kempe/core/sort_unique.hpp"
#include "kempe/core/text.hpp"
#include "kempe/core/words.hpp"

namespace kempe {
namespace {

int checked_size(int size, int least) {
  if (size < least || size > kMaxSize) {
    throw InputError(fmt::format("a grid has {} to {} digits, not {}", least, kMaxSize, size));
  }
  return size;
}

Outline square_outline(int size) { return Outline::rectangle(checked_size(size, kMinSize), size); }

}  // namespace

Outline Outline::rectangle(int rows, int columns) {
  Outline outline{rows, columns, std::vector<Cell>(static_cast<std::size_t>(rows) * columns), rows * columns};
  std::iota(outline.squares.begin(), outline.squares.end(), 0);
  return outline;
}

Geometry::Geometry(std::string name, int size, const std::vector<HouseCells>& houses, BlockShape blocks)
    : Geometry(std::move(name), size, square_outline(size), houses, blocks, {}) {
  const auto lone = std::ranges::find(houses_of_, 0U, &std::vector<House>::size);
  if (lone != houses_of_.end()) {
    throw InputError(fmt::format("{} is in no house", cell_name(*this, static_cast<Cell>(lone - houses_of_.begin()))));
  }
}

Geometry::Geometry(std::string name, int size, Outline outline, const std::vector<HouseCells>& houses,
                   BlockShape blocks, const std::vector<std::vector<Cell>>& differ)
    : name_(std::move(name)),
      frame_length_(name_.size()),
      size_(checked_size(size, kMinColours)),
      outline_(std::move(outline)),
      blocks_(blocks) {
  if (cell_count() < 1 || cell_count() > kMaxCells) {
    throw InputError(fmt::format("a puzzle has 1 to {} cells, not {}", kMaxCells, cell_count()));
  }
  is_square_ = size >= kMinSize && outline_ == Outline::rectangle(size, size);
  is_narrow_ = cell_count() <= NarrowCells::kCapacity && size * size <= NarrowCells::kCapacity;
  first_squares_.resize(cell_count());
  for (auto square = static_cast<int>(outline_.squares.size()) - 1; square >= 0; --square) {
    if (outline_.squares[square] != kNoCell) first_squares_[outline_.squares[square]] = square;
  }
  houses_of_.resize(cell_count());
  wide_.peers.resize(cell_count());
  for (const HouseCells& house : houses) add_house(house);
  if (is_narrow_) {
    for (const WideCells& mask : wide_.houses) narrow_.houses.push_back(NarrowCells::from(mask));
  }
  add_conflicts(differ);
  is_plain_ = is_square_ && !has_extra_conflicts_ && std::ranges::none_of(houses_of_, &std::vector<House>::empty);
}

GeometryPtr Geometry::with(Constraints constraints) const {
  const auto made = std::make_shared<Geometry>(*this);
  constraints.insert(constraints.end(), constraints_.begin(), constraints_.end());
  made->name_ = frame_name();
  made->definitions_.clear();
  std::vector<std::vector<Cell>> differ;
  for (const Constraint& constraint : constraints) {
    const ConstraintDefinition& own = made->definitions_.emplace_back(define(*this, constraint, constraints));
    differ.insert(differ.end(), own.differ.begin(), own.differ.end());
    made->has_relations_ |= own.has_relations();
    made->name_ += '+' + constraint_text(*this, constraint);
  }
  made->add_conflicts(differ);
  made->is_plain_ &= constraints.empty();
  made->constraints_ = std::move(constraints);
  return made;
}

void Geometry::add_conflicts(const std::vector<std::vector<Cell>>& differ) {
  for (const std::vector<Cell>& cells : differ) {
    const WideCells mask = WideCells::from(cells);
    for (const Cell cell : cells) {
      has_extra_conflicts_ |= !mask.without(cell).within(wide_.peers[cell]);
      wide_.peers[cell] |= mask.without(cell);
    }
  }
  peers_.clear();
  narrow_.peers.clear();
  for (const WideCells& mask : wide_.peers) {
    peers_.push_back(mask.list());
    if (is_narrow_) narrow_.peers.push_back(NarrowCells::from(mask));
  }
}

Cell Geometry::find_cell(int row, int column) const {
  const bool is_inside = row >= 0 && row < outline_.rows && column >= 0 && column < outline_.columns;
  return is_inside ? cell_at(row, column) : kNoCell;
}

bool Geometry::has_same_rules(const Geometry& other) const {
  return this == &other || (size_ == other.size_ && has_same_houses(other) && outline_ == other.outline_ &&
                            wide_.peers == other.wide_.peers && constraints_ == other.constraints_);
}

void Geometry::add_house(HouseCells house) {
  if (std::ranges::any_of(house.cells, [&](Cell cell) { return cell < 0 || cell >= cell_count(); })) {
    throw InputError(fmt::format("{} has a cell outside the grid", house_name(house)));
  }
  const WideCells mask = WideCells::from(house.cells);
  if (mask.size() != size_ || std::ssize(house.cells) != size_) {
    throw InputError(fmt::format("{} has {} different cells, expected {}", house_name(house), mask.size(), size_));
  }
  const auto index = static_cast<House>(std::ranges::find(wide_.houses, mask) - wide_.houses.begin());
  names_.push_back({house.kind, house.number, index});
  if (index == house_count()) kinds_.emplace_back();
  kinds_[index].insert(static_cast<int>(house.kind));
  if (index < house_count()) return;

  house.cells = mask.list();
  for (const Cell cell : house.cells) {
    houses_of_[cell].push_back(house_count());
    wide_.peers[cell] |= mask.without(cell);
  }
  wide_.houses.push_back(mask);
  houses_.push_back(std::move(house));
}

void require_plain(const Geometry& geometry, std::string_view user) {
  if (geometry.is_plain()) return;
  std::vector<std::string> kinds;
  for (const Constraint& constraint : geometry.constraints()) kinds.push_back(constraint.kind);
  sort_unique(kinds);
  const std::string what = geometry.is_graph()     ? "maps and graphs"
                           : !geometry.is_square() ? "grids that are not square"
                           : kinds.empty() ? fmt::format("conflicts beyond houses, as in {}", excerpt(geometry.name()))
                                           : "constraints beyond houses, and this puzzle has " + join_words(kinds);
  throw InputError(fmt::format("{} does not support {}", user, what));
}

void require_no_relations(const Geometry& geometry, std::string_view user) {
  std::vector<std::string> kinds;
  for (std::size_t place = 0; place < geometry.constraints().size(); ++place) {
    if (geometry.definitions()[place].has_relations()) kinds.push_back(geometry.constraints()[place].kind);
  }
  if (kinds.empty()) return;
  sort_unique(kinds);
  throw InputError(fmt::format("{} does not support constraints on the values of digits, and this puzzle has {}", user,
                               join_words(kinds)));
}

}  // namespace kempe
