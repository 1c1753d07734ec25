// The plain sums of a puzzle that share no cell are its pieces. A region of houses that share no cell has a known sum,
// and taking pieces from it leaves an equation. A beam search grows those regions that cut the fewest cells off pieces.

#include "kempe/search/implied_sums.hpp"

#include <algorithm>
#include <cstdint>
#include <tuple>
#include <utility>

#include "kempe/core/random.hpp"

namespace kempe {
namespace {

constexpr std::size_t kMostRegionHouses = 5;
constexpr int kMostImpliedCells = 9;

class RegionSearch {
 public:
  RegionSearch(const Position& position, std::span<const ConstraintDefinition> definitions)
      : position_(position), geometry_(position.geometry()), piece_of_(geometry_.cell_count(), kNoPiece) {
    for (const ConstraintDefinition& definition : definitions) {
      for (const Linear& linear : definition.linears) add_piece(linear);
    }
    for (House house = 0; house < geometry_.house_count(); ++house) shares_.push_back(shares_of(house));
  }

  std::vector<Linear> run() {
    if (pieces_.empty()) return {};
    regions_.push_back({.inside = std::vector<int>(pieces_.size())});
    for (std::size_t houses = 0, first = 0; houses < kMostRegionHouses; ++houses) {
      grow(std::exchange(first, regions_.size()));
    }
    return shortest_equations();
  }

 private:
  static constexpr int kNoPiece = -1;

  // All counts are of open cells.
  struct Piece {
    const Linear* linear = nullptr;
    int cells = 0;
  };
  struct Shares {
    std::vector<std::pair<int, int>> pieces;  // each with its cells in the house
    int loose = 0;                            // cells in no piece
    std::vector<House> crossing;              // the houses that share a cell
  };
  struct Region {
    std::vector<House> houses;
    std::vector<int> inside;  // of each piece
    int loose = 0;
    int cut = 0;            // the cells of its shortest equation
    std::uint64_t key = 0;  // the same for any order of its houses
  };
  // Which pieces are taken from a region.
  enum class Side { kShortest, kInnies, kOuties };

  void add_piece(const Linear& linear) {
    const auto is_free = [&](Linear::Term term) { return term.weight == 1 && piece_of_[term.cell] == kNoPiece; };
    // A total that no digits reach could overflow a sum of totals.
    const bool is_reached = linear.least > 0 && linear.least <= std::ssize(linear.terms) * geometry_.size();
    if (!linear.is_equation() || !is_reached || !std::ranges::all_of(linear.terms, is_free)) return;
    Piece& piece = pieces_.emplace_back(Piece{&linear});
    for (const Linear::Term term : linear.terms) {
      piece_of_[term.cell] = static_cast<int>(pieces_.size()) - 1;
      piece.cells += static_cast<int>(!position_.is_filled(term.cell));
    }
  }

  Shares shares_of(House house) const {
    Shares shares;
    for (const Cell cell : geometry_.cells(house)) {
      shares.crossing.insert(shares.crossing.end(), geometry_.houses_of(cell).begin(), geometry_.houses_of(cell).end());
      if (position_.is_filled(cell)) continue;
      const auto known = std::ranges::find(shares.pieces, piece_of_[cell], &std::pair<int, int>::first);
      if (piece_of_[cell] == kNoPiece) {
        ++shares.loose;
      } else if (known == shares.pieces.end()) {
        shares.pieces.emplace_back(piece_of_[cell], 1);
      } else {
        ++known->second;
      }
    }
    return shares;
  }

  bool is_taken(int piece, int inside, Side side) const {
    if (side == Side::kShortest) return 2 * inside >= pieces_[piece].cells + static_cast<int>(inside > 0);
    return side == Side::kInnies ? inside == pieces_[piece].cells : inside > 0 || pieces_[piece].cells == 0;
  }
  int cells_left(int piece, int inside, Side side) const {
    return is_taken(piece, inside, side) ? pieces_[piece].cells - inside : inside;
  }

