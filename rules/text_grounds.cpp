#include "kempe/rules/text_grounds.hpp"

#include <algorithm>
#include <array>

namespace kempe {
namespace {

using language::Members;
using language::Op;
using language::Sort;
using language::Term;
using language::TermId;

class GroundsReader {
 public:
  GroundsReader(const language::Form& form, const language::Board& board, const Position& position,
                language::Evaluation& values)
      : form_(form), board_(board), geometry_(board.geometry()), position_(position), values_(values) {}

  Grounds read() {
    const std::vector<TermId> parts = form_.parts();
    for (const TermId id : form_.in_scope(parts, language::kOutermost)) {
      if (form_.terms[id].op == Op::kCandidates) read_cells_ |= values_.value(form_.terms[id].left);
    }
    for (const language::OneOf& lemma : form_.lemmas) {
      for (const language::Escapes& escapes : lemma) add_escapes(parts, escapes);
    }
    read_scope(parts, language::kOutermost);
    add_cells(kOwn, read_cells_);
    for (const language::SameDigits& equality : form_.equalities) add_equality(equality);
    add_cells(kCells, cells_);
    add_houses(kNamed, digits_, houses_);

    Grounds grounds{.asks_open = open_.any()};
    Truths truths;
    for (const Truths& more : tiers_) {
      const std::size_t before = truths.size();
      for (const Truth truth : more) add_once(truths, truth);
      // Spare truths are dropped from the front, so the pattern's own stand last.
      std::rotate(truths.begin(), truths.begin() + static_cast<std::ptrdiff_t>(before), truths.end());
      if (truths.size() > before) grounds.tiers.push_back(truths);
    }
    if (grounds.tiers.empty()) grounds.tiers.emplace_back();
    // A rule may do without `open` by asking for the candidates of the other filling.
    if (form_.assumes_unique) grounds.open = grounds.asks_open ? open_ : cells_;
    return grounds;
  }

 private:
  enum Tier { kOwn, kCovers, kCells, kTouched, kNamed, kCounted, kTiers };

  static void add_once(Truths& truths, Truth truth) {
    if (std::ranges::find(truths, truth) == truths.end()) truths.push_back(truth);
  }
  void add_cells(Tier tier, const Members& cells) {
    for (const Cell cell : cells) add_once(tiers_[tier], Truth::of_cell(cell));
  }
  void add_houses(Tier tier, const Members& digits, const Members& houses) {
    for (const Digit digit : digits) {
      for (const House house : houses) add_once(tiers_[tier], Truth::of_house(house, digit));
    }
  }

  void read_scope(const std::vector<TermId>& parts, int scope) {
    for (const TermId id : parts) {
      const Term& term = form_.terms[id];
      if (term.scope() != scope) continue;
      if (term.op == Op::kVariable || term.op == Op::kBound) {
        const Members& value = values_.value(id);
        if (term.sort == Sort::kHouses) houses_ |= houses_in(value);
        if (term.sort == Sort::kCells) cells_ |= value;
        if (term.sort == Sort::kDigits) digits_ |= value;
      } else if (term.op == Op::kCandidates) {
        read_cells_ |= values_.value(term.left);
        cells_ |= values_.value(term.left);
        digits_ |= values_.value(id);
      } else if (term.op == Op::kPlaces) {
        add_places(term, values_.value(id).any());
        cells_ |= values_.value(term.right);
      } else if (term.op == Op::kOpen) {
        open_ |= values_.value(term.left);
        cells_ |= values_.value(term.left);
      } else if (term.op == Op::kAll) {
        read_quantifier(parts, term, values_.value(id).any());
      }
    }
  }

  // One that holds rests on all its values, and one that fails on the first against it, such as the witness of `some`.
  void read_quantifier(const std::vector<TermId>& parts, const Term& all, bool holds) {
    values_.for_each_value(all, [&](const Members& value) {
      const bool own = values_.holds_for(all, value);
      if (own == holds) read_scope(parts, all.number);
      return own;
    });
  }

