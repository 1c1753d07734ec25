#pragma once

#include <vector>

#include "kempe/encodings/check/checker.hpp"

namespace kempe {

// Gives steps from elsewhere their verdicts. If they are `applied`, each is judged in the position that the ones before
// it claim, whatever their own verdicts. Otherwise all are judged in the first. The deadline leaves the rest unknown.
std::vector<CheckedStep> replay(Checker& checker, Position position, std::vector<CheckedStep> steps, bool applied,
                                const Deadline& deadline = {});

}  // namespace kempe
