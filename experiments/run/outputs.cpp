#include "kempe/experiments/run/outputs.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "kempe/core/text.hpp"
#include "kempe/experiments/report/figures.hpp"

namespace kempe::experiment {
namespace {

void say_paragraphs(Document& report, const std::string& text) {
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find("\n\n", start), text.size());
    const std::string_view paragraph = trim(std::string_view(text).substr(start, end - start));
    if (!paragraph.empty()) report.say(std::string(paragraph));
    start = end + 2;
  }
}

std::string corpus_words(Database& log, const Definition& definition) {
  const long puzzles = meta_value(log, "puzzles").whole();
  const long readable = meta_value(log, "readable").whole();
  const Value file = log.one("SELECT name FROM sources WHERE role = 'corpus'");
  std::string text = fmt::format("The corpus is {} generated from the seed {} for each geometry.",
                                 counted(puzzles, "puzzle"), definition.seed);
  if (!file.is_null()) {
    text = fmt::format("The corpus is {}the {} of {}.",
                       puzzles < readable
                           ? fmt::format("a sample of {}, by the seed {}, from ", grouped(puzzles), definition.seed)
                           : "",
                       counted(readable, "puzzle"), file.text());
  }
  if (const Value limit = meta_value(log, "timeout"); !limit.is_null()) {
    text += fmt::format(" An arm has {} s for a puzzle.", limit.text());
  }
  return text;
}

void show_faults(Database& log, Results& results) {
  Sheet sheet{{"Line", "Cause"},
              log.query("SELECT line, error FROM puzzles WHERE geometry = '' ORDER BY puzzle LIMIT 20")};
  if (sheet.rows.empty()) return;
  for (const Values& row : sheet.rows)
    results.errors.push_back(fmt::format("line {}: {}", row[0].text(), row[1].text()));
  results.report.heading("What could not be read");
  results.report.say(
      fmt::format("{} of the corpus's entries could not be read, and no figure counts them. The log's table "
                  "puzzles has them all.",
                  grouped(results.unreadable)));
  results.report.table(std::move(sheet));
}

void show_runs(Database& log, Document& report) {
  Sheet sheet{{"Started", "Commit", "Z3", "Processor", "Workers", "Seconds"}};
  sheet.rows = log.query(
      "SELECT started, substr(git_commit, 1, 12) || substr(git_commit, 41), z3, processor, workers || CASE WHEN mpi IS "
      "NULL THEN ' (threads)' ELSE ' (MPI)' END, round(seconds, 1) FROM runs ORDER BY run");
  report.heading("Runs");
  report.table(std::move(sheet));
  if (log.one("SELECT count(DISTINCT git_commit) FROM runs").whole() > 1) {
    report.say("The run was resumed by another build of kempe, so its rows come from more than one.");
  }
}

Results results_of(Database& log) {
  const Definition definition({"the definition in " + log.file().string(), meta_value(log, "definition").text()});
  const Kind& kind = kind_of(definition);
  Results results{kind.report(log, definition)};
  results.unreadable = meta_value(log, "unreadable").whole();
  results.timeouts = log.one("SELECT count(*) FROM outcomes WHERE status = 'timeout'").whole();
  const long tasks = meta_value(log, "puzzles").whole() + results.unreadable + meta_value(log, "jobs").whole();
  results.tasks_left = tasks - log.one("SELECT sum(tasks) FROM chunks").whole();

  Document& report = results.report;
  report.title = definition.root.text_or("question", "An experiment of the kind " + std::string(kind.name)).text();
  if (results.tasks_left > 0) {
    report.say(fmt::format("This run is not finished: {} of its {} are still to do, and the figures leave them out.",
                           grouped(results.tasks_left), counted(tasks, "task")));
  }
  say_paragraphs(report, definition.root.text_or("notes", "").text());
  report.heading("Method");
  if (kind.has_puzzles) {
    report.say(corpus_words(log, definition) +
               (results.timeouts > 0 ? fmt::format(" {} timed out.", counted(results.timeouts, "outcome")) : ""));
  }
  log.each("SELECT arm, count(*) FROM outcomes WHERE status = 'unsupported' GROUP BY arm", {}, [&](const Values& row) {
    report.say(fmt::format("The arm {} does not support the constraints or the outline of {}, and has no result there.",
                           row[0].text(), counted(row[1].whole(), "puzzle")));
  });
  say_paragraphs(report, definition.root.text_or("credit", "").text());
  report.say(results.findings.method);
  const std::vector<Block>& body = results.findings.body.blocks;
  report.blocks.insert(report.blocks.end(), body.begin(), body.end());
  show_faults(log, results);
  report.heading("Definition");
  report.code(definition.script.text);
  show_runs(log, report);
  return results;
}

}  // namespace

Results write_outputs(Database& log, const std::filesystem::path& folder) {
  Results results;
  log.transaction([&] {
    results = results_of(log);
    replace_file(folder / "manifest.json", manifest_of(log));
  });
  for (const auto& [name, text] : results.findings.files) replace_file(folder / name, text);
  for (const Block& block : results.report.blocks) {
    if (const auto* picture = std::get_if<Picture>(&block))
      replace_file(folder / (picture->name + ".svg"), picture->svg);
  }
  replace_file(folder / "summary.csv", csv_text(results.findings.summary));
  replace_file(folder / "report.md", markdown_page(results.report));
  replace_file(folder / "report.html", html_page(results.report));
  return results;
}

}  // namespace kempe::experiment
