// Z3's cores give a set with no truth to spare, first among all truths, and then among those of each rule's smallest
// step for the candidate. A complete search through the smaller sizes either finds a better one or shows that there is
// none, as far as its effort goes. A constraint counts as a truth does. Among constraints the core of all premises is
// dear, and is sought only if neither a rule nor the search has an answer.

#include "kempe/research/analysis/why.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

#include "kempe/core/sort_unique.hpp"
#include "kempe/research/analysis/known_step.hpp"
#include "kempe/research/analysis/truth_argument.hpp"
#include "kempe/research/analysis/truth_sets.hpp"
#include "kempe/solver/engine.hpp"

namespace kempe {
namespace {

// For each size. The first settles most candidates, so that the rules need only name the answer.
constexpr long kFirstEffort = 20'000;
constexpr long kEffort = 2'000'000;  // a few seconds

// The answer is all that was asked for, so it may be far longer than a step of a solve.
constexpr long kWhyCaseEffort = 4'000'000;
constexpr std::size_t kMostWhyLines = 3000;

// The lines for one conclusion of a step need not cite all its premises. A plain count has no lines, and keeps them
// all.
template <class... Lists>
void drop_uncited(Argument& argument, std::vector<int> ArgumentLine::*places, Lists&... lists) {
  if (argument.empty()) return;
  std::vector<int> cited;
  for (const ArgumentLine& line : argument) cited.insert(cited.end(), (line.*places).begin(), (line.*places).end());
  sort_unique(cited);
  for (ArgumentLine& line : argument) {
    for (int& place : line.*places) place = static_cast<int>(std::ranges::lower_bound(cited, place) - cited.begin());
  }
  const auto keep_cited = [&]<class List>(List& list) {
    List kept;
    for (const int place : cited) {
      if (place < std::ssize(list)) kept.push_back(list[place]);  // `unless` may end early
    }
    list = std::move(kept);
  };
  (keep_cited(lists), ...);
}

class SmallestSet {
 public:
  SmallestSet(const Position& position, const Filling& solution, Candidate candidate, const WhyOptions& options,
              WhyAnswer& result)
      : position_(position),
        options_(options),
        claim_{candidate, solution[candidate.cell] == candidate.digit},
        sets_(position, solution, options.assume_unique),
        result_(result) {}

  // Leaves the best answer so far in the result if it throws TimedOut.
  void run() {
    const bool has_relations = position_.geometry().has_relations();
    if (has_relations ? !is_decided() : !adopt_core({sets_.truths()})) return;
    search(kFirstEffort);
    visit_known_steps(
        position_, claim_, {options_.assume_unique, {}, options_.deadline},
        [&](const Rule& rule) { return wants(rule); }, [&](CostedDeduction known) { consider(std::move(known)); });
    search(options_.unbounded ? std::numeric_limits<long>::max() : kEffort);
    if (result_.step) return;
    Premises all{.truths = sets_.truths(), .constraints = std::vector<int>(position_.geometry().constraints().size())};
    std::iota(all.constraints.begin(), all.constraints.end(), 0);
    adopt_core(all);
  }

 private:
  // How the rule that names the answer gives the claim, worst first.
  enum class Naming { kNone, kByPlacement, kByConclusion };

  int best_size() const { return result_.step ? premise_count(result_.step->step) : std::numeric_limits<int>::max(); }

  // Whether all solutions agree on it.
  bool is_decided() const {
    const auto [candidate, holds] = claim_;
    if (result_.status != Status::kMultiple || position_.is_filled(candidate.cell) || !position_.has(candidate))
      return true;
    Position denied = position_;
    holds ? denied.remove(candidate) : denied.place(candidate);
    return count_solutions(denied, 1, Engine::kAutomatic, options_.deadline).count == 0;
  }

  bool adopt_core(const Premises& premises) {
    const std::optional<Premises> core = core_of(premises);
    if (core) adopt(argued_step(*core, kUnnamedRule));
    return core.has_value();
  }

  void search(long effort) {
    const auto take = [&](const Truths& truths) {
      Premises premises{.constraints = sets_.chosen_constraints()};
      for (const Truth truth : truths) premises.truths.push_back(position_.candidates_of(truth));
      adopt_core(premises);
      return false;
    };
    while (!result_.is_smallest() &&
           sets_.search(claim_.candidate, {.size = result_.at_least, .effort = effort, .deadline = options_.deadline},
                        take)) {
      ++result_.at_least;
    }
  }

  // A smallest set needs only a name. One truth has a basic one or none, and nested nets are too dear for that.
  bool wants(const Rule& rule) const {
    if (!result_.is_smallest()) return true;
    // The search knows no closed entry with an `unless`.
    if (rule.assumes_unique && position_.geometry().has_extra_conflicts()) return true;
    if (rule.level <= Level::kBasics) return naming_ != Naming::kByConclusion;
    return naming_ == Naming::kNone && best_size() > 1 && !rule.exhaustive;
  }

