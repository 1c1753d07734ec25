#pragma once

#include <string>

#include "kempe/experiments/report/value.hpp"

namespace kempe::experiment {

// The columns of the table `runs` from `started` to `cores`. None names a user, a host or a path.
Values machine_facts(const std::string& mpi);
// Of this process.
double peak_megabytes();

// The commit of this program, with "-modified" if a source differed from it, or empty. The build writes this function.
const char* built_commit();

}  // namespace kempe::experiment
