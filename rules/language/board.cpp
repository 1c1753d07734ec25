#include "kempe/rules/language/board.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include "kempe/core/words.hpp"

namespace kempe::language {
namespace {

using Order = std::vector<int>;  // of rows or of columns

Order unchanged(int size) {
  Order order(size);
  std::iota(order.begin(), order.end(), 0);
  return order;
}

// Each swap of two runs of `width` lines.
std::vector<Order> swaps(int size, int width) {
  std::vector<Order> orders;
  for (int first = 0; first < size; first += width) {
    for (int second = first + width; second < size; second += width) {
      Order& order = orders.emplace_back(unchanged(size));
      std::swap_ranges(order.begin() + first, order.begin() + first + width, order.begin() + second);
    }
  }
  return orders;
}

// The swap together with its mirror image, which is what keeps a diagonal in place.
Order with_mirror_image(const Order& swap) {
  const int last = static_cast<int>(swap.size()) - 1;
  Order order(swap.size());
  for (int line = 0; line <= last; ++line) order[line] = last - swap[last - swap[line]];
  return order == unchanged(last + 1) ? swap : order;
}

// The renumberings of cells that are worth a try.
std::vector<std::vector<int>> proposals(const Geometry& geometry) {
  const int size = geometry.size();
  std::vector<std::vector<int>> all;
  const auto add = [&](const Order& rows, const Order& columns, bool transposes = false) {
    std::vector<int>& cells = all.emplace_back();
    for (const int row : rows) {
      for (const int column : columns) cells.push_back(transposes ? column * size + row : row * size + column);
    }
  };
  const Order same = unchanged(size);
  const Order reversed(same.rbegin(), same.rend());
  for (const Order& swap : swaps(size, 1)) {
    add(swap, same);
    add(same, swap);
    add(with_mirror_image(swap), with_mirror_image(swap));
  }
  if (geometry.blocks().rows > 0) {
    for (const Order& swap : swaps(size, geometry.blocks().rows)) add(swap, same);
    for (const Order& swap : swaps(size, geometry.blocks().columns)) add(same, swap);
  }
  add(reversed, same);
  add(same, reversed);
  add(reversed, reversed);
  add(same, same, true);
  return all;
}

Members image_of(const Members& set, const std::vector<int>& map) {
  Members image;
  for (const int member : set) image.insert(map[member]);
  return image;
}

bool for_each_subset(const Members& chosen, Members rest, int more, const std::function<bool(const Members&)>& visit) {
  if (more == 0) return visit(chosen);
  while (rest.size() >= more) {
    const int member = rest.front();
    rest.erase(member);
    if (!for_each_subset(chosen.with(member), rest, more - 1, visit)) return false;
  }
  return true;
}

}  // namespace

Board::Board(GeometryPtr geometry) : geometry_(std::move(geometry)), regions_(geometry_->masks<Members>().houses) {
  const int size = geometry_->size();
  if (geometry_->house_count() + 2 * size > Members::kCapacity) {
    throw InputError(fmt::format("{} houses are too many for rules written as text", geometry_->house_count()));
  }
  const BlockShape blocks = geometry_->blocks();
  if (blocks.rows == 0 || !geometry_->is_square()) return;
  const int first_band = geometry_->house_count();
  const int first_stack = first_band + size / blocks.rows;
  regions_.resize(first_stack + size / blocks.columns);
  bands_ = Members::below(first_stack) - Members::below(first_band);
  stacks_ = Members::below(static_cast<int>(regions_.size())) - Members::below(first_stack);
  for (Cell cell = 0; cell < geometry_->cell_count(); ++cell) {
    regions_[first_band + geometry_->row_of(cell) / blocks.rows].insert(cell);
    regions_[first_stack + geometry_->column_of(cell) / blocks.columns].insert(cell);
  }
}

Members Board::cells_of(const Members& regions) const {
  Members cells;
  for (const int region : regions) cells |= regions_[region];
  return cells;
}

Members Board::domain(Kind kind) const {
  if (kind == Kind::kCell || kind == Kind::kDrawn) return Members::below(geometry_->cell_count());
  if (kind == Kind::kDigit) return Members::below(geometry_->size());
  if (kind == Kind::kBand) return bands_;
  if (kind == Kind::kStack) return stacks_;
  Members houses;
  for (House house = 0; house < geometry_->house_count(); ++house) {
    const auto is = [&](HouseKind own) { return geometry_->is(house, own); };
    if (kind == Kind::kHouse || (kind == Kind::kRow && is(HouseKind::kRow)) ||
        (kind == Kind::kColumn && is(HouseKind::kColumn)) || (kind == Kind::kBlock && is(HouseKind::kBlock))) {
      houses.insert(house);
    }
  }
  return houses;
}

bool Board::for_each_value(const Variable& variable, const std::function<bool(const Members&)>& visit) const {
  return for_each_subset({}, domain(variable.kind), variable.size, visit);
}

std::string Board::member_name(Sort sort, int member) const {
  if (sort == Sort::kCells) return cell_name(*geometry_, member);
  if (sort == Sort::kDigits) return std::to_string(member + 1);
  if (bands_.contains(member)) return fmt::format("band {}", member - bands_.front() + 1);
  if (stacks_.contains(member)) return fmt::format("stack {}", member - stacks_.front() + 1);
  return house_name(*geometry_, member);
}

std::optional<Move> Board::as_move(std::vector<int> cells) const {
  Move move{std::move(cells)};
  const std::vector<Members>& peers = geometry_->masks<Members>().peers;
  for (Cell cell = 0; cell < geometry_->cell_count() && geometry_->has_extra_conflicts(); ++cell) {
    if (image_of(peers[cell], move.cells) != peers[move.cells[cell]]) return std::nullopt;
  }
  const auto first_band = regions_.begin() + geometry_->house_count();
  for (auto region = regions_.begin(); region != regions_.end(); ++region) {
    const auto end = region < first_band ? first_band : regions_.end();
    const auto image =
        std::find(region < first_band ? regions_.begin() : first_band, end, image_of(*region, move.cells));
    if (image == end) return std::nullopt;
    move.regions.push_back(static_cast<int>(image - regions_.begin()));
  }
  return move;
}

std::vector<Move> Board::symmetries(const std::vector<Variable>& variables, const Deadline& deadline) const {
  std::vector<Move> moves;
  if (!geometry_->is_square() || geometry_->has_relations()) return moves;
  for (std::vector<int>& cells : proposals(*geometry_)) {
    deadline.throw_if_passed();
    std::optional<Move> move = as_move(std::move(cells));
    if (!move || std::ranges::count(moves, move->cells, &Move::cells) > 0) continue;
    const std::vector<int>& regions = move->regions;
    const auto keeps_domain = [&](const Variable& variable) {
      return variable.sort() != Sort::kHouses || image_of(domain(variable.kind), regions) == domain(variable.kind);
    };
    if (std::ranges::all_of(variables, keeps_domain)) moves.push_back(std::move(*move));
  }
  return moves;
}

}  // namespace kempe::language
