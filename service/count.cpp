// A list of plain lines goes from text to the vector search and back with no Position between. Its JSON is written by
// hand, since a tree would cost more than the count.

#include "kempe/service/count.hpp"

#include <algorithm>
#include <cassert>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "kempe/core/text.hpp"
#include "kempe/formats/exact/geometries.hpp"
#include "kempe/formats/pasted/plain_line.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/search/nine.hpp"
#include "kempe/service/json_parts.hpp"
#include "kempe/solver/engine.hpp"
#include "kempe/solver/nine_lines.hpp"

namespace kempe::service {
namespace {

Engine engine_named(std::string_view name) {
  if (name == "auto") return Engine::kAutomatic;
  if (name == "native") return Engine::kNative;
  if (name == "z3") return Engine::kZ3;
  throw InputError(fmt::format("unknown engine '{}'; there are auto, native and z3", excerpt(name)));
}

GeometryPtr unless_default(const GeometryPtr& geometry) { return is_default(*geometry) ? nullptr : geometry; }

// At least 2, to tell whether a solution is the only one.
long list_limit(const CountRequest& request) { return std::max(request.limit, 2L); }

}  // namespace

Counting::Counting(CountRequest request) : request_(std::move(request)) {
  engine_named(request_.engine);
  if (request_.limit < 1) throw InputError("the limit must be above 0");
}

CountResult Counting::count(const Position& position, const Deadline& deadline) const {
  CountResult result{position_line(position), unless_default(position.shared_geometry())};
  try {
    const SolutionCount found = count_solutions(position, request_.limit, engine_named(request_.engine), deadline);
    result.solutions = found.count;
    result.at_limit = found.count == request_.limit;
    if (found.count > 0) result.first = cells_line(found.examples.front());
    if (found.count > 1 && request_.examples) result.second = cells_line(found.examples.back());
  } catch (const TimedOut&) {
    result.solutions.reset();
  }
  return result;
}

// With a high limit one puzzle may take long, and must not hold up the answers of hundreds. And a list has no clock, so
// it must be sure to finish or give up each puzzle within any time limit.
bool Counting::takes_lists(const Geometry& geometry, std::optional<double> seconds) const {
  constexpr long kHighestLimit = 100;
  constexpr double kSecondsForEachSolution = 0.05;  // far more than kMostNineDeadEnds dead ends take
  return engine_named(request_.engine) != Engine::kZ3 && request_.limit <= kHighestLimit &&
         (!seconds || *seconds >= kSecondsForEachSolution * static_cast<double>(list_limit(request_))) &&
         is_classic_nine(geometry);
}

void Counting::count_list(const GeometryPtr& geometry, std::string_view lines,
                          const std::function<Deadline()>& next_deadline,
                          const std::function<void(const CountResult&)>& take) const {
  assert(takes_lists(*geometry, std::nullopt) && lines.size() % kNineCells == 0);
  const auto cells = [&](std::size_t i) { return lines.substr(i * kNineCells, kNineCells); };
  std::vector<NineDigits> puzzles(lines.size() / kNineCells);
  for (std::size_t i = 0; i < puzzles.size(); ++i) puzzles[i] = nine_digits(cells(i));
  const std::vector<NineCount> counts = try_count_nines(puzzles, list_limit(request_), kMostNineDeadEnds);

  CountResult result{.geometry = unless_default(geometry)};
  for (std::size_t i = 0; i < puzzles.size(); ++i) {
    const std::optional<long> found = counts[i].count;
    // Which of several solutions a list finds depends on its other puzzles, so one that is shown is found alone.
    if (!found || (found > 1 && (request_.examples || request_.limit == 1))) {
      take(count({geometry, read_plain_cells(cells(i))}, next_deadline()));
      continue;
    }
    result.solutions = found;
    result.at_limit = found == request_.limit;
    write_nine(result.puzzle, puzzles[i]);
    found == 1 ? write_nine(result.first, counts[i].solution) : result.first.clear();
    take(result);
  }
}

void append_json(std::string& text, const CountResult& result) {
  text.append(R"({"puzzle":")").append(result.puzzle) += '"';
  if (result.geometry) {
    Json json;
    write_geometry(json, *result.geometry);
    const std::string members = json_line(json);
    text.append(",").append(members, 1, members.rfind('}') - 1);
  }
  if (!result.solutions) {
    text.append(R"(,"solutions":null,"solution":null,"status":"timeout"})") += '\n';
    return;
  }
  const fmt::format_int count(*result.solutions);
  text.append(R"(,"solutions":)").append(count.data(), count.size());
  result.solutions == 1 ? text.append(R"(,"solution":")").append(result.first) += '"' : text += R"(,"solution":null)";
  if (!result.second.empty()) text += fmt::format(R"(,"examples":["{}","{}"])", result.first, result.second);
  text += result.at_limit ? ",\"at_limit\":true}\n" : "}\n";
}

std::string to_json(const CountResult& result) {
  std::string text;
  append_json(text, result);
  return text;
}

}  // namespace kempe::service
