// Z3's cores give a set with no truth to spare. A complete search through the smaller sizes then either finds a better
// one or shows that there is none, as far as its effort goes.

#include "kempe/research/analysis/why.hpp"

#include <limits>

#include "kempe/research/analysis/known_step.hpp"
#include "kempe/research/analysis/truth_sets.hpp"
#include "kempe/rules/engines/cases.hpp"
#include "kempe/solver/engine.hpp"

namespace kempe {
namespace {

constexpr long kEffort = 2'000'000;  // for each size: a few seconds

Truth name_of(const Position& position, const Candidates& truth) {
  const auto [cell, digit] = truth.front();
  for (const House house : position.geometry().houses_of(cell)) {
    const Truth name = Truth::of_house(house, digit);
    if (!position.is_filled(cell) && position.candidates_of(name) == truth) return name;
  }
  return Truth::of_cell(cell);
}

class SmallestSet {
 public:
  SmallestSet(const Position& position, const Filling& solution, Candidate candidate, const WhyOptions& options)
      : position_(position),
        options_(options),
        claim_{candidate, solution[candidate.cell] == candidate.digit},
        sets_(position, solution, options.assume_unique) {}

  // Leaves the best answer so far in `result` if it throws TimedOut.
  void run(WhyAnswer& result) {
    if (!adopt({sets_.truths()}, result)) return;
    while (!result.is_smallest() && search_size(result)) ++result.at_least;
    const std::size_t size = best_.truths.size();
    const std::optional<Step> known = known_step(position_, claim_, size, options_.assume_unique, options_.deadline);
    if (!known || !adopt({known->truths, known->closed}, result)) return;
    if (best_.truths.size() == known->truths.size() && result.step) result.step->step.rule = known->rule;
  }

 private:
  // Returns whether it showed that no set of `at_least` truths will do.
  bool search_size(WhyAnswer& result) {
    const long effort = options_.unbounded ? std::numeric_limits<long>::max() : kEffort;
    return sets_.search(claim_.candidate, {.size = result.at_least, .effort = effort, .deadline = options_.deadline},
                        [&](const Truths& truths) {
                          Premises premises;
                          for (const Truth truth : truths) premises.truths.push_back(position_.candidates_of(truth));
                          adopt(premises, result);
                          return false;
                        });
  }

  bool adopt(const Premises& premises, WhyAnswer& result) {
    ClosedFinder find_closed;
    if (options_.assume_unique)
      find_closed = [&](const Candidates& held) { return closed_system_among(position_, held); };
    // Closed entries are cited only where the truths need them.
    std::optional<Premises> core =
        minimal_premises(position_.geometry(), {premises.truths}, claim_, {}, options_.deadline);
    if (options_.assume_unique) {
      const Premises start = core.value_or(premises);
      const auto leaner = minimal_premises(position_.geometry(), start, claim_, find_closed, options_.deadline);
      if (!core || (leaner && leaner->truths.size() < core->truths.size())) core = leaner;
    }
    if (!core) return false;
    Step step = step_of(*core);
    Check check = checker_.check(position_, step, options_.deadline);
    if (check.verdict == Verdict::kUnknown) throw TimedOut();
    best_ = *core;
    result.step = {std::move(step), std::move(check)};
    return true;
  }

  Step step_of(const Premises& premises) const {
    const Geometry& geometry = position_.geometry();
    Deduction deduction{.closed = premises.closed};
    (claim_.holds ? deduction.place : deduction.remove) = {claim_.candidate};
    for (const Candidates& truth : premises.truths) deduction.truths.push_back(name_of(position_, truth));
    if (deduction.truths.size() == 1 && deduction.closed.empty()) {
      deduction.reason =
          fmt::format("{} {}, {} cannot be filled in", claim_.holds ? "without" : "with",
                      candidate_name(geometry, claim_.candidate), truth_list(geometry, deduction.truths));
    } else {
      deduction = told_by_cases(std::move(deduction), fillings_reason);
    }
    return make_step(position_, kUnnamedRule, std::move(deduction));
  }

  const Position& position_;
  const WhyOptions& options_;
  Assertion claim_;
  TruthSets sets_;
  Checker checker_;
  Premises best_;
};

}  // namespace

WhyAnswer explain(const Position& position, Candidate candidate, const WhyOptions& options) {
  WhyAnswer result;
  try {
    const Position split = split_puzzle(position, options.deadline);
    const SolutionCount found = count_solutions(split, 2, Engine::kAutomatic, options.deadline);
    if (found.count == 0) return {Status::kNone};
    if (found.count > 1) result.status = Status::kMultiple;
    WhyOptions own = options;
    own.assume_unique =
        options.assume_unique && count_solutions(split.start(), 2, Engine::kAutomatic, options.deadline).count == 1;
    SmallestSet(split, found.examples.front(), candidate, own).run(result);
  } catch (const TimedOut&) {
    if (!result.step) result.status = Status::kTimeout;
  }
  return result;
}

}  // namespace kempe
