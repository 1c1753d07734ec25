#include "kempe/experiments/run/coordinator.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "kempe/core/text.hpp"
#include "kempe/experiments/kinds/measuring.hpp"
#include "kempe/experiments/run/machine.hpp"

namespace kempe::experiment {
namespace {

namespace fs = std::filesystem;

// Long enough to hide the cost of a message and a commit, and short enough to lose little to a kill.
constexpr double kChunkSeconds = 0.2;
constexpr double kLargestChunk = 2048;

std::optional<fs::file_time_type> stamp_of(const fs::path& file) {
  std::error_code error;
  const fs::file_time_type stamp = fs::last_write_time(file, error);
  return error ? std::nullopt : std::optional(stamp);
}

bool holds(const std::vector<std::pair<long, long>>& ranges, long number) {
  const auto range = std::ranges::lower_bound(ranges, number, {}, &std::pair<long, long>::second);
  return range != ranges.end() && range->first <= number;
}

}  // namespace

Coordinator::Coordinator(const Experiment& experiment, const RunOptions& options, int workers, const std::string& mpi)
    : experiment_(experiment),
      options_(options),
      workers_(workers),
      corpus_stamp_(stamp_of(experiment.plan.corpus().file())),
      census_(experiment.plan.corpus().census()),
      log_(options.folder, sources(), experiment.study->schema(), opening()),
      machine_(machine_facts(mpi)),
      run_(log().one("SELECT max(run) FROM runs").whole() + 1),
      done_jobs_(done("job")),
      done_entries_(done("puzzle")),
      reader_(experiment.plan.corpus().reader(census_)) {
  const auto logged = [&](const char* stage) {
    return log().one("SELECT sum(tasks) FROM chunks WHERE stage = ?", {stage}).whole();
  };
  progress_ = {{logged("job"), experiment.study->jobs()}, {logged("puzzle"), census_.puzzles + census_.unreadable}};
  entries_left_ = progress_.puzzles.total - progress_.puzzles.done;
  if (options_.watch) options_.watch(progress_);
}

std::vector<Source> Coordinator::sources() const {
  std::vector<Source> sources = experiment_.plan.sources();
  const fs::path& file = experiment_.plan.corpus().file();
  if (file.empty()) return sources;
  const Source& corpus = sources.emplace_back(Source{"corpus", file.filename().string(), sha256_of_file(file)});
  const Setting* pinned = experiment_.plan.root().find("corpus_sha256");
  if (pinned != nullptr && lower_case(pinned->text()) != corpus.sha256) {
    throw pinned->fault(fmt::format("{} is another corpus; its SHA-256 is {}", file.string(), corpus.sha256));
  }
  return sources;
}

Rows Coordinator::opening() const {
  const Definition& definition = experiment_.definition;
  Rows rows = {{"meta", {"definition", definition.script.text}}, {"meta", {"kind", experiment_.kind.name}},
               {"meta", {"timeout", definition.timeout}},        {"meta", {"readable", census_.readable}},
               {"meta", {"unreadable", census_.unreadable}},     {"meta", {"puzzles", census_.puzzles}},
               {"meta", {"jobs", experiment_.study->jobs()}}};
  long number = 0;
  for (const Arm& arm : experiment_.plan.arms()) {
    std::string names;
    for (const Rule* rule : arm.rules.rules) names += (names.empty() ? "" : ",") + rule->name;
    rows.push_back(
        {"arms",
         {++number, arm.name, experiment_.plan.spec_of(arm).name(), arm.settings.text_or("rules", "").text(), names}});
  }
  return rows;
}

// The chunk of a later run can span those of an earlier one, so ranges are merged.
std::vector<Coordinator::Range> Coordinator::done(const char* stage) {
  std::vector<Range> ranges;
  log().each("SELECT first, last FROM chunks WHERE stage = ? ORDER BY first", {stage}, [&](const Values& row) {
    if (ranges.empty() || ranges.back().second + 1 < row[0].whole()) ranges.emplace_back(row[0].whole(), 0);
    ranges.back().second = std::max(ranges.back().second, row[1].whole());
  });
  return ranges;
}

// Chunks shrink towards the end, so that the workers finish together.
std::size_t Coordinator::chunk_size() const {
  return std::max(1L, std::min(static_cast<long>(chunk_limit_), entries_left_ / (2L * workers_)));
}

std::optional<Chunk> Coordinator::next() {
  while (last_job_ < experiment_.study->jobs()) {
    if (!holds(done_jobs_, ++last_job_)) return Chunk{last_job_};
  }
  const Stopwatch watch;
  Chunk chunk;
  for (const std::size_t size = chunk_size(); chunk.entries.size() < size && entries_left_ > 0;) {
    std::optional<Entry> entry = reader_();
    if (!entry)
      throw InputError(fmt::format("{} ends before its last puzzle", experiment_.plan.corpus().file().string()));
    if (holds(done_entries_, entry->number)) continue;
    chunk.entries.push_back(std::move(*entry));
    --entries_left_;
  }
  charge(watch.seconds());
  return chunk.entries.empty() ? std::nullopt : std::optional(std::move(chunk));
}

void Coordinator::record(Rows rows) {
  const Clock::time_point begun = Clock::now();
  const fs::path& file = experiment_.plan.corpus().file();
  if (stamp_of(file) != corpus_stamp_) {
    throw InputError(fmt::format("the corpus {} changed during the run; restore it to resume", file.string()));
  }
  Values& own = rows.back().values;
  const long tasks = own[3].whole();
  const bool is_job = own[0] == "job";
  if (!is_job) {
    constexpr double kMemory = 0.9;
    recent_seconds_ = kMemory * recent_seconds_ + own[4].real();
    recent_entries_ = kMemory * recent_entries_ + static_cast<double>(tasks);
    // A few quick puzzles say little of the rest, so chunks grow by steps.
    chunk_limit_ =
        std::min({kLargestChunk, recent_entries_, kChunkSeconds * recent_entries_ / (recent_seconds_ + 1e-9)});
  }
  own.emplace_back(run_);
  rows.push_back(run_row());
  log_.append(rows);
  charge(std::chrono::duration<double>(Clock::now() - begun).count());
  (is_job ? progress_.jobs : progress_.puzzles).done += tasks;
  if (options_.watch) options_.watch(progress_);
}

Results Coordinator::finish() {
  log_.seal();
  return write_outputs(log(), options_.folder);
}

Row Coordinator::run_row() const {
  Row row{"runs", {run_}};
  row.values.insert(row.values.end(), machine_.begin(), machine_.end());
  row.values.insert(row.values.end(), {workers_, rounded(std::chrono::duration<double>(Clock::now() - start_).count()),
                                       rounded(busy_seconds_), rounded(peak_megabytes(), 1)});
  return row;
}

}  // namespace kempe::experiment
