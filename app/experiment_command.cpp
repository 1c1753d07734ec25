#include <algorithm>
#include <iostream>
#include <memory>

#include <fmt/core.h>

#include "kempe/app/command.hpp"
#include "kempe/app/commands.hpp"
#include "kempe/app/experiment_progress.hpp"
#include "kempe/experiments/report/figures.hpp"
#include "kempe/experiments/run/runner.hpp"

namespace kempe {
namespace {

namespace fs = std::filesystem;
using namespace experiment;

struct Arguments {
  std::string first;
  std::string second;
  std::string corpora;
  std::string table = "outcomes";
};

// Prints the first table of the report, and says what falls short.
Exit announce(const Options& options, const Results& results, const fs::path& folder) {
  const std::vector<Block>& blocks = results.findings.body.blocks;
  const auto table =
      std::ranges::find_if(blocks, [](const Block& block) { return std::holds_alternative<experiment::Sheet>(block); });
  if (options.json) {
    std::cout << json_lines(results.findings.summary);
  } else {
    std::cout << fmt::format("{}\n\n{}\nThe report is {}.\n", results.report.title,
                             markdown_table(std::get<experiment::Sheet>(*table)), (folder / "report.html").string());
  }
  std::cout.flush();
  Exit exit = Exit::kYes;
  const auto warn = [&](long count, Exit status, std::string_view what) {
    if (count == 0) return;
    std::cerr << fmt::format("kempe: {}: {}\n", what, grouped(count));
    exit = std::max(exit, status);
  };
  for (const std::string& error : results.errors) std::cerr << fmt::format("kempe: the corpus, {}\n", error);
  warn(results.unreadable, Exit::kBadInput, "entries that cannot be read");
  warn(results.findings.refuted, Exit::kNo, "refutations");
  warn(results.timeouts, Exit::kUndecided, "outcomes that timed out");
  warn(results.findings.undecided, Exit::kUndecided, "steps or rules left undecided");
  warn(results.tasks_left, Exit::kUndecided, "the run is not finished; tasks to do");
  return exit;
}

Exit run(const Options& options, const Arguments& arguments) {
  if (options.out.empty()) throw InputError("--out needs the name of a folder");
  const auto read = [&] {
    Script script = read_script(arguments.first);
    script.corpora = arguments.corpora;
    script.timeout = options.timeout;
    return script;
  };
  ExperimentProgress meter;
  const RunOptions run_options{options.out, options.threads, [&](const Progress& progress) { meter.show(progress); }};
  std::unique_ptr<Cluster> cluster = join_cluster();
  const std::optional<Results> results =
      cluster ? run_on_cluster(std::move(cluster), read, run_options) : run_on_threads(read(), run_options);
  return results ? announce(options, *results, options.out) : Exit::kYes;
}

Exit report(const Options& options, const Arguments& arguments) {
  Database log = open_log(arguments.first);
  const fs::path folder = options.out.empty() ? log.file().parent_path() : fs::path(options.out);
  return announce(options, write_outputs(log, folder), folder);
}

Exit export_rows(const Options& options, const Arguments& arguments) {
  if (options.json && options.format == "csv") throw InputError("--json contradicts --to csv");
  Database log = open_log(arguments.first);
  export_table(log, arguments.table, options.json || options.format == "jsonl" ? Format::kJsonLines : Format::kCsv,
               std::cout);
  return Exit::kYes;
}

Exit compare_runs(const Options& options, const Arguments& arguments) {
  Database first = open_log(arguments.first);
  Database second = open_log(arguments.second);
  const Comparison comparison = compare(first, second);
  std::cout << (options.json ? json_lines(comparison.arms) : markdown_page(comparison.report));
  return comparison.is_same ? Exit::kYes : Exit::kNo;
}

}  // namespace

void declare_experiment_command(Command& kempe) {
  constexpr const char* kFolder = "The folder of a run, or its log";
  const auto arguments = std::make_shared<Arguments>();
  const auto with_arguments = [arguments](Exit (*work)(const Options&, const Arguments&)) {
    return [arguments, work](const Options& options) { return work(options, *arguments); };
  };
  Options& options = kempe.options();
  Command group =
      kempe.add_group("experiment", "Run logged experiments, on threads or under mpirun, and report on them");

  Command runs = group.add("run", "Run an experiment, or resume it", with_arguments(run));
  runs.takes("FILE", arguments->first, "The definition, in TOML, or - for standard input").required();
  runs.takes("--out", options.out, "The folder for the log and the report").required();
  runs.takes("--corpora", arguments->corpora, "Look for the corpus in this folder, by its file name");
  runs.has_limits("Seconds for each puzzle and arm, in place of the definition's")
      .shows({"experiments/quick.toml --out quick", "experiments/fish.toml --corpora lists --out fish"});

  Command reports =
      group.add("report", "Write the summary and the report again, from the log alone", with_arguments(report));
  reports.takes("DIR", arguments->first, kFolder).required();
  reports.takes("--out", options.out, "Write into this folder instead");
  reports.shows({"quick", "quick --out published"});

  Command exports = group.add("export", "Print a table of the log", with_arguments(export_rows));
  exports.takes("DIR", arguments->first, kFolder).required();
  exports.takes("--to,--format", options.format, "csv, the default, or jsonl").one_of({"csv", "jsonl"});
  exports.takes("--table", arguments->table, "outcomes by default");
  exports.shows({"quick > outcomes.csv", "quick --table firings --to jsonl"});

  Command compares = group.add("compare", "Set two runs side by side, puzzle by puzzle", with_arguments(compare_runs));
  compares.takes("FIRST", arguments->first, kFolder).required();
  compares.takes("SECOND", arguments->second, "Another").required();
  compares.shows({"before after"});
}

}  // namespace kempe
