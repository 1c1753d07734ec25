#include "kempe/encodings/prove/rule_query.hpp"

#include <algorithm>
#include <iterator>
#include <stdexcept>
#include <utility>

#include "kempe/core/sort_unique.hpp"
#include "kempe/encodings/prove/swaps.hpp"
#include "kempe/encodings/prove/symmetry_breaking.hpp"
#include "kempe/rules/language/diagram.hpp"

namespace kempe {
namespace {

using language::Form;
using language::Kind;

std::vector<const Form*> all_forms(const Form& form, std::vector<const Form*> others) {
  others.push_back(&form);
  return others;
}

// A symmetry must keep the domain of each variable, and the images of a diagram that is not the query's own.
std::vector<language::Move> moves_of(const Form& form, const language::Board& board,
                                     const RuleQuery::Options& options) {
  std::vector<language::Variable> variables;
  for (const Form* each : all_forms(form, options.others)) {
    variables.insert(variables.end(), each->variables.begin(), each->variables.end());
    variables.insert(variables.end(), each->bound.begin(), each->bound.end());
    if (each != &form && !each->diagram.empty()) variables.push_back({.kind = Kind::kBlock});
  }
  return options.is_plain ? std::vector<language::Move>() : board.symmetries(variables, options.deadline);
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

// The candidates outside the swap that conflict with its other filling only. Houses alone leave none.
Candidates neighbours_against(const Geometry& geometry, const ClosedSwap& swap) {
  Candidates against;
  for (const Candidate other : swap.other) {
    for (const Cell peer : geometry.peers(other.cell)) {
      const auto rules_out = [&](Candidate own) {
        return own.cell == peer || geometry.conflict(own, {peer, other.digit});
      };
      if (std::ranges::none_of(swap.own, rules_out)) against.push_back({peer, other.digit});
    }
  }
  sort_unique(against);
  return against;
}

}  // namespace

RuleQuery::RuleQuery(const Form& form, const language::Board& board, Goal goal, const Options& options)
    : deadline_(options.deadline),
      goal_(goal),
      is_plain_(options.is_plain),
      declared_(form.variables.size()),
      ground_(ground(form, board, language::Sought::kMatch, deadline_)),
      position_(board, all_forms(form, options.others), deadline_),
      rule_(position_, ground_),
      book_(position_.circuit()),
      moves_(moves_of(form, board, options)),
      victim_cell_(position_.choose({"the wrong cell", Kind::kCell})),
      victim_digit_(position_.choose({"the wrong digit", Kind::kDigit})),
      wrong_{victim_cell_} {
  for (const language::TermId condition : ground_.conditions)
    circuit().require(rule_.value(condition), ClauseRole::kQuestion);
  if (goal == Goal::kMatch) {
    require_something_named();
  } else {
    claim_conclusions();
    goal == Goal::kConclusion ? claim_lemmas_and_equalities() : claim_wrong_lemmas_and_equalities();
    circuit().require(bits_for(claims_.size(), [&](int i) { return claims_[i].bit; }), ClauseRole::kQuestion);
  }
  if (is_plain_) {
    images_ = allow_every_image(rule_, deadline_);
    return;
  }
  add_digit_lemmas(rule_, wrong_, book_);
  images_ = break_symmetries(rule_, moves_, victim_cell_, victim_digit_, deadline_);
}

void RuleQuery::require_something_named() {
  const auto is_any = [&](language::TermId set) { return circuit().any_of(rule_.value(set)); };
  Bits named;
  const auto name = [&](language::TermId digits, language::TermId cells) {
    const Bit any_digit = is_any(digits);
    named.push_back(circuit().both(any_digit, is_any(cells)));
  };
  for (const language::Conclusion& conclusion : ground_.conclusions) name(conclusion.digits, conclusion.cells);
  for (const language::OneOf& lemma : ground_.lemmas) {
    for (const auto& [digits, cells] : lemma) name(digits, cells);
  }
  for (const auto& [one, other] : ground_.equalities) named.insert(named.end(), {is_any(one), is_any(other)});
  circuit().require(named, ClauseRole::kQuestion);
}

// The clauses that say what follows from the bit are definitions, since it may be false.
Bit RuleQuery::claim(Claimed::Kind kind, std::size_t index) {
  return claims_.emplace_back(Claim{circuit().input(), kind, index}).bit;
}

Bit RuleQuery::at_victim(const BitTable& table, const char* name) {
  const Bit holds = circuit().input(name);
  for (std::size_t cell = 0; cell < victim_cell_.size(); ++cell) {
    for (std::size_t digit = 0; digit < victim_digit_.size(); ++digit) {
      circuit().require({-victim_cell_[cell], -victim_digit_[digit], -table[cell][digit], holds});
      circuit().require({-victim_cell_[cell], -victim_digit_[digit], table[cell][digit], -holds});
    }
  }
  return holds;
}

void RuleQuery::claim_conclusions() {
  if (ground_.conclusions.empty()) return;
  const bool is_wrong = goal_ == Goal::kWrongConclusion;
  const Bit is_there = is_wrong ? at_victim(position_.solution(), "the solution has the wrong digit in the wrong cell")
                                : at_victim(position_.candidates(), "the victim is a candidate");
  for (std::size_t index = 0; index < ground_.conclusions.size(); ++index) {
    const language::Conclusion& conclusion = ground_.conclusions[index];
    const Bit bit = claim(conclusion.places ? Claimed::Kind::kPlacement : Claimed::Kind::kRemoval, index);
    const auto require_among = [&](const Bits& victim, const Bits& named) {
      for (std::size_t i = 0; i < victim.size(); ++i) circuit().require({-bit, -victim[i], named[i]});
    };
    require_among(victim_cell_, rule_.value(conclusion.cells));
    require_among(victim_digit_, rule_.value(conclusion.digits));
    if (is_wrong || !conclusion.places) circuit().require({-bit, conclusion.places ? -is_there : is_there});
    if (is_wrong) wrong_.named_by.push_back(bit);
  }
}

void RuleQuery::claim_wrong_lemmas_and_equalities() {
  const BitTable& solution = position_.solution();
  for (std::size_t index = 0; index < ground_.lemmas.size(); ++index) {
    const Bit bit = claim(Claimed::Kind::kLemma, index);
    const BitTable named = rule_.named(ground_.lemmas[index]);
    for (std::size_t cell = 0; cell < named.size(); ++cell) {
      for (std::size_t digit = 0; digit < named[cell].size(); ++digit) {
        circuit().require({-bit, -named[cell][digit], -solution[cell][digit]});
      }
    }
  }
  for (std::size_t index = 0; index < ground_.equalities.size(); ++index) {
    const Bits holders = position_.cells_with(solution, victim_digit_);
    // No part holds the digit twice.
    const auto times_in = [&](language::TermId cells) {
      const Bits places = circuit().intersection(holders, rule_.value(cells));
      Bits times;
      for (const language::Members& part : position_.parts()) {
        times.push_back(circuit().meet(places, position_.constant(language::Sort::kCells, part)));
      }
      return times;
    };
    const Bits one = times_in(ground_.equalities[index].one);
    const Bits other = times_in(ground_.equalities[index].other);
    circuit().require({-claim(Claimed::Kind::kEquality, index), -circuit().at_most(one, other, 0),
                       -circuit().at_most(other, one, 0)});
  }
}

// An equality counts by what it removes.
void RuleQuery::claim_lemmas_and_equalities() {
  // A step leaves a given as it is.
  for (std::size_t cell = 0; cell < victim_cell_.size(); ++cell) {
    circuit().require({-victim_cell_[cell], -position_.givens()[cell]}, ClauseRole::kQuestion);
  }
  for (std::size_t index = 0; index < ground_.lemmas.size(); ++index) {
    const Bit bit = claim(Claimed::Kind::kLemma, index);
    Bits some = {-bit};
    const BitTable escapes = rule_.escapes(ground_.lemmas[index]);
    for (std::size_t cell = 0; cell < escapes.size(); ++cell) {
      some.push_back(circuit().any_of(escapes[cell]));
      circuit().require({-bit, -some.back(), -position_.givens()[cell]});
    }
    circuit().require(some);
  }
  for (const language::SameDigits& equality : ground_.equalities) {
    circuit().require({-claim(Claimed::Kind::kRemoval, 0), at_victim(rule_.removals(equality), "")});
  }
}

language::Members RuleQuery::members(const Bits& bits) const {
  language::Members set;
  for (int member = 0; member < std::ssize(bits); ++member) {
    if (solver_.holds(bits[member])) set.insert(member);
  }
  return set;
}

void RuleQuery::catch_up() {
  solver_.add(std::span(circuit().clauses()).subspan(loaded_), deadline_);
  loaded_ = circuit().clauses().size();
}

// If a guess is always a second solution, each of its faults fails for a short and local reason.
std::optional<bool> RuleQuery::settle_by_guess() {
  constexpr int kConflictsOfAFault = 1500;
  for (const Bits& faults : guesses_) {
    std::optional<bool> answer = false;
    for (auto fault = faults.begin(); fault != faults.end() && answer == false; ++fault) {
      answer = solver_.solve(deadline_, {*fault}, kConflictsOfAFault);
    }
    if (answer == true) return true;
    if (!answer) continue;
    cases_ = faults;
    return solver_.solve(deadline_);
  }
  guesses_.clear();
  return std::nullopt;
}

// A query that is not settled soon gets more lemmas, and is split into cases.
bool RuleQuery::has_model() {
  constexpr int kConflictsOfAnEasyQuery = 30'000;
  catch_up();
  if (const std::optional<bool> answer = settle_by_guess()) return *answer;
  if (cases_.empty()) {
    const int most = is_plain_ ? SatSolver::kAnyConflicts : kConflictsOfAnEasyQuery;
    if (const std::optional<bool> answer = solver_.solve(deadline_, {}, most)) return *answer;
    add_house_lemmas(rule_, wrong_, book_);
    for (const Bit image : images_.empty() ? Bits{Circuit::kTrue} : images_) {
      for (const Claim& each : claims_.empty() ? std::vector{Claim{Circuit::kTrue}} : claims_) {
        cases_.push_back(circuit().both(image, each.bit));
      }
    }
    catch_up();
  }
  // The cases only guide the search: the last question is the whole one.
  const auto is_possible = [&](Bit bit) { return solver_.solve(deadline_, {bit}).value(); };
  return std::ranges::any_of(cases_, is_possible) || solver_.solve(deadline_).value();
}

std::optional<Witness> RuleQuery::find() {
  if (!has_model()) return std::nullopt;
  Witness witness{.givens = members(position_.givens())};
  for (std::size_t cell = 0; cell < victim_cell_.size(); ++cell) {
    witness.solution.push_back(members(position_.solution()[cell]).front());
    witness.candidates.push_back(DigitSet::from(members(position_.candidates()[cell])));
    witness.marks.push_back(DigitSet::from(members(position_.marks()[cell])));
  }
  for (std::size_t index = 0; index < declared_; ++index) {
    witness.binding.push_back(members(rule_.variable(static_cast<int>(index))));
  }
  const auto made = std::ranges::find_if(claims_, [&](const Claim& each) { return solver_.holds(each.bit); });
  if (made != claims_.end()) {
    witness.claimed = {made->kind, {members(victim_cell_).front(), members(victim_digit_).front()}, made->index};
  }
  return witness;
}

void RuleQuery::exclude(const Filling& own, const Filling& other) {
  // Confirmed here, so that `sound` does not rest on the search that found them.
  const Geometry& geometry = position_.geometry();
  if (!ground_.assumes_unique || own == other || !is_solved_grid(geometry, own) || !is_solved_grid(geometry, other)) {
    throw std::logic_error("only two different solved grids exclude a puzzle, and only if a rule assumes one solution");
  }
  constexpr std::size_t kMostImages = 1000;  // all those of a rectangle on the 9x9 grid
  constexpr int kExclusionsBeforeGuesses = 3;
  const int count = geometry.cell_count();
  const int size = geometry.size();
  language::Image swap;  // each cell under the pair of its two digits
  for (Cell cell = 0; cell < count; ++cell) {
    if (own[cell] != other[cell]) swap.push_back((own[cell] * size + other[cell]) * count + cell);
  }
  std::ranges::sort(swap);
  for (const language::Image& image : language::orbit(swap, moves_, kMostImages, deadline_)) {
    Bits clause;
    ClosedSwap& closed = swaps_.emplace_back();
    for (const int code : image) {
      closed.own.push_back({code % count, code / count / size});
      closed.other.push_back({code % count, code / count % size});
      clause.push_back(-position_.solution()[code % count][closed.own.back().digit]);
      clause.push_back(-position_.marks()[code % count][closed.other.back().digit]);
    }
    if (geometry.has_extra_conflicts()) {
      for (const auto [cell, digit] : neighbours_against(geometry, closed))
        clause.push_back(position_.solution()[cell][digit]);
    }
    circuit().require(clause, ClauseRole::kClosed);
  }
  if (++exclusions_ != kExclusionsBeforeGuesses || is_plain_) return;
  for (const BitTable& guess : likely_second_solutions(rule_)) {
    guesses_.push_back(position_.forbid_second_solution(guess));
  }
}

}  // namespace kempe
