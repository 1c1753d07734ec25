#include "kempe/solver/path.hpp"

#include <algorithm>
#include <utility>

#include "kempe/solver/own_rules.hpp"

namespace kempe {
namespace {

// Beyond houses, a swap is safe only among the candidates that were around it when it was found.
bool has_no_more_around(const Candidates& entry, const Position& now, const Position& origin) {
  const Geometry& geometry = now.geometry();
  WideCells own;
  WideCells around;
  for (const Candidate each : entry) {
    own.insert(each.cell);
    if (geometry.has_extra_conflicts()) around |= geometry.masks<WideCells>().peers[each.cell];
  }
  for (const ConstraintDefinition& definition : geometry.definitions()) {
    if (const WideCells cells = WideCells::from(cited_cells(definition)); (cells & own).any()) around |= cells;
  }
  return std::ranges::all_of(around.list(),
                             [&](Cell cell) { return now.candidates(cell).within(origin.candidates(cell)); });
}

// Then the step has the same truths and closed entries here, and so the same proof.
bool still_applies(const PathMove& move, const Position& now) {
  const Position& origin = *move.origin;
  const Deduction& deduction = move.found->deduction;
  const auto is_same_candidate = [&](Candidate each) {
    return now.has(each) == origin.has(each) && now.is_filled(each.cell) == origin.is_filled(each.cell);
  };
  const auto are_same = [&](const Candidates& list) { return std::ranges::all_of(list, is_same_candidate); };
  const auto is_same_truth = [&](Truth truth) {
    const Candidates members = origin.candidates_of(truth);
    return now.candidates_of(truth) == members && are_same(members);
  };
  const auto is_still_closed = [&](const Candidates& entry) {
    return are_same(entry) && (now.geometry().is_plain() || has_no_more_around(entry, now, origin));
  };
  return are_same(deduction.place) && are_same(deduction.remove) &&
         std::ranges::all_of(deduction.closed, is_still_closed) && std::ranges::all_of(deduction.truths, is_same_truth);
}

PathMove move_in(const Session& session, CostedDeduction found) {
  return {std::make_shared<const CostedDeduction>(std::move(found)),
          std::make_shared<const Position>(session.position())};
}

// Makes those of the moves that still apply, with the eager steps between them. Returns whether that finishes.
bool replay_moves(Session session, const Path& moves, const std::vector<const Rule*>& eager,
                  const std::function<void(const PathMove&)>& take_move,
                  const std::function<void(const Session&, const CostedDeduction&)>& take_eager) {
  const auto take = [&](const CostedDeduction& found) { take_eager(session, found); };
  settle(session, eager, take);
  for (const PathMove& move : moves) {
    if (!still_applies(move, session.position())) continue;
    take_move(move);
    session.apply(move.found->deduction);
    settle(session, eager, take);
  }
  return session.position().is_complete();
}

}  // namespace

Step step_of(const PathMove& move) {
  return step_of(*move.origin, *move.found->rule, Deduction(move.found->deduction));
}

Tariff::Tariff(const RuleSet& rules, const PathGoal& goal) : rules_(rules), dearest_only_(goal.dearest_only) {
  for (std::size_t i = 0; i < rules.rules.size(); ++i) prices_.emplace(rules.rules[i], goal.prices.at(i));
}

PathCost Tariff::cost(const CostedDeduction& found) const {
  const int count = is_hard(*found.rule) ? 1 : 0;
  return {price(*found.rule).of(found.size), count * found.size, count};
}

PathCost Tariff::cost(const Path& path) const {
  PathCost sum;
  for (const PathMove& move : path) sum = join(sum, cost(*move.found));
  return sum;
}

PathCost Tariff::join(const PathCost& one, const PathCost& other) const {
  return {dearest_only_ ? std::max(one.price, other.price) : one.price + other.price, one.truths + other.truths,
          one.steps + other.steps};
}

std::vector<const Rule*> Tariff::rules_up_to(Level highest) const {
  std::vector<const Rule*> rules = rules_.rules;
  std::erase_if(rules, [&](const Rule* rule) { return rule->level > highest; });
  std::ranges::stable_sort(rules, {}, [&](const Rule* rule) { return price(*rule).of(1); });
  return rules;
}

void settle(Session& session, const std::vector<const Rule*>& rules,
            const std::function<void(const CostedDeduction&)>& take) {
  session.deadline().throw_if_passed();
  for (auto rule = rules.begin(); rule != rules.end() && !session.position().is_complete();) {
    const std::optional<CostedDeduction> found = session.best(**rule++);
    if (!found) continue;
    if (take) take(*found);
    session.apply(found->deduction);
    rule = rules.begin();
  }
}

std::optional<CostedDeduction> plain_deduction(Session& session, const Tariff& tariff) {
  session.deadline().throw_if_passed();
  for (const Rule* rule : session.rules().rules) {
    std::optional<CostedDeduction> found = session.best(*rule);
    if (!found) continue;
    if (tariff.allows(*found)) return found;
    std::vector<CostedDeduction> all =
        session.sample(*rule, {.max_length = std::min(found->size, tariff.price(*rule).most_truths)}).found;
    const auto smallest = std::ranges::min_element(all, {}, &CostedDeduction::size);
    if (smallest != all.end() && tariff.allows(*smallest)) return std::move(*smallest);
  }
  return std::nullopt;
}

Path plain_path(Session& session, const Tariff& tariff) {
  Path path;
  while (!session.position().is_complete()) {
    std::optional<CostedDeduction> found = plain_deduction(session, tariff);
    if (!found) break;
    path.push_back(move_in(session, std::move(*found)));
    session.apply(path.back().found->deduction);
  }
  return path;
}

// From the end, since a move is often needed only by a later one that is itself spare.
Path trimmed(const Session& session, Path path, const std::vector<const Rule*>& eager, const Tariff& tariff) {
  std::erase_if(path, [&](const PathMove& move) { return std::ranges::count(eager, move.found->rule) > 0; });
  Path kept;
  std::optional<PathCost> least;
  const auto attempt = [&](const Path& moves) {
    Path made;
    PathCost cost;
    const auto pay = [&](const Session& /*at*/, const CostedDeduction& found) {
      cost = tariff.join(cost, tariff.cost(found));
    };
    const auto take = [&](const PathMove& move) { pay(session, *made.emplace_back(move).found); };
    if (!replay_moves(session, moves, eager, take, pay) || (least && *least < cost)) return;
    kept = std::move(made);
    least = cost;
  };
  attempt(path);
  if (!least) return {};
  for (std::size_t spare = kept.size(); spare > 0; spare = std::min(spare - 1, kept.size())) {
    Path fewer = kept;
    fewer.erase(fewer.begin() + static_cast<long>(spare) - 1);
    attempt(fewer);
  }
  return with_eager_steps(session, kept, eager);
}

Path with_eager_steps(const Session& session, const Path& moves, const std::vector<const Rule*>& eager) {
  Path whole;
  replay_moves(
      session, moves, eager, [&](const PathMove& move) { whole.push_back(move); },
      [&](const Session& at, const CostedDeduction& found) { whole.push_back(move_in(at, found)); });
  return whole;
}

}  // namespace kempe
