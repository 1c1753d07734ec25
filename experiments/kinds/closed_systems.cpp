#include "kempe/experiments/kinds/closed_systems.hpp"

#include <algorithm>
#include <utility>

#include "kempe/experiments/kinds/measuring.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/research/analysis/catalogue.hpp"

namespace kempe::experiment {
namespace {

constexpr int kFewestCells = 4;
constexpr long kMostCells = kMaxCells;

// A named rule, such as a rectangle, has its size in its definition.
bool finds_any_size(std::string_view rule) {
  return rule == "closed-system" || rule == "closed-chain" || rule == "closed-system-k" || rule == "two-digit-unique";
}

}  // namespace

ArmSolver::ArmSolver(const Arm& arm, bool check)
    : rules_(arm.rules),
      most_cells_(arm.settings.whole_or("max_closed_cells", kMostCells, kFewestCells, kMostCells)),
      most_digits_(arm.settings.whole_or("max_closed_digits", kMaxSize, 2, kMaxSize)) {
  SolveOptions others = options_of(arm, check);
  if (most_cells_ < kMostCells || most_digits_ < kMaxSize) {
    SolveOptions closed = others;
    std::erase_if(closed.rules.rules, [](const Rule* rule) { return !finds_any_size(rule->name); });
    std::erase_if(others.rules.rules, [](const Rule* rule) { return finds_any_size(rule->name); });
    if (closed.rules.rules.empty()) {
      throw arm.settings.fault(
          "a limit on closed systems needs closed-system, closed-chain, closed-system-k or two-digit-unique");
    }
    lister_ = std::make_unique<Solver>(std::move(closed));
  }
  solver_ = std::make_unique<Solver>(std::move(others));
}

bool ArmSolver::allows(const Step& step) const {
  const auto fits = [&](const Candidates& entry) {
    return std::ssize(entry) <= most_cells_ && digits_of(entry).size() <= most_digits_;
  };
  // A chain or a net has its closed entries from the lemmas of other rules, but not of those that are listed apart.
  const bool may_cite_closed = std::ranges::any_of(rules_.rules, [&](const Rule* rule) {
    const bool offers = rule->offer && !(lister_ && finds_any_size(rule->name));
    return rule->assumes_unique && (offers || rule->name == step.rule);
  });
  return has_rule(rules_, step.rule) && (step.closed.empty() || may_cite_closed) &&
         (!finds_any_size(step.rule) || std::ranges::all_of(step.closed, fits));
}

Outcome ArmSolver::solve(const Position& position, const Deadline& deadline) {
  Outcome outcome = solver_->solve(position, deadline);
  while (lister_ && outcome.status == Status::kStuck && !is_refuted(outcome)) {
    Outcome open = lister_->list_steps(outcome.end, deadline);
    outcome.cut_short.merge(open.cut_short);
    if (open.status == Status::kTimeout) outcome.status = open.status;
    const auto next = std::ranges::find_if(open.steps, [&](const CheckedStep& step) { return allows(step.step); });
    if (open.status != Status::kOpen || next == open.steps.end()) break;
    outcome.steps.push_back(std::move(*next));
    if (is_refuted(outcome)) break;
    outcome.end.apply(outcome.steps.back().step);
    Outcome rest = solver_->solve(outcome.end, deadline);
    std::ranges::move(rest.steps, std::back_inserter(outcome.steps));
    outcome.cut_short.merge(rest.cut_short);
    outcome.end = std::move(rest.end);
    outcome.status = rest.status;
  }
  return outcome;
}

const Candidates& largest_entry(const Step& step) {
  return *std::ranges::max_element(step.closed, {}, &Candidates::size);
}

DigitSet digits_of(const Candidates& entry) {
  DigitSet digits;
  for (const Candidate candidate : entry) digits.insert(candidate.digit);
  return digits;
}

Rows ShapeNames::catalogue() const {
  Rows rows;
  const Catalogue catalogue(geometry_);
  for (const SystemKind kind : requested_kinds(*geometry_, {.digits = 2, .max_cells = most_cells_})) {
    for (const CatalogueEntry& entry : catalogue.entries(kind)) {
      Filling cells(geometry_->cell_count(), kBlank);
      for (const Change& change : entry.swap) cells[change.cell] = change.from;
      rows.push_back(
          {"shapes", {entry.name, kind.cells, geometry_->name(), cells_line(cells), cells_line(entry.witness)}});
    }
  }
  return rows;
}

std::optional<std::string> ShapeNames::name_of(const Geometry& geometry, const Candidates& entry) {
  const DigitSet digits = digits_of(entry);
  const auto cells = static_cast<int>(entry.size());
  if (digits.size() != 2 || cells > most_cells_ || !geometry.has_same_rules(*geometry_)) return std::nullopt;
  auto known = by_cells_.find(cells);
  if (known == by_cells_.end()) {
    known = by_cells_.emplace(cells, Shapes{ShapeSet(*geometry_)}).first;
    for (const CatalogueEntry& listed : Catalogue(geometry_).entries({cells, 2})) {
      known->second.set.insert(figure_of(listed.swap));
      known->second.names.push_back(listed.name);
    }
  }
  Swap swap;
  for (const auto [cell, digit] : entry) swap.push_back({cell, digit, digits.without(digit).front()});
  const std::optional<std::size_t> number = known->second.set.find(figure_of(swap));
  return number ? known->second.names[*number] : "";
}

}  // namespace kempe::experiment
