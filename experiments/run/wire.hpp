#pragma once

// Rows and chunks in cereal's binary format, between copies of one program on machines of one byte order.

#include <string>

#include "kempe/experiments/run/experiment.hpp"

namespace kempe::experiment {

std::string encoded(const Rows& rows);
// Throws std::runtime_error if the bytes end early.
Rows decoded(const std::string& bytes);

Rows rows_of(const Chunk& chunk);
Chunk chunk_of(const Rows& rows);

}  // namespace kempe::experiment
