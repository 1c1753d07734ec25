#pragma once

namespace kempe::experiment {

// What the log holds, earlier runs included.
struct Progress {
  struct Count {
    long done = 0;
    long total = 0;
  };

  Count jobs;
  Count puzzles;
};

}  // namespace kempe::experiment
