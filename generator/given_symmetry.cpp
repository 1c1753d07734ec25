#include "kempe/generator/given_symmetry.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "kempe/core/text.hpp"
#include "kempe/core/words.hpp"

namespace kempe {
namespace {

// Every move of the square is some of these, in this order.
constexpr unsigned kTranspose = 1;
constexpr unsigned kFlip = 2;
constexpr unsigned kMirror = 4;

struct Group {
  std::string_view names;  // the first is the one that is shown
  std::array<unsigned, 2> generators{};
};

constexpr std::array<Group, 10> kGroups = {{
    {"none"},
    {"rotate180 180 rotational central", {kFlip | kMirror}},
    {"rotate90 90", {kTranspose | kMirror}},
    {"mirror", {kMirror}},
    {"flip", {kFlip}},
    {"both-axes", {kMirror, kFlip}},
    {"diagonal", {kTranspose}},
    {"antidiagonal", {kTranspose | kFlip | kMirror}},
    {"both-diagonals", {kTranspose, kFlip | kMirror}},
    {"dihedral full", {kTranspose, kMirror}},
}};

// Or kNoCell, if the move takes the square to a gap or the outline to another.
Cell moved(int square, unsigned move, const Outline& outline) {
  int row = square / outline.columns;
  int column = square % outline.columns;
  if ((move & kTranspose) != 0 && outline.rows != outline.columns) return kNoCell;
  if ((move & kTranspose) != 0) std::swap(row, column);
  if ((move & kFlip) != 0) row = outline.rows - 1 - row;
  if ((move & kMirror) != 0) column = outline.columns - 1 - column;
  return outline.squares[row * outline.columns + column];
}

}  // namespace

std::vector<std::string> symmetry_names() {
  std::vector<std::string> names;
  names.reserve(kGroups.size());
  for (const Group& group : kGroups) names.emplace_back(tokens(group.names, " ").front());
  return names;
}

GivenSymmetry symmetry_named(std::string_view name) {
  for (std::size_t index = 0; index < kGroups.size(); ++index) {
    if (std::ranges::count(tokens(kGroups.at(index).names, " "), lower_case(name)) > 0) {
      return static_cast<GivenSymmetry>(index);
    }
  }
  throw InputError(
      fmt::format("unknown symmetry '{}'; expected {}", excerpt(name), join_words(symmetry_names(), "or")));
}

std::vector<Orbit> orbits_of(GivenSymmetry symmetry, int size) {
  return orbits_of(symmetry, Outline::rectangle(size, size));
}

std::vector<Orbit> orbits_of(GivenSymmetry symmetry, const Outline& outline) {
  if (outline.is_graph && symmetry != GivenSymmetry::kNone)
    throw InputError("a map or graph has no symmetry of its givens");
  const Group& group = kGroups.at(static_cast<std::size_t>(symmetry));
  std::vector<int> squares(outline.cell_count);
  for (int square = 0; square < std::ssize(outline.squares); ++square) {
    if (outline.squares[square] != kNoCell) squares[outline.squares[square]] = square;
  }
  std::vector<Orbit> orbits;
  WideCells met;
  for (Cell first = 0; first < outline.cell_count; ++first) {
    if (met.contains(first)) continue;
    met.insert(first);
    Orbit orbit = {first};
    for (std::size_t next = 0; next < orbit.size(); ++next) {
      for (const unsigned move : group.generators) {
        const Cell image = move == 0 ? first : moved(squares[orbit[next]], move, outline);
        if (image == kNoCell) {
          throw InputError(fmt::format("this outline does not have the symmetry {}", tokens(group.names, " ").front()));
        }
        if (!met.contains(image)) orbit.push_back(image);
        met.insert(image);
      }
    }
    orbits.push_back(std::move(orbit));
  }
  return orbits;
}

}  // namespace kempe
