#include "kempe/solver/audit.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "kempe/core/words.hpp"
#include "kempe/search/obstacle.hpp"
#include "kempe/solver/engine.hpp"

namespace kempe {

std::optional<std::string> solution_fault(const Position& position, const Filling& filling) {
  const Geometry& geometry = position.geometry();
  if (std::ssize(filling) != geometry.cell_count()) {
    return fmt::format("it has {} cells, and the puzzle has {}", filling.size(), geometry.cell_count());
  }
  for (Cell cell = 0; cell < geometry.cell_count(); ++cell) {
    if (filling[cell] == kBlank) return fmt::format("it leaves {} blank", cell_name(geometry, cell));
    if (position.is_filled(cell) && filling[cell] != position.filling()[cell]) {
      return fmt::format("it has {} in {}, where the puzzle has {}", filling[cell] + 1, cell_name(geometry, cell),
                         position.filling()[cell] + 1);
    }
  }
  if (std::optional<std::string> clash = find_clash(Position(position.shared_geometry(), filling))) return clash;
  for (Cell cell = 0; cell < geometry.cell_count(); ++cell) {
    if (position.has({cell, filling[cell]})) continue;
    return fmt::format("it has {}, which is no candidate", candidate_name(geometry, {cell, filling[cell]}));
  }
  return std::nullopt;
}

std::optional<std::string> status_fault(Status status, const Replay& replay, bool gives_solution,
                                        const Deadline& deadline) {
  if (status == Status::kTimeout) return std::nullopt;
  const long solutions = count_solutions(replay.equivalent, 2, Engine::kAutomatic, deadline).count;
  const long claimed = status == Status::kMultiple ? 2 : static_cast<long>(status != Status::kNone);
  if (solutions != claimed) {
    constexpr std::array kCounts = {"no solution", "one solution", "several solutions"};
    return fmt::format("the puzzle has {}", kCounts.at(solutions));
  }
  const long open = std::ranges::count(replay.end.filling(), kBlank);
  if (status == Status::kSolved && open > 0 && !(gives_solution && replay.steps.empty())) {
    return fmt::format("the steps leave {} open", count_of(open, "cell"));
  }
  if (status == Status::kSolved && open == 0 && solution_fault(replay.equivalent, replay.end.filling())) {
    return "the grid that the steps fill is no solution";
  }
  if ((status == Status::kStuck || status == Status::kOpen) && replay.equivalent.is_complete()) {
    return "no cell is left open";
  }
  return std::nullopt;
}

}  // namespace kempe
