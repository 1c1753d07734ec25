#include "kempe/service/check.hpp"

#include <set>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "kempe/core/text.hpp"
#include "kempe/formats/puzzle_reader.hpp"
#include "kempe/formats/text/verbatim_json.hpp"
#include "kempe/service/pool.hpp"
#include "kempe/service/step_record.hpp"
#include "kempe/solver/audit.hpp"

namespace kempe::service {
namespace {

// Programs say in several ways that they have no value for a field.
const Json* said_in(const Json& record, const char* field) {
  const auto found = record.find(field);
  if (found == record.end() || found->empty() || *found == false) return nullptr;
  return found->is_string() && found->get_ref<const std::string&>().empty() ? nullptr : &*found;
}

// The grid may be written in any way that a puzzle may.
std::optional<std::string> written_solution_fault(const Position& puzzle, const Json& written, Filling& filling) {
  try {
    const std::string text = written.is_string() ? written.get<std::string>() : verbatim_line(written);
    filling = read_position(text, GeometrySpec(puzzle.geometry().name())).filling();
  } catch (const InputError& error) {
    return fmt::format("it is no grid of this puzzle: {}", error.what());
  }
  return solution_fault(puzzle, filling);
}

std::optional<std::string> examples_fault(const Position& puzzle, const Json& examples) {
  if (!examples.is_array()) return "it is not a list";
  std::set<Filling> seen;
  for (const Json& example : examples) {
    Filling filling;
    const std::size_t number = seen.size() + 1;
    if (const auto fault = written_solution_fault(puzzle, example, filling)) {
      return fmt::format("example {} is no solution: {}", number, *fault);
    }
    if (!seen.insert(filling).second) return fmt::format("example {} repeats an earlier one", number);
  }
  return std::nullopt;
}

std::optional<Status> status_named(const Json& name) {
  for (const Status status :
       {Status::kSolved, Status::kOpen, Status::kStuck, Status::kMultiple, Status::kNone, Status::kTimeout}) {
    if (name.is_string() && lower_case(name.get<std::string>()) == status_name(status)) return status;
  }
  return std::nullopt;
}

void judge_fields(const Json& record, const Replay& replayed, const Deadline& deadline, CheckResult& result) {
  const auto note = [&](const char* field, const std::optional<std::string>& fault) {
    if (fault) result.faults.push_back({field, Verdict::kRefuted, *fault});
  };
  const Json* solution = said_in(record, "solution");
  if (Filling filling; solution != nullptr) note("solution", written_solution_fault(result.puzzle, *solution, filling));
  const Json* name = said_in(record, "status");
  if (name == nullptr) return;
  const std::optional<Status> status = status_named(*name);
  if (!status) {
    result.warnings.push_back(
        fmt::format("the status {} is none of kempe's, and was not judged", excerpt(trim(verbatim_line(*name)))));
    return;
  }
  if (const Json* examples = said_in(record, "examples"); examples != nullptr && status == Status::kMultiple) {
    note("examples", examples_fault(result.puzzle, *examples));
  }
  try {
    note("status", status_fault(*status, replayed, solution != nullptr, deadline));
  } catch (const TimedOut& timeout) {
    result.faults.push_back({"status", Verdict::kUnknown, timeout.what()});
  }
}

// Only what there is to say, so that a record that is right comes back as it was.
void write_findings(Json& record, const CheckResult& result) {
  for (const char* field : {"check_faults", "check_warnings", "check_contradictory"}) record.erase(field);
  for (const FieldFault& fault : result.faults) {
    record["check_faults"].push_back(
        {{"field", fault.field}, {"check", verdict_name(fault.verdict)}, {"reason", fault.reason}});
  }
  if (!result.warnings.empty()) record["check_warnings"] = result.warnings;
  const bool says_so = result.steps.empty() && status_named(record.value("status", Json())) == Status::kNone;
  if (const auto& found = result.contradictory; found && !says_so) {
    record["check_contradictory"] = {{"after", found->after}, {"reason", found->reason}};
  }
}

}  // namespace

struct Checking::State {
  GeometrySpec spec;
  Pool<Checker> checkers{[] { return std::make_unique<Checker>(); }};
};

Checking::Checking(const CheckRequest& request) : state_(std::make_shared<State>()) {
  state_->spec = geometry_spec(request.geometry);
}

CheckResult Checking::check(const JsonEntry& entry, const Deadline& deadline) const {
  const auto record = std::make_shared<Json>(parse_verbatim(entry));
  CheckResult result{.puzzle = position_in(*record, state_->spec), .record = record};
  const Geometry& geometry = result.puzzle.geometry();
  std::vector<CheckedStep> steps = steps_in(*record, geometry);
  Replay replayed = state_->checkers.with([&](Checker& checker) {
    return replay(checker, result.puzzle, std::move(steps), applies_steps(*record), deadline);
  });
  result.warnings = unknown_key_warnings(*record);
  judge_fields(*record, replayed, deadline, result);
  result.steps = std::move(replayed.steps);
  result.contradictory = std::move(replayed.contradictory);

  Json& listed = (*record)["steps"];
  for (std::size_t i = 0; i < result.steps.size(); ++i) write_check(listed[i], geometry, result.steps[i].check);
  write_findings(*record, result);
  return result;
}

Check Checking::check(const Position& position, const Step& step, const Deadline& deadline) const {
  return state_->checkers.with([&](Checker& checker) { return checker.check(position, step, deadline); });
}

void Checking::warm_up() const {
  check(Position(GeometrySpec().build(kMinSize), Filling(kMinSize * kMinSize, kBlank)), Step());
}

std::string to_json(const CheckResult& result) { return verbatim_line(*result.record); }

}  // namespace kempe::service
