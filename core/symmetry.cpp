// The symmetries are never listed: a 9x9 grid has 3,359,232 and a Latin square far more. Figures are compared as graphs
// are. Cells take colours from their marks and their houses until the colours settle; where cells still look alike,
// one is singled out and tried against each cell of its colour in the other figure.

#include "kempe/core/symmetry.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <set>
#include <utility>

namespace kempe {
namespace {

// Colours are hashes. A collision can only make the search longer, since a match is confirmed cell by cell.
constexpr std::uint64_t scrambled(std::uint64_t value) {
  value = (value ^ (value >> 31) ^ 0x5bd1e995) * 0x9e3779b97f4a7c15;
  return (value ^ (value >> 29)) * 0xd6e8feb86659fd93;
}

int count_different(const std::vector<std::uint64_t>& colours) {
  std::vector<std::uint64_t> table(std::bit_ceil(4 * colours.size()));
  const std::size_t mask = table.size() - 1;
  int count = 0;
  for (const std::uint64_t colour : colours) {
    std::size_t slot = (colour >> 40) & mask;
    while (table[slot] != 0 && table[slot] != colour) slot = (slot + 1) & mask;
    if (std::exchange(table[slot], colour) == 0) ++count;
  }
  return count;
}

// The marks of each digit after a permutation, in an order that forgets the digits' names.
std::vector<std::vector<std::pair<Cell, int>>> unnamed(const Figure& figure, const std::vector<Cell>& image) {
  std::vector<std::vector<std::pair<Cell, int>>> digits;
  for (const auto [cell, digit, ink] : figure) {
    if (digit >= std::ssize(digits)) digits.resize(digit + 1);
    digits[digit].emplace_back(image[cell], ink);
  }
  std::erase_if(digits, [](const auto& marks) { return marks.empty(); });
  for (auto& marks : digits) std::ranges::sort(marks);
  std::ranges::sort(digits);
  return digits;
}

}  // namespace

struct ShapeSet::Colouring {
  const Figure* figure = nullptr;
  std::vector<Colour> cells;
  int count = 0;  // of different colours

  bool is_discrete() const { return count == std::ssize(cells); }
  Colour digest() const { return std::accumulate(cells.begin(), cells.end(), Colour{0}); }
  bool has_twin(Cell cell) const { return std::ranges::count(cells, cells[cell]) > 1; }