  // Adds the best regions that have one more house than those from `first` on. The house must go on with a piece.
  void grow(std::size_t first) {
    std::vector<std::tuple<int, std::uint64_t, std::size_t, House>> moves;
    std::vector<bool> is_crossed;
    for (std::size_t from = first; from < regions_.size(); ++from) {
      const Region& region = regions_[from];
      is_crossed.assign(geometry_.house_count(), false);
      for (const House own : region.houses) {
        for (const House other : shares_[own].crossing) is_crossed[other] = true;
      }
      for (House house = 0; house < geometry_.house_count(); ++house) {
        if (is_crossed[house]) continue;
        int cut = region.cut + shares_[house].loose;
        bool goes_on = region.houses.empty();
        for (const auto& [piece, more] : shares_[house].pieces) {
          const int inside = region.inside[piece];
          goes_on |= inside > 0;
          cut += cells_left(piece, inside + more, Side::kShortest) - cells_left(piece, inside, Side::kShortest);
        }
        if (goes_on) moves.emplace_back(cut, region.key ^ Random(house).next(), from, house);
      }
    }
    std::ranges::sort(moves);
    const std::size_t end = regions_.size() + geometry_.house_count();
    for (const auto& [cut, key, from, house] : moves) {
      if (regions_.size() == end || key == regions_.back().key) continue;
      Region region = regions_[from];
      region.houses.push_back(house);
      for (const auto& [piece, more] : shares_[house].pieces) region.inside[piece] += more;
      region.loose += shares_[house].loose;
      region.cut = cut;
      region.key = key;
      regions_.push_back(std::move(region));
    }
  }

  Linear equation_of(const Region& region, Side side) const {
    std::vector<int> weights(geometry_.cell_count());
    int total = 0;
    for (const House house : region.houses) {
      for (const Cell cell : geometry_.cells(house)) ++weights[cell];
      total += geometry_.size() * (geometry_.size() + 1) / 2;
    }
    for (int piece = 0; piece < std::ssize(pieces_); ++piece) {
      if (!is_taken(piece, region.inside[piece], side)) continue;
      for (const Linear::Term term : pieces_[piece].linear->terms) --weights[term.cell];
      total -= pieces_[piece].linear->least;
    }
    Linear equation;
    int sign = 0;  // makes the first weight 1, so that an equation has one form
    for (Cell cell = 0; cell < geometry_.cell_count(); ++cell) {
      if (weights[cell] == 0) continue;
      if (position_.is_filled(cell)) {
        total -= weights[cell] * (position_.filling()[cell] + 1);
      } else {
        sign = sign == 0 ? weights[cell] : sign;
        equation.terms.push_back({cell, sign * weights[cell]});
      }
    }
    equation.least = equation.most = sign < 0 ? -total : total;
    return equation;
  }

  // A long equation saves less time than it costs, unless there are few short ones.
  std::vector<Linear> shortest_equations() const {
    std::vector<std::tuple<int, std::size_t, Side>> choices;
    for (std::size_t index = 1; index < regions_.size(); ++index) {
      const Region& region = regions_[index];
      if (region.cut > kMostImpliedCells) continue;
      for (const Side side : {Side::kShortest, Side::kInnies, Side::kOuties}) {
        int cells = region.loose;
        for (int piece = 0; piece < std::ssize(pieces_); ++piece)
          cells += cells_left(piece, region.inside[piece], side);
        const bool is_bare_house = region.houses.size() == 1 && cells == geometry_.size();
        if (cells <= kMostImpliedCells && !is_bare_house) choices.emplace_back(cells, index, side);
      }
    }
    std::ranges::sort(choices);
    std::vector<Linear> equations;
    for (const auto& [cells, index, side] : choices) {
      if (std::ssize(equations) * cells >= 2 * geometry_.cell_count()) break;
      Linear equation = equation_of(regions_[index], side);
      const auto is_same = [&](const Linear& other) {
        return other.least == equation.least && other.terms == equation.terms;
      };
      const bool says_nothing = cells == 0 && equation.least == 0;
      if (!says_nothing && std::ranges::none_of(equations, is_same)) equations.push_back(std::move(equation));
    }
    return equations;
  }

  const Position& position_;
  const Geometry& geometry_;
  std::vector<Piece> pieces_;
  std::vector<int> piece_of_;
  std::vector<Shares> shares_;   // of each house
  std::vector<Region> regions_;  // by their number of houses, from the empty one
};

}  // namespace

std::vector<Linear> implied_sums(const Position& position, std::span<const ConstraintDefinition> definitions) {
  return RegionSearch(position, definitions).run();
}

}  // namespace kempe
