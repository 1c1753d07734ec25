#include <algorithm>
#include <iostream>
#include <memory>

#include <fmt/format.h>

#include "kempe/app/command.hpp"
#include "kempe/app/experiment_progress.hpp"
#include "kempe/service/experiment.hpp"

namespace kempe {
namespace {

struct ExperimentArguments {
  std::string first;
  std::string second;
  std::string corpora;
  std::string table = service::ExportRequest().table;
};

// Prints the first table of the report, and says what falls short.
Exit announce(const Options& options, const service::ExperimentResult& result) {
  std::cout << (options.json ? to_json(result)
                             : fmt::format("{}\n\n{}\nThe report is {}.\n", result.title, result.table, result.report))
            << std::flush;
  Exit exit = Exit::kYes;
  const auto warn = [&](long count, Exit status, std::string_view what) {
    if (count == 0) return;
    std::cerr << fmt::format("kempe: {}: {}\n", what, experiment::grouped(count));
    exit = std::max(exit, status);
  };
  for (const std::string& error : result.errors) std::cerr << fmt::format("kempe: the corpus, {}\n", error);
  warn(result.unreadable, Exit::kBadInput, "entries that cannot be read");
  warn(result.refuted, Exit::kNo, "refutations");
  warn(result.timeouts, Exit::kUndecided, "outcomes that timed out");
  warn(result.undecided, Exit::kUndecided, "steps or rules left undecided");
  warn(result.tasks_left, Exit::kUndecided, "the run is not finished; tasks to do");
  return exit;
}

Exit run_experiment(const Options& options, const ExperimentArguments& arguments) {
  ExperimentProgress meter;
  const std::optional<service::ExperimentResult> result =
      service::run_experiment({arguments.first, options.out, arguments.corpora, options.timeout, options.threads}, {},
                              [&](const experiment::Progress& progress) { meter.show(progress); });
  return result ? announce(options, *result) : Exit::kYes;
}

Exit run_report(const Options& options, const ExperimentArguments& arguments) {
  return announce(options, service::report_experiment({arguments.first, options.out}));
}

Exit run_export(const Options& options, const ExperimentArguments& arguments) {
  if (options.json && options.format == "csv") throw InputError("--json contradicts --to csv");
  service::export_experiment({arguments.first, arguments.table, options.json || options.format == "jsonl"}, std::cout);
  return Exit::kYes;
}

Exit run_compare(const Options& options, const ExperimentArguments& arguments) {
  const service::CompareResult result = service::compare_experiments({arguments.first, arguments.second});
  std::cout << (options.json ? to_json(result) : result.report);
  return result.is_same ? Exit::kYes : Exit::kNo;
}

}  // namespace

void declare_experiment_command(Command& kempe) {
  constexpr const char* kFolder = "The folder of a run, or its log";
  const auto arguments = std::make_shared<ExperimentArguments>();
  const auto with_arguments = [arguments](Exit (*work)(const Options&, const ExperimentArguments&)) {
    return [arguments, work](const Options& options) { return work(options, *arguments); };
  };
  Options& options = kempe.options();
  Command group =
      kempe.add_group("experiment", "Run logged experiments, on threads or under mpirun, and report on them");

  Command runs = group.add("run", "Run an experiment, or resume it", with_arguments(run_experiment));
  runs.takes("FILE", arguments->first, "The definition, in TOML, or - for standard input").required();
  runs.takes("--out", options.out, "The folder for the log and the report").required();
  runs.takes("--corpora", arguments->corpora, "Look for the corpus in this folder, by its file name");
  runs.has_limits("Seconds for each puzzle and arm, in place of the definition's")
      .shows({"experiments/quick.toml --out quick", "experiments/fish.toml --corpora lists --out fish"});

  Command reports =
      group.add("report", "Write the summary and the report again, from the log alone", with_arguments(run_report));
  reports.takes("DIR", arguments->first, kFolder).required();
  reports.takes("--out", options.out, "Write into this folder instead");
  reports.shows({"quick", "quick --out published"});

  Command exports = group.add("export", "Print a table of the log", with_arguments(run_export));
  exports.takes("DIR", arguments->first, kFolder).required();
  exports.takes("--to,--format", options.format, "csv, the default, or jsonl").one_of({"csv", "jsonl"});
  exports.takes("--table", arguments->table, "outcomes by default");
  exports.shows({"quick > outcomes.csv", "quick --table firings --to jsonl"});

  Command compares = group.add("compare", "Set two runs side by side, puzzle by puzzle", with_arguments(run_compare));
  compares.takes("FIRST", arguments->first, kFolder).required();
  compares.takes("SECOND", arguments->second, "Another").required();
  compares.shows({"before after"});
}

}  // namespace kempe