  // The answer keeps the rule's name and lines if it needs all that they cite. Of equals, the cheapest rule wins.
  void consider(CostedDeduction known) {
    Deduction& deduction = known.deduction;
    const bool cites_constraints = !deduction.constraints.empty();
    if (result_.is_smallest() && (cites_constraints ? std::ssize(deduction.constraints) : known.size) > best_size())
      return;
    const bool is_direct = claim_.holds || std::ranges::count(deduction.remove, claim_.candidate) > 0;
    const bool has_several = deduction.place.size() + deduction.remove.size() > 1;
    conclude_claim(deduction);
    Step own = make_step(position_, known.rule->name, deduction);
    drop_uncited(own.argument, &ArgumentLine::truths, own.truths);
    drop_uncited(own.argument, &ArgumentLine::closed, own.closed, own.unless);
    drop_uncited(own.argument, &ArgumentLine::constraints, own.constraints);

    const std::optional<Premises> core = core_of({own.truths, own.closed, own.constraints, own.unless});
    if (!core) return;
    const int size = core->size();
    if (cites_constraints && size <= best_size()) drop_spare_cells(own, deduction, *core);
    const bool is_whole = size == premise_count(own) && core->closed.empty() == own.closed.empty();
    const Naming naming = !is_whole ? Naming::kNone : is_direct ? Naming::kByConclusion : Naming::kByPlacement;
    if (size > best_size() || (size == best_size() && naming <= naming_)) return;
    naming_ = naming;
    if (!is_whole) return adopt(argued_step(*core, kUnnamedRule));
    // A step that has just a line for each victim words them as a series, of which one does not stand alone.
    const bool is_from_series = has_several && own.argument.size() == 1 && !own.argument.front().supposed.empty();
    const bool has_own_words = own.argument.empty() ? cites_constraints : !is_from_series;
    adopt(has_own_words ? std::move(own) : argued_step(*core, own.rule));
  }

  // A rule cites each cell of a constraint, where the claim may need only some. Its words hold all the same.
  void drop_spare_cells(Step& step, const Deduction& whole, const Premises& core) const {
    if (core.constraints.size() != step.constraints.size() || core.closed.size() != step.closed.size()) return;
    Deduction pared = deduction_of(core);
    const std::optional<Explanation> words = within_premises(
        position_, pared, whole.explain ? whole.explain(position_) : Explanation{whole.reason}, options_.deadline);
    if (!words) return;
    pared.explain = [&](const Position& /*position*/) { return *words; };
    step = make_step(position_, step.rule, std::move(pared));
  }

  std::optional<Premises> core_of(const Premises& premises) const {
    // Closed entries are cited only where the truths need them.
    std::optional<Premises> core =
        minimal_premises(position_.geometry(), {.truths = premises.truths, .constraints = premises.constraints}, claim_,
                         {}, options_.deadline);
    if (!options_.assume_unique) return core;
    const ClosedFinder find_closed = [&](const Candidates& held) { return closed_system_among(position_, held); };
    const Premises start = {core ? core->truths : premises.truths, premises.closed,
                            core ? core->constraints : premises.constraints, premises.unless};
    const auto leaner = minimal_premises(position_.geometry(), start, claim_, find_closed, options_.deadline);
    return !core || (leaner && leaner->size() < core->size()) ? leaner : core;
  }

  void conclude_claim(Deduction& deduction) const {
    deduction.place.clear();
    deduction.remove.clear();
    (claim_.holds ? deduction.place : deduction.remove).push_back(claim_.candidate);
  }

  Deduction deduction_of(const Premises& premises) const {
    Deduction deduction{.truths = truths_named(position_, premises.truths),
                        .closed = premises.closed,
                        .constraints = premises.constraints,
                        .unless = premises.unless};
    conclude_claim(deduction);
    return deduction;
  }

  Step argued_step(const Premises& premises, std::string_view rule) const {
    Deduction deduction = deduction_of(premises);
    LinkCover cover(position_, premises.truths, options_.deadline);
    deduction.explain =
        [lines = argue_from_truths(position_, deduction, cover, {kWhyCaseEffort, kMostWhyLines, options_.deadline})](
            const Position& /*position*/) { return lines; };
    return make_step(position_, rule, std::move(deduction));
  }

  void adopt(Step step) {
    Check check = checker_.check(position_, step, options_.deadline);
    if (check.verdict == Verdict::kUnknown) throw TimedOut();
    result_.step = {std::move(step), std::move(check)};
  }

  const Position& position_;
  const WhyOptions& options_;
  Assertion claim_;
  TruthSets sets_;
  WhyAnswer& result_;
  Checker checker_;
  Naming naming_ = Naming::kNone;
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
    SmallestSet(split, found.examples.front(), candidate, own, result).run();
  } catch (const TimedOut&) {
    if (!result.step) result.status = Status::kTimeout;
  }
  return result;
}

}  // namespace kempe
