#pragma once

#include <memory>
#include <vector>

#include "kempe/experiments/kinds/kind.hpp"
#include "kempe/experiments/plan/puzzle_maker.hpp"

namespace kempe::experiment {

// A definition that has been checked and is ready to run.
struct Experiment {
  // Throws InputError.
  explicit Experiment(Script script);
  Experiment(const Experiment&) = delete;
  Experiment& operator=(const Experiment&) = delete;

  Definition definition;
  const Kind& kind;
  Plan plan;
  std::unique_ptr<Study> study;
};

// What a worker gets at a time: a job, or some entries.
struct Chunk {
  long job = 0;  // from 1
  std::vector<Entry> entries;
};

// Turns chunks into rows. One for each thread.
class ChunkWorker {
 public:
  // A job may use so many threads, or all cores for 0.
  ChunkWorker(const Experiment& experiment, int threads);

  // The last row is the chunk's own, for the table `chunks`.
  Rows work(const Chunk& chunk);

 private:
  void work(const Entry& entry, Rows& rows);

  const Experiment& experiment_;
  int threads_;
  PuzzleMaker maker_;
  std::unique_ptr<Worker> worker_;
};

}  // namespace kempe::experiment
