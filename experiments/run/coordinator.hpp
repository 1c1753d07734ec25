#pragma once

#include <atomic>
#include <chrono>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "kempe/experiments/run/experiment.hpp"
#include "kempe/experiments/run/outputs.hpp"
#include "kempe/experiments/run/progress.hpp"

namespace kempe::experiment {

struct RunOptions {
  std::filesystem::path folder;
  int threads = 0;                             // all cores
  std::function<void(const Progress&)> watch;  // called at the start and after each chunk, one call at a time
};

// Hands out the tasks that the log lacks, and logs what comes back. One thread may call `next` while another calls
// `record`. Everything here throws std::runtime_error.
class Coordinator {
 public:
  // `mpi` names the library, if the workers are processes.
  Coordinator(const Experiment& experiment, const RunOptions& options, int workers, const std::string& mpi = "");

  // Jobs go first, since one can take as long as all the puzzles.
  std::optional<Chunk> next();
  void record(Rows rows);
  // Time that a caller has spent on moving a chunk or its rows, and not on waiting.
  void charge(double seconds) { busy_seconds_ += seconds; }

  // Once every chunk is recorded: seals the log, and writes the outputs.
  Results finish();

 private:
  using Clock = std::chrono::steady_clock;
  using Range = std::pair<long, long>;

  Database& log() { return log_.database(); }
  std::vector<Source> sources() const;
  Rows opening() const;
  std::vector<Range> done(const char* stage);
  std::size_t chunk_size() const;
  Row run_row() const;

  const Experiment& experiment_;
  RunOptions options_;
  int workers_;
  Clock::time_point start_ = Clock::now();
  std::optional<std::filesystem::file_time_type> corpus_stamp_;
  Corpus::Census census_;
  LogWriter log_;
  Values machine_;
  long run_ = 0;

  std::vector<Range> done_jobs_;
  std::vector<Range> done_entries_;
  long last_job_ = 0;
  Corpus::Reader reader_;
  long entries_left_ = 0;  // to hand out

  Progress progress_;
  double recent_seconds_ = 0;
  double recent_entries_ = 0;
  std::atomic<double> chunk_limit_ = 1;
  std::atomic<double> busy_seconds_ = 0;
};

}  // namespace kempe::experiment
