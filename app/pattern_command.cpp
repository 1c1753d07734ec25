// pattern: the verdict comes first, and each further finding is left out if there is no time for it.

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "kempe/app/batch.hpp"
#include "kempe/app/command.hpp"
#include "kempe/app/commands.hpp"
#include "kempe/core/words.hpp"
#include "kempe/formats/diagram_reader.hpp"
#include "kempe/formats/exact/diagram_writer.hpp"
#include "kempe/formats/exact/step_json.hpp"
#include "kempe/research/analysis/pattern.hpp"

namespace kempe {
namespace {

// A large diagram can take longer than anyone would wait, so there is always a limit.
constexpr double kSecondsForADiagram = 60;
constexpr double kUsualLookUpSeconds = 10;

struct Findings {
  std::optional<Judgement> judgement;
  std::optional<std::vector<Cell>> core;
  std::optional<bool> closed_beyond_marks;
  PatternEntries entries;
  bool timed_out = false;
};

Findings findings_of(const Options& options, const Diagram& diagram) {
  const Deadline deadline = Deadline::after(options.timeout.value_or(kSecondsForADiagram));
  Findings found;
  try {
    const Judgement& judgement = found.judgement.emplace(judge_pattern(diagram, deadline));
    if (judgement.verdict == PatternVerdict::kOpen) {
      found.closed_beyond_marks = is_closed_beyond_marks(diagram, deadline);
      return found;
    }
    found.core = pattern_core(diagram, judgement.verdict, deadline);
    found.entries =
        pattern_entries(diagram, judgement, options.timeout ? deadline : Deadline::after(kUsualLookUpSeconds));
  } catch (const TimedOut&) {
    found.timed_out = true;
  }
  return found;
}

Json cell_names(const Geometry& geometry, const std::vector<Cell>& cells) {
  Json names = Json::array();
  for (const Cell cell : cells) names.push_back(cell_name(geometry, cell));
  return names;
}

std::string findings_json(const Diagram& diagram, const Findings& found) {
  const Geometry& geometry = *diagram.geometry;
  const std::vector<Cell> cells = diagram.cells();
  Json json = {{"verdict", found.judgement ? verdict_name(found.judgement->verdict) : "unknown"},
               {"minimal", nullptr},
               {"entry", found.entries.entry ? Json(*found.entries.entry) : Json()},
               {"size", cells.size()},
               {"cells", cell_names(geometry, cells)}};
  if (found.core) {
    json["minimal"] = *found.core == cells;
    json["core"] = cell_names(geometry, *found.core);
  }
  if (found.judgement && found.judgement->verdict == PatternVerdict::kOpen) {
    json["minimal"] = false;
    json["filling"] = candidates_json(geometry, found.judgement->filling);
    json["closed_beyond_marks"] = found.closed_beyond_marks ? Json(*found.closed_beyond_marks) : Json();
  }
  if (found.judgement && found.judgement->verdict == PatternVerdict::kClosed) {
    const Swap& swap = found.judgement->swaps.front();
    json["contains"] = found.entries.contains;
    json["swap"] = Json::array({candidates_json(geometry, before(swap)), candidates_json(geometry, after(swap))});
  }
  if (found.timed_out || found.entries.cut_short) json["cut_short"] = true;
  json["diagram"] = diagram_line(diagram);
  json["geometry"] = geometry.name();
  return json_line(json);
}

std::string verdict_text(const Diagram& diagram, const Judgement& judgement) {
  const Geometry& geometry = *diagram.geometry;
  const std::string cells = count_of(std::ssize(diagram.cells()), "cell");
  if (judgement.verdict == PatternVerdict::kImpossible) {
    return fmt::format("impossible: the {} cannot be filled without a digit twice in a house.\n", cells);
  }
  if (judgement.verdict == PatternVerdict::kClosed) {
    const Swap& swap = judgement.swaps.front();
    return fmt::format(
        "closed: every filling of the {} has another that leaves each house with the same digits.\n"
        "For example, {} can become {}.\n",
        cells, candidate_list(geometry, before(swap)), candidate_list(geometry, after(swap)));
  }
  Diagram filled = Diagram::blank(diagram.geometry);
  filled.mark(judgement.filling);
  return fmt::format("open: this filling of the {} has no other that leaves each house with the same digits.\n{}",
                     cells, diagram_grid(filled));
}

std::string entries_text(const PatternEntries& entries) {
  if (entries.entry) return fmt::format("It is entry {} of the catalogue.\n", *entries.entry);
  if (!entries.contains.empty()) {
    return fmt::format("It is no entry of the catalogue, but its fillings hold {}.\n", join_words(entries.contains));
  }
  return entries.cut_short ? "" : "It is no entry of the catalogue: no complete grid holds it.\n";
}

std::string findings_text(const Diagram& diagram, const Findings& found) {
  std::string text = diagram_grid(diagram);
  if (!found.judgement) return text + "unknown: the time limit was reached.\n";
  text += verdict_text(diagram, *found.judgement);
  if (found.closed_beyond_marks.value_or(false)) {
    text += "Every filling has such another outside the marks, so it is deadly where the marks are only progress.\n";
  }
  if (!found.core) return text;
  text += *found.core == diagram.cells()
              ? "It is minimal: no cell can be left out.\n"
              : fmt::format("It is not minimal: {} are enough.\n", cell_list(*diagram.geometry, *found.core));
  return found.judgement->verdict == PatternVerdict::kClosed ? text + entries_text(found.entries) : text;
}

Report pattern_report(const Options& options, const Diagram& diagram) {
  const Findings found = findings_of(options, diagram);
  Report report{options.json ? findings_json(diagram, found) : findings_text(diagram, found)};
  if (found.timed_out) {
    report.exit = Exit::kUndecided;
    report.warning = "the time limit was reached; raise --timeout";
  } else if (found.judgement.value().verdict == PatternVerdict::kOpen) {
    report.exit = Exit::kNo;
  } else if (found.entries.cut_short) {
    report.warning = "there was no time to list the catalogue up to this size; raise --timeout";
  }
  return report;
}

Exit run_pattern(const Options& options) {
  const GeometrySpec spec = load_geometry(options.geometry);
  Input input(options.input);
  DiagramReader reader(input.stream(), spec);
  const auto judge = [&](const DiagramEntry& entry) {
    if (!entry.diagram) throw InputError(entry.error);
    return pattern_report(options, *entry.diagram);
  };
  return run_batch(options, input, Layout::kParagraphs, [&] { return job_for(reader.next(), judge); });
}

}  // namespace

void declare_pattern_command(Command& kempe) {
  kempe.add("pattern", "Judge a diagram of marks: impossible, closed or open", run_pattern)
      .reads("INPUT", "A file, - for standard input, or the diagram itself", "Seconds for each diagram; 60 by default")
      .shows({"examples/tridagon.txt", "diagram.txt --geometry classic+diagonals --json"});
}

}  // namespace kempe