  // The marked cell of the lowest colour that has a twin.
  std::optional<Cell> marked_twin() const {
    std::optional<Cell> best;
    for (const Mark& mark : *figure) {
      if ((!best || cells[mark.cell] < cells[*best]) && has_twin(mark.cell)) best = mark.cell;
    }
    return best;
  }
  // Marked cells go first: they are where two figures can differ, so a wrong choice fails early.
  Cell next_twin() const {
    if (const std::optional<Cell> marked = marked_twin()) return *marked;
    Cell cell = 0;
    while (!has_twin(cell)) ++cell;
    return cell;
  }
};

ShapeSet::ShapeSet(const Geometry& geometry, Deadline deadline) : geometry_(geometry), deadline_(std::move(deadline)) {
  require_plain(geometry, "comparing shapes by symmetry");
  // The overlaps add nothing to the definition, but without them colours cannot tell which rows share a band.
  const std::vector<WideCells>& houses = geometry.masks<WideCells>().houses;
  std::set<std::vector<Cell>> groups;
  for (std::size_t one = 0; one < houses.size(); ++one) {
    for (std::size_t other = 0; other <= one; ++other) {
      const WideCells overlap = houses[one] & houses[other];
      if (overlap.size() > 1) groups.insert(overlap.list());
    }
  }
  groups_.assign(groups.begin(), groups.end());
}

ShapeSet::Colouring ShapeSet::coloured(const Figure& figure) const {
  Colouring colouring{&figure, std::vector<Colour>(geometry_.cell_count(), 1)};
  for (const Mark& mark : figure) colouring.cells[mark.cell] += scrambled(mark.ink);
  refine(colouring);
  return colouring;
}

void ShapeSet::refine(Colouring& colouring) const {
  deadline_.throw_if_passed();
  std::vector<Colour>& colours = colouring.cells;
  std::vector<Colour> next;
  for (int before = -1; colouring.count > before && !colouring.is_discrete();) {
    before = colouring.count;
    next = colours;
    for (const std::vector<Cell>& group : groups_) {
      Colour sum = 0;
      for (const Cell cell : group) sum += colours[cell];
      sum = scrambled(sum);
      for (const Cell cell : group) next[cell] += sum;
    }
    std::array<Colour, kMaxSize> digits{};
    for (const auto [cell, digit, ink] : *colouring.figure) digits[digit] += scrambled(colours[cell] + ink);
    for (const auto [cell, digit, ink] : *colouring.figure) next[cell] += scrambled(digits[digit] + ink);
    std::ranges::transform(next, colours.begin(), [](Colour colour) { return scrambled(scrambled(colour)); });
    colouring.count = count_different(colours);
  }
}

ShapeSet::Colouring ShapeSet::singled_out(Colouring colouring, Cell cell) const {
  colouring.cells[cell] = scrambled(colouring.cells[cell]);
  refine(colouring);
  return colouring;
}

// Equal for figures of one shape. Loops all look alike until one of their cells is singled out, so the key does that.
ShapeSet::Colour ShapeSet::key_of(const Colouring& colouring) const {
  Colour key = colouring.digest();
  const std::optional<Cell> twin = colouring.is_discrete() ? std::nullopt : colouring.marked_twin();
  for (Cell cell = 0; twin && cell < geometry_.cell_count(); ++cell) {
    if (colouring.cells[cell] == colouring.cells[*twin]) key += singled_out(colouring, cell).digest();
  }
  return key;
}

bool ShapeSet::match(const Colouring& one, const Colouring& other) const {
  if (one.count != other.count || one.digest() != other.digest()) return false;
  if (one.is_discrete()) return is_symmetry(one, other);
  const Cell twin = one.next_twin();
  const Colouring finer = singled_out(one, twin);
  for (Cell cell = 0; cell < geometry_.cell_count(); ++cell) {
    if (other.cells[cell] == one.cells[twin] && match(finer, singled_out(other, cell))) return true;
  }
  return false;
}

// Whether taking each cell to the one of its colour keeps the houses, and turns one figure into the other.
bool ShapeSet::is_symmetry(const Colouring& one, const Colouring& other) const {
  std::vector<Cell> identity(geometry_.cell_count());
  std::iota(identity.begin(), identity.end(), 0);
  const auto by_colour = [&](const Colouring& colouring) {
    std::vector<Cell> cells = identity;
    std::ranges::sort(cells, {}, [&](Cell cell) { return colouring.cells[cell]; });
    return cells;
  };
  const std::vector<Cell> sources = by_colour(one);
  const std::vector<Cell> targets = by_colour(other);
  std::vector<Cell> image(sources.size());
  for (std::size_t i = 0; i < sources.size(); ++i) image[sources[i]] = targets[i];

  for (House house = 0; house < geometry_.house_count(); ++house) {
    const std::vector<Cell>& cells = geometry_.cells(house);
    const auto holds_image = [&](House target) {
      return std::ranges::all_of(cells, [&](Cell cell) { return geometry_.contains(target, image[cell]); });
    };
    if (std::ranges::none_of(geometry_.houses_of(image[cells.front()]), holds_image)) return false;
  }
  return unnamed(*one.figure, image) == unnamed(*other.figure, identity);
}

std::optional<std::size_t> ShapeSet::find(const Colouring& colouring, Colour key) const {
  for (auto [known, end] = by_key_.equal_range(key); known != end; ++known) {
    if (match(colouring, coloured(figures_[known->second]))) return known->second;
  }
  return std::nullopt;
}

std::optional<std::size_t> ShapeSet::find(const Figure& figure) const {
  const Colouring colouring = coloured(figure);
  return find(colouring, key_of(colouring));
}

ShapeSet::Shape ShapeSet::insert(const Figure& figure) {
  const Colouring colouring = coloured(figure);
  const Colour key = key_of(colouring);
  if (const std::optional<std::size_t> known = find(colouring, key)) return {*known, false, colouring.is_discrete()};
  by_key_.emplace(key, figures_.size());
  figures_.push_back(figure);
  return {figures_.size() - 1, true, colouring.is_discrete()};
}

std::vector<std::vector<Cell>> cell_orbits(const Geometry& geometry, const Deadline& deadline) {
  ShapeSet shapes(geometry, deadline);
  std::vector<std::vector<Cell>> orbits;
  for (Cell cell = 0; cell < geometry.cell_count(); ++cell) {
    const ShapeSet::Shape shape = shapes.insert({{cell}});
    if (shape.is_new) orbits.emplace_back();
    orbits[shape.number].push_back(cell);
  }
  return orbits;
}

}  // namespace kempe
