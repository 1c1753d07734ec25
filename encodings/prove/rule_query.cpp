// A symmetry of the geometry, or a renaming of the digits, takes each witness to another. So it is enough to ask for
// a witness whose binding, read as one binary number, is no smaller than its image under each symmetry: the largest
// of an orbit is one.

#include "kempe/encodings/prove/rule_query.hpp"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <stdexcept>
#include <utility>

#include "kempe/encodings/prove/rule_lemmas.hpp"
#include "kempe/rules/language/diagram.hpp"

namespace kempe {
namespace {

using language::Kind;
using language::Sort;

std::vector<int> identity(std::size_t size) {
  std::vector<int> map(size);
  std::iota(map.begin(), map.end(), 0);
  return map;
}

bool is_solved_grid(const Geometry& geometry, const Filling& filling) {
  if (std::ssize(filling) != geometry.cell_count()) return false;
  for (Cell cell = 0; cell < geometry.cell_count(); ++cell) {
    if (filling[cell] < 0 || filling[cell] >= geometry.size()) return false;
    if (std::ranges::any_of(geometry.peers(cell), [&](Cell peer) { return filling[peer] == filling[cell]; })) {
      return false;
    }
  }
  return true;
}

}  // namespace

RuleQuery::RuleQuery(const language::Form& form, const language::Board& board, Goal goal, Deadline deadline)
    : deadline_(std::move(deadline)),
      rule_(form, board, deadline_),
      goal_(goal),
      moves_(board.symmetries(form.variables, deadline_)),
      victim_cell_(rule_.choose({"the wrong cell", Kind::kCell})),
      victim_digit_(rule_.choose({"the wrong digit", Kind::kDigit})),
      solver_(rule_.circuit()) {
  for (const language::TermId condition : form.conditions) rule_.circuit().require(rule_.value(condition));
  add_lemmas(rule_, victim_cell_, goal == Goal::kMatch ? Bits() : require_wrong_conclusion());
  break_symmetries();
}

// Gives a bit for each conclusion, which says that it is the wrong one.
Bits RuleQuery::require_wrong_conclusion() {
  Circuit& circuit = rule_.circuit();
  const Bit is_true = circuit.input("the solution has the wrong digit in the wrong cell");
  for (std::size_t cell = 0; cell < victim_cell_.size(); ++cell) {
    for (std::size_t digit = 0; digit < victim_digit_.size(); ++digit) {
      const Bit holds = rule_.solution()[cell][digit];
      circuit.require({-victim_cell_[cell], -victim_digit_[digit], -holds, is_true});
      circuit.require({-victim_cell_[cell], -victim_digit_[digit], holds, -is_true});
    }
  }
  Bits wrong;
  for (const language::Conclusion& conclusion : rule_.form().conclusions) {
    const Bit is_wrong = wrong.emplace_back(circuit.input());
    const auto require_among = [&](const Bits& victim, const Bits& named) {
      for (std::size_t i = 0; i < victim.size(); ++i) circuit.require({-is_wrong, -victim[i], named[i]});
    };
    require_among(victim_cell_, rule_.value(conclusion.cells));
    require_among(victim_digit_, rule_.value(conclusion.digits));
    circuit.require({-is_wrong, conclusion.places ? -is_true : is_true});
  }
  circuit.require(wrong);
  return wrong;
}

void RuleQuery::break_symmetries() {
  const language::Board& board = rule_.board();
  const std::vector<int> digits = identity(victim_digit_.size());
  for (std::size_t digit = 1; digit < digits.size(); ++digit) {
    std::vector<int> swapped = digits;
    std::swap(swapped[digit - 1], swapped[digit]);
    prefer_to_image(identity(victim_cell_.size()), identity(board.regions().size()), swapped);
  }
  // A diagram uses up the symmetries of the grid, since only one image of each orbit is tried.
  if (!rule_.form().diagram.empty()) return place_diagram();
  for (const language::Move& move : moves_) prefer_to_image(move.cells, move.regions, digits);
}

void RuleQuery::prefer_to_image(const std::vector<int>& cells, const std::vector<int>& regions,
                                const std::vector<int>& digits) {
  Bits own;
  Bits image;
  const auto append = [&](const Bits& bits, const std::vector<int>& map) {
    own.insert(own.end(), bits.begin(), bits.end());
    for (const int member : map) image.push_back(bits[member]);
  };
  append(victim_cell_, cells);
  append(victim_digit_, digits);
  for (int index = 0; index < std::ssize(rule_.form().variables); ++index) {
    const Sort sort = rule_.form().variables[index].sort();
    const std::vector<int>& on_grid = sort == Sort::kCells ? cells : regions;
    append(rule_.variable(index), sort == Sort::kDigits ? digits : on_grid);
  }
  rule_.circuit().require_no_smaller(own, image);
}

void RuleQuery::place_diagram() {
  const language::Form& form = rule_.form();
  Circuit& circuit = rule_.circuit();
  const int count = rule_.board().geometry().cell_count();
  Bits choices;
  std::vector<Bits> users(form.variables.size() * count);
  const std::vector<language::Image> images = diagram_images(form, rule_.board(), deadline_);
  for (const language::Image& image : representatives(images, moves_, deadline_)) {
    choices.push_back(circuit.input());
    for (const int code : image) users[code].push_back(choices.back());
  }
  circuit.require_exactly(choices, 1);
  for (int code = 0; code < std::ssize(users); ++code) {
    if (form.variables[code / count].kind != Kind::kDrawn) continue;
    const Bit member = rule_.variable(code / count)[code % count];
    const Bit is_drawn = circuit.any_of(users[code]);
    circuit.require({-member, is_drawn});
    circuit.require({member, -is_drawn});
  }
}

language::Members RuleQuery::members(const Bits& bits) const {
  language::Members set;
  for (int member = 0; member < std::ssize(bits); ++member) {
    if (solver_.holds(bits[member])) set.insert(member);
  }
  return set;
}

std::optional<Witness> RuleQuery::find() {
  if (!solver_.solve(deadline_)) return std::nullopt;
  Witness witness{.givens = members(rule_.givens())};
  for (std::size_t cell = 0; cell < victim_cell_.size(); ++cell) {
    witness.solution.push_back(members(rule_.solution()[cell]).front());
    witness.candidates.push_back(DigitSet::from(members(rule_.candidates()[cell])));
    witness.marks.push_back(DigitSet::from(members(rule_.marks()[cell])));
  }
  for (int index = 0; index < std::ssize(rule_.form().variables); ++index) {
    witness.binding.push_back(members(rule_.variable(index)));
  }
  if (goal_ == Goal::kWrongConclusion) witness.victim = {members(victim_cell_).front(), members(victim_digit_).front()};
  return witness;
}

void RuleQuery::exclude(const Filling& own, const Filling& other) {
  // Confirmed here, so that `sound` does not rest on the search that found them.
  const Geometry& geometry = rule_.board().geometry();
  if (!rule_.form().assumes_unique || own == other || !is_solved_grid(geometry, own) ||
      !is_solved_grid(geometry, other)) {
    throw std::logic_error("only two different solved grids exclude a puzzle, and only if a rule assumes one solution");
  }
  constexpr std::size_t kMostImages = 1000;  // all those of a rectangle on the 9x9 grid
  const int count = static_cast<int>(own.size());
  const int size = static_cast<int>(victim_digit_.size());
  language::Image swap;  // each cell under the pair of its two digits
  for (Cell cell = 0; cell < count; ++cell) {
    if (own[cell] != other[cell]) swap.push_back((own[cell] * size + other[cell]) * count + cell);
  }
  std::ranges::sort(swap);
  for (const language::Image& image : language::orbit(swap, moves_, kMostImages, deadline_)) {
    Bits clause;
    for (const int code : image) {
      clause.push_back(-rule_.solution()[code % count][code / count / size]);
      clause.push_back(-rule_.marks()[code % count][code / count % size]);
    }
    rule_.circuit().require(clause);
  }
}

}  // namespace kempe
