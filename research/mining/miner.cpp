// Every second stalled puzzle is held out, and the others are mined. Only once a rule is proved is it tried on the
// held-out ones, and compared with the rules that have names.

#include "kempe/research/mining/miner.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "kempe/core/text.hpp"
#include "kempe/research/mining/found_rule.hpp"
#include "kempe/research/mining/novelty.hpp"
#include "kempe/research/mining/rule_file.hpp"
#include "kempe/research/mining/worth.hpp"
#include "kempe/research/prover/prover.hpp"
#include "kempe/research/prover/rule_picture.hpp"
#include "kempe/rules/language/parser.hpp"
#include "kempe/solver/engine.hpp"
#include "kempe/solver/in_order.hpp"
#include "kempe/solver/session.hpp"

namespace kempe {
namespace {

constexpr std::size_t kMostMined = 200;  // more puzzles add time, and hardly a common shape
constexpr double kProofSeconds = 30;
constexpr int kUsualWorth = 4;
constexpr std::size_t kMostFiringsTried = 10;

class Miner {
 public:
  Miner(const GeometryPtr& geometry, const MineOptions& options)
      : options_(options), board_(geometry), mine_{options, board_, mined_}, judge_(board_, options) {}

  Mined run(const std::vector<Position>& puzzles) && {
    find_stalls(puzzles);
    std::vector<FoundRule> found =
        options_.max_units ? mine_units(mine_, *options_.max_units, result_) : mine_truths(mine_, result_);
    std::vector<RuleSet> runnable(found.size());
    for (FoundRule& each : found) name(each.rule);
    for_each_in_order(options_.threads, found.size(), [&](std::size_t i) { runnable[i] = judge(found[i]); });
    drop_repeated_news(found, runnable);
    weigh(found, runnable);
    for (FoundRule& each : found) {
      each.rule.text = rule_file(each, board_, result_.held_out);
      result_.rules.push_back(std::move(each.rule));
    }
    std::ranges::stable_sort(result_.rules, std::greater(), &MinedRule::fires);
    return std::move(result_);
  }

 private:
  void find_stalls(const std::vector<Position>& puzzles) {
    std::vector<std::optional<Stall>> stalls(puzzles.size());
    std::vector<Status> statuses(puzzles.size());
    const auto stall = [&](std::size_t i) {
      options_.deadline.throw_if_passed();
      const Outcome outcome = mine_.solver().solve(puzzles[i], options_.deadline_of_one());
      statuses[i] = outcome.status;
      if (outcome.status == Status::kStuck) stalls[i] = {outcome.end, count_solutions(outcome.end, 1).examples.front()};
    };
    for_each_in_order(options_.threads, puzzles.size(), stall, [&](std::size_t i) {
      if (statuses[i] != Status::kSolved && statuses[i] != Status::kStuck) ++result_.skipped;
      if (!stalls[i]) return;
      (mined_.size() <= held_out_.size() && mined_.size() < kMostMined ? mined_ : held_out_)
          .push_back(std::move(*stalls[i]));
    });
    result_.mined = std::ssize(mined_);
    result_.held_out = std::ssize(held_out_);
  }

  // The numbers go on from those of the known rules, so that the rules of two runs can be used together.
  void name(MinedRule& rule) {
    const std::string stem =
        rule.units > 0 ? fmt::format("mined-units-{}-", rule.units) : fmt::format("mined-{}-", rule.truths);
    int& taken = numbers_[stem];
    for (const Rule* known : options_.known.rules) {
      if (!known->name.starts_with(stem)) continue;
      taken = std::max(taken, parse_int(known->name.substr(stem.size())).value_or(0));
    }
    rule.name = stem + std::to_string(++taken);
    rule.text.replace(rule.text.find(FoundRule::kUnnamed), FoundRule::kUnnamed.size(), rule.name);
  }

  RuleSet judge(FoundRule& found) {
    MinedRule& rule = found.rule;
    const std::vector<language::TextRule> parsed = language::parse_rules(rule.text, rule.name);
    RuleSet alone = select_rules("text", parsed);
    std::vector<Firing> firings;
    for (const Stall& stall : held_out_) {
      for (const CostedDeduction& step : steps_of(alone, stall.position, false)) {
        firings.push_back({stall.position, step.deduction.remove.at(0), step.deduction.truths});
      }
    }
    rule.fires = std::ssize(firings);
    rule.example = found.firings.front();
    rule.picture = rule_picture(rule.name, parsed.front().forms.front(), found.firings.front().position, found.binding,
                                found.step);
    if (found.is_known_alone) return alone;
    // The text is drafted from one sighting, and need not cover all that were grouped with it.
    std::vector<Firing> mined = spread(found.firings, kMostFiringsTried);
    std::erase_if(mined, [&](const Firing& firing) { return !makes(alone, firing); });
    rule.novelty = judge_.judge(firings, mined, rule.assumes_unique, rule.known);
    return alone;
  }

