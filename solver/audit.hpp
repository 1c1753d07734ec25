#pragma once

// Judging what another program says of a solve, besides its steps.

#include <optional>
#include <string>

#include "kempe/solver/outcome.hpp"
#include "kempe/solver/replay.hpp"

namespace kempe {

// Why the filling is no solution of the position, or nothing if it is one.
std::optional<std::string> solution_fault(const Position& position, const Filling& filling);

// Why a solve with these steps cannot have this status, or nothing. A record that gives a solution and no step says
// nothing of a path, so its `solved` needs none. Throws TimedOut.
std::optional<std::string> status_fault(Status status, const Replay& replay, bool gives_solution,
                                        const Deadline& deadline = {});

}  // namespace kempe
