#include "kempe/app/batch.hpp"

#include <algorithm>
#include <atomic>
#include <iostream>
#include <memory>
#include <utility>

#include <fmt/format.h>
#include <tbb/global_control.h>
#include <tbb/parallel_pipeline.h>
#include <unistd.h>

#include "kempe/app/progress_bar.hpp"
#include "kempe/formats/puzzle_reader.hpp"
#include "kempe/service/notices.hpp"
#include "kempe/solver/first_failure.hpp"
#include "kempe/solver/in_order.hpp"

namespace kempe {
namespace {

struct Item {
  Job job;
  std::optional<double> share;  // of the input, up to this job
  Report report;
};

Report bad_input(const Options& options, Layout layout, long line, const std::string& cause) {
  Report report{{}, Exit::kBadInput, cause};
  if (options.json) {
    report.text = to_json(service::Fault{cause, line});
  } else if (layout == Layout::kLines) {
    report.text = fmt::format("error on line {}: {}\n", line, cause);
  }
  return report;
}

Report job_report(const Options& options, Layout layout, const Job& job) {
  try {
    return job.work();
  } catch (const InputError& error) {
    return bad_input(options, layout, job.line, error.what());
  }
}

class Printer {
 public:
  Printer(std::string input_name, bool parts_texts) : input_name_(std::move(input_name)), parts_texts_(parts_texts) {}

  bool shows_progress() const { return progress_.is_enabled(); }
  Exit exit() const { return exit_; }

  // `is_awaited` if whoever writes the input may want this answer before sending more.
  void print(const Item& item, bool is_awaited) {
    const Report& report = item.report;
    if (to_terminal_ || !report.warning.empty()) progress_.clear();
    if (!report.warning.empty())
      std::cerr << fmt::format("kempe: {}, line {}: {}\n", input_name_, item.job.line, report.warning);
    if (!report.text.empty() && std::exchange(has_printed_, true) && parts_texts_) std::cout << '\n';
    std::cout << report.text;
    if (to_terminal_ || is_awaited || !std::cout) flush_output();
    exit_ = std::max(exit_, report.exit);
    progress_.advance(item.share, item.job.puzzles);
  }

 private:
  std::string input_name_;
  bool parts_texts_;
  bool to_terminal_ = isatty(STDOUT_FILENO) != 0;
  bool has_printed_ = false;
  Exit exit_ = Exit::kYes;
  ProgressBar progress_;
};

// The plain lines that have arrived, up to a bound that keeps a job's memory small.
std::optional<Job> list_job(PuzzleReader& reader, const ListWork& lists) {
  constexpr long kMostLines = 512;
  if (!reader.plain_geometry() || !lists.serves(*reader.plain_geometry())) return std::nullopt;
  std::string lines;
  long count = 0;
  for (std::optional<std::string_view> line; count < kMostLines && (line = reader.next_plain_cells()); ++count) {
    if (count == 0) lines.reserve(kMostLines * line->size());
    lines += *line;
  }
  if (count == 0) return std::nullopt;
  return Job{0,
             [&lists, geometry = reader.plain_geometry(), all = std::move(lines)] { return lists.work(geometry, all); },
             count};
}

}  // namespace

void flush_output() {
  if (!std::cout.flush()) throw std::runtime_error("the output cannot be written");
}

Report with_warning(const std::string& warning, const std::function<Report()>& work) {
  try {
    Report report = work();
    report.warning.insert(0, warning + (report.warning.empty() ? "" : "; "));
    return report;
  } catch (const InputError& error) {
    throw InputError(warning + "; " + error.what());
  }
}

Exit run_batch(const Options& options, Input& input, Layout layout,
               const std::function<std::optional<Job>()>& next_job) {
  constexpr std::size_t kJobsPerThread = 64;  // enough to keep the others busy behind one slow puzzle
  constexpr std::size_t kMostJobs = 1024;     // bounds memory on a machine with many cores
  const auto threads = static_cast<std::size_t>(thread_count(options.threads));
  const tbb::global_control control(tbb::global_control::max_allowed_parallelism, threads);
  Printer printer(input.name(), layout == Layout::kParagraphs && !options.json);

  std::atomic<long> under_way = 0;
  FirstFailure failure;

  using ItemPtr = std::shared_ptr<Item>;
  const auto read = [&](tbb::flow_control& flow) {
    ItemPtr item;
    failure.guard([&] {
      std::optional<Job> job = next_job();
      if (!job) return;
      ++under_way;
      item =
          std::make_shared<Item>(Item{std::move(*job), printer.shows_progress() ? input.share_read() : std::nullopt});
    });
    if (!item) flow.stop();
    return item;
  };
  const auto work = [&](ItemPtr item) {
    failure.guard([&] { item->report = job_report(options, layout, item->job); });
    item->job.work = nullptr;  // a finished job may wait long behind a slow one
    return item;
  };
  const auto print = [&](const ItemPtr& item) {
    failure.guard([&] { printer.print(*item, --under_way == 0 && input.may_wait()); });
  };

  tbb::parallel_pipeline(threads == 1 ? 1 : std::min(threads * kJobsPerThread, kMostJobs),
                         tbb::make_filter<void, ItemPtr>(tbb::filter_mode::serial_in_order, read) &
                             tbb::make_filter<ItemPtr, ItemPtr>(tbb::filter_mode::parallel, work) &
                             tbb::make_filter<ItemPtr, void>(tbb::filter_mode::serial_in_order, print));
  failure.rethrow();
  return printer.exit();
}

Exit run_only_job(const Options& options, Input& input, const std::function<std::optional<Job>()>& next_job,
                  std::string_view output) {
  std::optional<Job> only = next_job();
  if (const std::optional<Job> second = next_job()) {
    throw InputError(fmt::format("{} goes on at line {}, and {} holds one puzzle: add --out or --json", input.name(),
                                 second->line, output));
  }
  return run_batch(options, input, Layout::kData, [&] { return std::exchange(only, std::nullopt); });
}

Exit run_puzzles(const Options& options, Layout layout, const std::function<Report(const Position&)>& work,
                 const std::optional<ListWork>& lists) {
  Input input(options.input);
  PuzzleReader reader = service::puzzles_in(input.stream(), options.notation());
  return run_batch(options, input, layout, [&]() -> std::optional<Job> {
    if (std::optional<Job> job = lists ? list_job(reader, *lists) : std::nullopt) return job;
    return job_for(reader.next(), [&work](const PuzzleEntry& entry) {
      if (!entry.position) throw InputError(entry.error);
      return work(*entry.position);
    });
  });
}

}  // namespace kempe
