#include "kempe/solver/session.hpp"

#include <algorithm>
#include <cassert>
#include <mutex>
#include <utility>

#include "kempe/rules/run_rule.hpp"
#include "kempe/solver/engine.hpp"
#include "kempe/solver/own_rules.hpp"

namespace kempe {
namespace {

template <class AnyGrid, class Use>
decltype(auto) on_grid(AnyGrid& grid, const Use& use) {
  auto* narrow = std::get_if<Grid<NarrowCells>>(&grid);
  return narrow != nullptr ? use(*narrow) : use(std::get<Grid<WideCells>>(grid));
}

}  // namespace

// What no step changes.
struct Session::Puzzle {
  const RuleSet* rules = nullptr;
  std::function<void(const Rule&, const Position&)> watch;
  StepSink::Options for_best;
  SolutionCount solutions;
  bool is_unique = false;

  // A plain solve never asks for these, and would spend some of its time on copying the names of the rules.
  const StepSink::Options& for_all() const {
    std::call_once(has_for_all, [&] {
      for_listing = for_best;
      for_listing.want = StepSink::Want::kAll;
    });
    return for_listing;
  }
  mutable std::once_flag has_for_all;
  mutable StepSink::Options for_listing;
};

Session::Session(const Position& position, const RuleSet& rules, SessionOptions options) {
  const Deadline& deadline = options.deadline;
  const Position start = split_puzzle(position, deadline);
  const auto own = std::make_shared<Puzzle>();
  Puzzle& puzzle = *own;
  puzzle.rules = &rules;
  puzzle.watch = std::move(options.watch);
  puzzle.solutions = count_solutions(start, 2, Engine::kAutomatic, deadline);
  // A pencil-mark puzzle can come with progress that has left it one of several solutions.
  puzzle.is_unique =
      puzzle.solutions.count == 1 && (!start.has_marks() || start.start() == start ||
                                      count_solutions(start.start(), 2, Engine::kAutomatic, deadline).count == 1);
  puzzle.for_best = {.want = StepSink::Want::kBest, .unbounded = options.unbounded, .deadline = deadline};
  use_rules(puzzle.for_best, rules.rules, puzzle.is_unique);
  puzzle.for_best.has_one_solution = puzzle.solutions.count == 1;
  puzzle.for_best.max_length = rules.max_length;
  puzzle_ = own;
  move_to(start);
}

Session::Session(const Session& other) : puzzle_(other.puzzle_), saved_(other.saved_), cut_short_(other.cut_short_) {
  move_to(other.position());
}

Session& Session::operator=(const Session& other) {
  if (this == &other) return *this;
  puzzle_ = other.puzzle_;
  saved_ = other.saved_;
  cut_short_ = other.cut_short_;
  move_to(other.position());
  return *this;
}

void Session::move_to(const Position& position) {
  if (position.geometry().is_narrow()) {
    grid_.emplace<Grid<NarrowCells>>(position);
  } else {
    grid_.emplace<Grid<WideCells>>(position);
  }
}

const Position& Session::position() const {
  return on_grid(grid_, [](const auto& grid) -> const Position& { return grid.position(); });
}

const SolutionCount& Session::solutions() const { return puzzle_->solutions; }

const RuleSet& Session::rules() const { return *puzzle_->rules; }
const Deadline& Session::deadline() const { return puzzle_->for_best.deadline; }

Sample Session::run(const Rule& rule, const StepSink::Options& options, long share) {
  const Position& now = position();
  if ((rule.assumes_unique && !puzzle_->is_unique) || !suits(rule, now.geometry())) return {};
  if (puzzle_->watch) puzzle_->watch(rule, now);
  StepSink sink(now, rule.name, options, effort_on(now.geometry(), options, (rule.effort + share - 1) / share));
  Sample sample;
  if (options.has_one_solution || !rule.exhaustive || sink.may_exceed_bound()) {
    for (Deduction& found : on_grid(grid_, [&](const auto& grid) { return run_rule(rule, grid, sink); })) {
      sample.found.push_back({&rule, found.size(now), std::move(found)});
    }
  }
  sample.was_cut_short = sink.was_cut_short();
  if (sample.was_cut_short && share == 1) cut_short_.insert(rule.name);
  return sample;
}

std::vector<CostedDeduction> Session::deductions(const Rule& rule) { return run(rule, puzzle_->for_all()).found; }

Sample Session::sample(const Rule& rule, const Sampling& sampling) {
  StepSink::Options options = puzzle_->for_all();
  options.unbounded &= sampling.share == 1;
  options.target = sampling.target;
  if (!options.max_length || (sampling.max_length && sampling.max_length < options.max_length)) {
    options.max_length = sampling.max_length;
  }
  if (sampling.may_leave_to) {
    options.rules_in_use.clear();
    for (const Rule* other : rules().rules) {
      if (sampling.may_leave_to(*other)) options.rules_in_use.push_back(other->name);
    }
  }
  return run(rule, options, sampling.share);
}

std::optional<CostedDeduction> Session::best(const Rule& rule) {
  std::vector<CostedDeduction> found = run(rule, puzzle_->for_best).found;
  return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
}

std::optional<CostedDeduction> Session::best(Level highest) {
  deadline().throw_if_passed();
  for (const Rule* rule : rules().rules) {
    if (rule->level > highest) continue;
    if (std::optional<CostedDeduction> found = best(*rule)) return found;
  }
  return std::nullopt;
}

Step Session::step_of(CostedDeduction found) const {
  return kempe::step_of(position(), *found.rule, std::move(found.deduction));
}

// The count has already tried every branch, so it tells which one survives.
Step Session::search_step() const {
  assert(solutions().count == 1 && !position().is_complete());
  const Cell cell = on_grid(grid_, [](const auto& grid) {
    return *std::ranges::min_element(grid.open(), {}, [&](Cell each) { return grid.candidates(each).size(); });
  });
  const Digit digit = solutions().examples.front()[cell];
  return {
      .rule = std::string(kSearchRule),
      .text = fmt::format("No rule applies, so search tries {0} in {1}, and only {2} leads to a solution: place "
                          "{2} in {1}.",
                          digit_list(position().candidates(cell)), cell_name(position().geometry(), cell), digit + 1),
      .place = {{cell, digit}}};
}

void Session::apply(const Step& step) {
  on_grid(grid_, [&](auto& grid) { grid.apply(step); });
}

void Session::undo() {
  assert(!saved_.empty());
  move_to(saved_.back());
  saved_.pop_back();
}

}  // namespace kempe