  // All of one rule's, or just the first. None if the time for one puzzle runs out.
  std::vector<CostedDeduction> steps_of(const RuleSet& alone, const Position& position, bool wants_all) const {
    try {
      Session session(position, alone, {.deadline = options_.deadline_of_one()});
      if (wants_all) return session.deductions(*alone.rules.front());
      if (std::optional<CostedDeduction> step = session.best(*alone.rules.front())) return {std::move(*step)};
    } catch (const TimedOut&) {
      options_.deadline.throw_if_passed();
    }
    return {};
  }

  bool makes(const RuleSet& alone, const Firing& firing) const {
    return std::ranges::any_of(steps_of(alone, firing.position, true), [&](const CostedDeduction& step) {
      return step.size <= std::ssize(firing.truths) && std::ranges::count(step.deduction.remove, firing.victim) > 0;
    });
  }

  // One discovery counts once: a witness must also be beyond the new rules that come before.
  void drop_repeated_news(std::vector<FoundRule>& found, const std::vector<RuleSet>& runnable) const {
    for (std::size_t i = 0; i < found.size(); ++i) {
      MinedRule& rule = found[i].rule;
      for (std::size_t earlier = 0; earlier < i; ++earlier) {
        if (!found[earlier].rule.novelty.is_new) continue;
        const auto is_made = [&](const Firing& witness) { return makes(runnable[earlier], witness); };
        if (std::erase_if(rule.novelty.witnesses, is_made) > 0) rule.known.push_back(found[earlier].rule.name);
      }
      rule.novelty.is_new = !rule.novelty.witnesses.empty();
    }
  }

  // By default only the new rules are weighed, since each takes a search for a path in each puzzle.
  void weigh(std::vector<FoundRule>& found, const std::vector<RuleSet>& runnable) {
    std::vector<std::vector<const RuleSet*>> trials;
    std::vector<std::optional<Worth>*> results;
    std::vector<const RuleSet*> all_new;
    for (std::size_t i = 0; i < found.size(); ++i) {
      if (found[i].rule.novelty.is_new) all_new.push_back(&runnable[i]);
      if (!found[i].rule.novelty.is_new && !options_.worth) continue;
      trials.push_back({&runnable[i]});
      results.push_back(&found[i].rule.worth);
    }
    if (all_new.size() > 1) {
      trials.push_back(all_new);
      results.push_back(&result_.together);
    }
    const std::vector<Stall> puzzles = spread(held_out_, options_.worth.value_or(kUsualWorth));
    if (trials.empty() || puzzles.empty()) return;
    const std::vector<Worth> worths = worth_of(trials, puzzles, options_);
    for (std::size_t i = 0; i < worths.size(); ++i) *results[i] = worths[i];
  }

  const MineOptions& options_;
  language::Board board_;
  std::vector<Stall> mined_;
  std::vector<Stall> held_out_;
  Mine mine_;
  NoveltyJudge judge_;
  std::map<std::string, int> numbers_;  // the last one given, by the stem of the name
  Mined result_;
};

}  // namespace

Solver Mine::solver() const {
  SolveOptions solve{options.known, false};
  solve.rules.search = false;
  return Solver(solve);
}

bool Mine::is_sound(const std::string& text) const {
  options.deadline.throw_if_passed();
  const std::vector<language::TextRule> rules = language::parse_rules(text, "a draft");
  return std::ranges::all_of(rules.front().forms, [&](const language::Form& form) {
    const Deadline limit = options.deadline.at_most(options.timeout.value_or(kProofSeconds));
    return prove(form, board, {.deadline = limit, .known_to_match = true}).verdict == Soundness::kSound;
  });
}

Mined mine(const std::vector<Position>& puzzles, const MineOptions& options) {
  if (puzzles.empty()) return {};
  for (const Position& puzzle : puzzles) require_plain(puzzle.geometry(), "mining");
  return Miner(puzzles.front().shared_geometry(), options).run(puzzles);
}

}  // namespace kempe
