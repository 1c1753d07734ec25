#include "kempe/service/check.hpp"

#include <utility>

#include <nlohmann/json.hpp>

#include "kempe/service/pool.hpp"
#include "kempe/service/step_record.hpp"
#include "kempe/solver/replay.hpp"

namespace kempe::service {

struct Checking::State {
  GeometrySpec spec;
  Pool<Checker> checkers{[] { return std::make_unique<Checker>(); }};
};

Checking::Checking(const CheckRequest& request) : state_(std::make_shared<State>()) {
  state_->spec = geometry_spec(request.geometry);
}

CheckResult Checking::check(const JsonEntry& entry, const Deadline& deadline) const {
  const auto record = std::make_shared<Json>(parse_entry(entry));
  Position puzzle = position_in(*record, state_->spec);
  std::vector<CheckedStep> steps = steps_in(*record, puzzle.geometry());
  steps = state_->checkers.with(
      [&](Checker& checker) { return replay(checker, puzzle, std::move(steps), applies_steps(*record), deadline); });
  Json& listed = (*record)["steps"];
  for (std::size_t i = 0; i < steps.size(); ++i) write_check(listed[i], puzzle.geometry(), steps[i].check);
  return {std::move(puzzle), std::move(steps), record};
}

Check Checking::check(const Position& position, const Step& step, const Deadline& deadline) const {
  return state_->checkers.with([&](Checker& checker) { return checker.check(position, step, deadline); });
}

void Checking::warm_up() const {
  check(Position(GeometrySpec().build(kMinSize), Filling(kMinSize * kMinSize, kBlank)), Step());
}

std::string to_json(const CheckResult& result) { return json_line(*result.record); }

}  // namespace kempe::service
