#include <algorithm>
#include <memory>

#include <fmt/format.h>

#include "kempe/app/batch.hpp"
#include "kempe/app/command.hpp"
#include "kempe/service/count.hpp"

namespace kempe {
namespace {

void append_count_text(std::string& text, const service::CountResult& result) {
  text.append(result.puzzle);
  if (!result.solutions) {
    text += " timeout\n";
    return;
  }
  const fmt::format_int count(*result.solutions);
  text.append(result.at_limit ? " at least " : " ").append(count.data(), count.size());
  result.solutions == 1 ? text.append(" solution ").append(result.first) += '\n' : text += " solutions\n";
}

Exit run_count(const Options& options, service::CountRequest request) {
  request.examples = options.json;
  const service::Counting counting(request);
  const auto add = [&](const service::CountResult& result, Report& report) {
    options.json ? append_json(report.text, result) : append_count_text(report.text, result);
    if (result.solutions != 1) report.exit = std::max(report.exit, result.solutions ? Exit::kNo : Exit::kUndecided);
  };
  const auto count_one = [&](const Position& position) {
    Report report;
    add(counting.count(position, options.deadline()), report);
    return report;
  };
  const auto count_list = [&](const GeometryPtr& geometry, std::string_view lines) {
    Report report;
    report.text.reserve(lines.size() / geometry->cell_count() * (options.json ? 204 : 175));
    counting.count_list(
        geometry, lines, [&] { return options.deadline(); },
        [&](const service::CountResult& result) { add(result, report); });
    return report;
  };
  const auto serves = [&](const Geometry& geometry) { return counting.takes_lists(geometry, options.timeout); };
  return run_puzzles(options, Layout::kLines, count_one, ListWork{serves, count_list});
}

}  // namespace

void declare_count_command(Command& kempe) {
  const auto own = std::make_shared<service::CountRequest>();
  Command count =
      kempe.add("count", "Count solutions", [own](const Options& options) { return run_count(options, *own); });
  count.reads().shows({"puzzles.txt", "puzzles.txt --limit 1000 --engine z3 --json"});
  count.takes("--limit", own->limit, "Stop at this many solutions; 2 by default").positive();
  count.takes("--engine", own->engine, "auto, the default, is native and hands hard puzzles to Z3")
      .one_of({"auto", "native", "z3"});
}

}  // namespace kempe