  // A band or a stack stands for the houses in it.
  Members houses_in(const Members& regions) const {
    Members houses;
    for (const int region : regions) {
      if (region < geometry_.house_count()) {
        houses.insert(region);
        continue;
      }
      for (House house = 0; house < geometry_.house_count(); ++house) {
        if (board_.regions()[house].within(board_.regions()[region])) houses.insert(house);
      }
    }
    return houses;
  }

  Members houses_behind(TermId cells) const {
    const Term& term = form_.terms[cells];
    if (term.op == Op::kCellsOf || term.op == Op::kOverlap) return houses_in(values_.value(term.left));
    if (term.op == Op::kDifference) return houses_behind(term.left);
    if (term.op == Op::kUnion || term.op == Op::kIntersection) {
      return houses_behind(term.left) | houses_behind(term.right);
    }
    return {};
  }

  Members houses_touching(const Members& cells) const {
    Members houses;
    for (const Cell cell : cells) houses |= Members::from(geometry_.houses_of(cell));
    return houses;
  }

  // A few houses that hold the cells: the lines along which a diagram draws them.
  Members cover_of(Members cells) const {
    const Members touching = houses_touching(cells);
    cells &= board_.cells_of(touching);
    Members cover;
    while (cells.any()) {
      const House best = *std::ranges::max_element(
          touching, {}, [&](House house) { return (board_.regions()[house] & cells).size(); });
      cover.insert(best);
      cells -= board_.regions()[best];
    }
    return cover;
  }

  // Where a rule finds no places, or reads the cells in another way too, it seldom means a house.
  void add_places(const Term& places, bool finds_any) {
    const Members& digits = values_.value(places.left);
    const Members& cells = values_.value(places.right);
    const Members houses = houses_behind(places.right);
    if (houses.any()) return add_houses(kOwn, digits, houses);
    add_houses(finds_any && !cells.within(read_cells_) && !cells.meets(housed_) ? kOwn : kCovers, digits,
               cover_of(cells));
    add_houses(kTouched, digits, houses_touching(cells));
  }

  // Cells that would hold some digits but for their others are read as by `candidates`. Other escapes are places in the
  // houses that the rule declares, or else in any.
  void add_escapes(const std::vector<TermId>& parts, const language::Escapes& escapes) {
    const Members& cells = values_.value(escapes.cells);
    cells_ |= cells;
    if (form_.terms[escapes.digits].op == Op::kOthers) {
      read_cells_ |= cells;
      return;
    }
    for (const TermId id : parts) {
      const Term& term = form_.terms[id];
      if (term.op == Op::kVariable && term.sort == Sort::kHouses) {
        add_houses(kOwn, values_.value(escapes.digits), houses_in(values_.value(id)));
        housed_ |= cells;
      }
    }
    add_houses(kTouched, values_.value(escapes.digits), houses_touching(cells));
  }

  // A count of houses says where the houses through one set have the digits that it lacks.
  void add_equality(const language::SameDigits& equality) {
    for (const auto& [own, other] : {equality, {equality.other, equality.one}}) {
      Members lacking;
      for (const Cell cell : values_.value(own)) lacking |= Members::from(position_.candidates(cell));
      for (const Cell cell : values_.value(other)) lacking -= Members::from(position_.candidates(cell));
      add_houses(kCovers, lacking, cover_of(values_.value(other)));
      add_houses(kCounted, lacking, Members::below(geometry_.house_count()));
      cells_ |= values_.value(own);
    }
  }

  const language::Form& form_;
  const language::Board& board_;
  const Geometry& geometry_;
  const Position& position_;
  language::Evaluation& values_;
  Members read_cells_;  // by `candidates`
  Members housed_;      // escapes that are read along declared houses
  Members open_;
  Members cells_;  // all that the rule names
  Members digits_;
  Members houses_;
  std::array<Truths, kTiers> tiers_;
};

}  // namespace

Grounds grounds_of(const language::Form& form, const language::Board& board, const Position& position,
                   language::Evaluation& values) {
  return GroundsReader(form, board, position, values).read();
}

}  // namespace kempe
