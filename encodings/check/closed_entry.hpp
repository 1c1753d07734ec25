#pragma once

// Private to encodings/. Whether an entry is closed where cells have more ties than their houses.

#include <optional>
#include <span>
#include <string>

#include "kempe/core/position.hpp"
#include "kempe/encodings/check/decider.hpp"

namespace kempe {

struct SwapVerdict {
  std::optional<Candidates> other_filling;
  std::string fault;  // if there is none
};

// Looks for another filling of the entry's cells that can take the entry's place in any solution that has the entry and
// nothing of `unless`. The entry must have no `entry_fault`. Throws TimedOut.
SwapVerdict find_other_filling(const Position& position, const Candidates& entry, std::span<const Candidate> unless,
                               Decider& decider, const Deadline& deadline);

}  // namespace kempe
