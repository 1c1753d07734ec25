#pragma once

// The two ways to spread an experiment. Both resume the log in the folder, finish it, and write the outputs beside
// it. Both throw std::runtime_error.

#include <functional>
#include <optional>

#include "kempe/experiments/run/cluster.hpp"
#include "kempe/experiments/run/coordinator.hpp"
#include "kempe/experiments/run/outputs.hpp"

namespace kempe::experiment {

Results run_on_threads(const Script& script, const RunOptions& options);

// Every process calls this. The first reads the script, coordinates, and alone gets a result or an error; the others
// work.
std::optional<Results> run_on_cluster(std::unique_ptr<Cluster> cluster, const std::function<Script()>& read,
                                      const RunOptions& options);

}  // namespace kempe::experiment
