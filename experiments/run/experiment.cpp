#include "kempe/experiments/run/experiment.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "kempe/formats/puzzle_writer.hpp"

namespace kempe::experiment {

Experiment::Experiment(Script script)
    : definition(std::move(script)), kind(kind_of(definition)), plan(definition), study(kind.prepare(plan)) {
  // A worker reads the settings of the arms. Their faults must show before a log is begun.
  const ChunkWorker trial(*this, 1);
}

ChunkWorker::ChunkWorker(const Experiment& experiment, int threads)
    : experiment_(experiment), threads_(threads), maker_(experiment.plan), worker_(experiment.study->worker()) {}

Rows ChunkWorker::work(const Chunk& chunk) {
  const auto start = std::chrono::steady_clock::now();
  Rows rows;
  Values own = {"job", chunk.job, chunk.job, 1};
  if (chunk.job > 0) {
    rows = experiment_.study->run_job(chunk.job - 1, threads_);
  } else {
    for (const Entry& entry : chunk.entries) work(entry, rows);
    own = {"puzzle", chunk.entries.front().number, chunk.entries.back().number, chunk.entries.size()};
  }
  own.emplace_back(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  rows.push_back({"chunks", std::move(own)});
  return rows;
}

void ChunkWorker::work(const Entry& entry, Rows& rows) {
  const auto line = [&] { return entry.line > 0 ? Value(entry.line) : Value(); };
  if (!entry.error.empty()) {
    rows.push_back({"puzzles", {entry.number, "", 0, line(), Value(), entry.error}});
    return;
  }
  const std::vector<Arm>& arms = experiment_.plan.arms();
  std::vector<Puzzle> puzzles(arms.size());
  Task task{entry.number, entry.fields};
  for (std::size_t arm = 0; arm < arms.size(); ++arm) {
    if (maker_.twin_of(arm) == arm) {
      Puzzle made = maker_.make(entry, arm);
      const auto is_same = [&](const Puzzle& other) {
        return other.geometry == made.geometry && other.size == made.size;
      };
      if (std::ranges::none_of(puzzles, is_same)) {
        const Value text = made.position ? Value(position_line(*made.position)) : Value();
        rows.push_back(
            {"puzzles", {entry.number, made.geometry, made.size, line(), text, made.position ? Value() : made.error}});
      }
      puzzles[arm] = std::move(made);
    }
    const Puzzle& puzzle = puzzles[maker_.twin_of(arm)];
    task.positions.push_back(puzzle.position ? &*puzzle.position : nullptr);
    if (!puzzle.position)
      rows.push_back({"outcomes", {entry.number, arms[arm].name, puzzle.timed_out ? "timeout" : "invalid"}});
  }
  worker_->work(task, rows);
}

}  // namespace kempe::experiment
