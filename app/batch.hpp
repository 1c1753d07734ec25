#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "kempe/app/input.hpp"
#include "kempe/app/options.hpp"
#include "kempe/core/position.hpp"

namespace kempe {

// What a command has to say about one puzzle.
struct Report {
  std::string text;
  Exit exit = Exit::kYes;
  std::string warning;  // for standard error
};

// One item of the input. Its work may run on any thread, and may throw InputError.
struct Job {
  long line = 0;
  std::function<Report()> work;
  long puzzles = 1;
};

// How the texts of a batch stand together.
enum class Layout {
  kLines,       // a line for each puzzle, even for one that cannot be read
  kData,        // only what could be read
  kParagraphs,  // a blank line between puzzles
};

// Runs the jobs on all threads and prints their reports in input order. Only a bounded number are under way at once,
// so memory does not grow with the input.
Exit run_batch(const Options& options, Input& input, Layout layout,
               const std::function<std::optional<Job>()>& next_job);

// For output that holds one puzzle, such as "one SVG". Throws InputError, and prints nothing, if there are more jobs.
Exit run_only_job(const Options& options, Input& input, const std::function<std::optional<Job>()>& next_job,
                  std::string_view output);

// Puts the reader's warning before that of the work, or before its InputError, which it may explain.
Report with_warning(const std::string& warning, const std::function<Report()>& work);

// The job for what a reader gave, or none at the end of its input. `work` takes the entry.
template <class Entry, class Work>
std::optional<Job> job_for(std::optional<Entry> entry, Work work) {
  if (!entry) return std::nullopt;
  const long line = entry->line;
  return Job{line, [work = std::move(work), own = std::move(*entry)]() -> Report {
               if constexpr (requires { own.warning; }) {
                 if (!own.warning.empty()) return with_warning(own.warning, [&] { return work(own); });
               }
               return work(own);
             }};
}

// For work so quick that a job for each puzzle would cost more than the work. Its reports have no warnings.
struct ListWork {
  std::function<bool(const Geometry&)> serves;
  // Takes the cells of plain lines (see PuzzleReader), joined. Reports what `work` would on each in turn.
  std::function<Report(const GeometryPtr&, std::string_view lines)> work;
};

// The same for each puzzle of the input that the options name. With `lists`, the plain lines that have already arrived
// make one job, so no answer ever waits for later input.
Exit run_puzzles(const Options& options, Layout layout, const std::function<Report(const Position&)>& work,
                 const std::optional<ListWork>& lists = std::nullopt);

// Throws if standard output cannot be written.
void flush_output();

}  // namespace kempe
