// A count over the links settles what it can, since clause learning is slow to count. Z3 decides all the rest.

#include "kempe/research/analysis/eliminate.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "kempe/core/sort_unique.hpp"
#include "kempe/core/words.hpp"
#include "kempe/encodings/consequences.hpp"
#include "kempe/research/analysis/truth_argument.hpp"

namespace kempe {
namespace {

std::vector<Candidates> each_once(const std::vector<Candidates>& lists) {
  std::vector<Candidates> distinct;
  for (Candidates list : lists) {
    sort_unique(list);
    if (std::ranges::find(distinct, list) == distinct.end()) distinct.push_back(std::move(list));
  }
  return distinct;
}

// The premises of a step, each once.
Step distinct_premises(const Geometry& geometry, const Step& given) {
  Step step{.truths = each_once(given.truths)};
  for (const int place : given.constraints) {
    if (place < 0 || place >= std::ssize(geometry.constraints())) {
      throw InputError(fmt::format("it cites constraints[{}] of the puzzle, which is not there", place));
    }
    if (std::ranges::count(step.constraints, place) == 0) step.constraints.push_back(place);
  }
  std::set<std::pair<Candidates, Candidates>> seen;
  for (std::size_t i = 0; i < given.closed.size(); ++i) {
    Candidates entry = given.closed[i];
    Candidates unless(given.unless_of(i).begin(), given.unless_of(i).end());
    sort_unique(entry);
    sort_unique(unless);
    if (!seen.emplace(entry, unless).second) continue;
    step.closed.push_back(std::move(entry));
    if (!given.unless.empty()) step.unless.push_back(std::move(unless));
  }
  return step;
}

class Eliminator {
 public:
  Eliminator(const Position& position, const Step& step, Truths names, const Deadline& deadline)
      : position_(position),
        geometry_(position.geometry()),
        premises_{step.truths, step.closed, step.constraints, step.unless},
        deadline_(deadline),
        deduction_{
            .truths = std::move(names), .closed = step.closed, .constraints = step.constraints, .unless = step.unless},
        cover_(position, step.truths, deadline) {}

  // Leaves the result as it is if it throws TimedOut.
  void run(Elimination& result) {
    const bool can_hold = !(cover_.are_truths_apart() && cover_.rank() < 0) && conclude();
    const Truths links = has_rank() ? cover_.links(deduction_.remove) : Truths();
    const std::string subject = premise_words(geometry_, deduction_);
    if (!can_hold) {
      result.step.text = fmt::format("The truths cannot all hold: there is no way to fill in {}.", subject);
      result.yield = Yield::kContradiction;
    } else if (deduction_.place.empty() && deduction_.remove.empty()) {
      result.step.text = fmt::format("Nothing follows from the ways to fill in {}.", subject);
      result.yield = Yield::kNothing;
    } else {
      result.step = step_of(result.step.rule);
      result.yield = Yield::kConclusions;
    }
    result.links = links;
    result.has_fewest_links = cover_.is_smallest();
  }

 private:
  // A link is a cell or a digit of a house. The rank says nothing of truths that have other ties too.
  bool has_rank() const {
    if (!premises_.constraints.empty()) return false;
    if (!geometry_.has_extra_conflicts()) return true;
    Candidates members;
    for (const Candidates& truth : premises_.truths) members.insert(members.end(), truth.begin(), truth.end());
    const auto is_tied_without_link = [&](Candidate one) {
      return std::ranges::any_of(members, [&](Candidate other) {
        const auto has_other = [&](House house) { return geometry_.contains(house, other.cell); };
        return one.cell != other.cell && geometry_.conflict(one, other) &&
               std::ranges::none_of(geometry_.houses_of(one.cell), has_other);
      });
    };
    return !geometry_.is_graph() && std::ranges::none_of(members, is_tied_without_link);
  }

  // Returns whether the premises can all hold.
  bool conclude() {
    Candidates counted;
    Candidates others;
    for (Cell cell = 0; cell < geometry_.cell_count(); ++cell) {
      for (const Digit digit : position_.is_filled(cell) ? DigitSet() : position_.candidates(cell)) {
        (cover_.too_few_links({{cell, digit}, false}) ? counted : others).push_back({cell, digit});
      }
    }
    std::optional<Consequences> found = consequences_of(geometry_, premises_, counted, others, deadline_);
    if (!found) return false;
    is_count_ = found->hold.empty() && found->fail.empty();
    deduction_.place = std::move(found->hold);
    deduction_.remove = std::move(found->fail);
    deduction_.remove.insert(deduction_.remove.end(), counted.begin(), counted.end());
    std::ranges::sort(deduction_.remove);
    return true;
  }

  Step step_of(const std::string& rule) {
    if (is_count_ && cover_.rank() == 0 && premises_.closed.empty() && has_rank()) {
      deduction_.reason =
          fmt::format("with {} ({}) in as many links, each link must hold a candidate of a truth",
                      count_of(std::ssize(deduction_.truths), "truth"), truth_list(geometry_, deduction_.truths));
    } else {
      deduction_.explain = [lines = argue_from_truths(position_, deduction_, cover_, {.deadline = deadline_})](
                               const Position& /*position*/) { return lines; };
    }
    return make_step(position_, rule, std::move(deduction_));
  }

  const Position& position_;
  const Geometry& geometry_;
  Premises premises_;
  const Deadline& deadline_;
  Deduction deduction_;
  LinkCover cover_;
  bool is_count_ = false;  // the count over the links gives every conclusion
};

}  // namespace

Elimination eliminate(const Position& position, const Step& given, const Deadline& deadline) {
  const bool is_named = !given.rule.empty() && given.rule != kSearchRule;
  Elimination result{.step = distinct_premises(position.geometry(), given)};
  result.step.rule = is_named ? given.rule : std::string(kUnnamedRule);
  result.step.text = "The time limit was reached before it was known what follows.";
  try {
    deadline.throw_if_passed();
    if (given.truths.empty() && given.constraints.empty() && given.unless.empty())
      throw InputError("it has no `truths`");
    truths_named(position, given.truths);  // so that a fault has the number under which the truth was given
    Eliminator(position, result.step, truths_named(position, result.step.truths), deadline).run(result);
  } catch (const TimedOut&) {
    // The result says so from the start.
  }
  return result;
}

}  // namespace kempe
