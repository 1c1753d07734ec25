#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "kempe/app/batch.hpp"
#include "kempe/app/command.hpp"
#include "kempe/app/step_text.hpp"
#include "kempe/core/words.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/service/eliminate.hpp"

namespace kempe {
namespace {

Exit exit_of(const service::EliminatedStep& step) {
  const bool falls_short = step.found.yield == Yield::kNothing || step.found.yield == Yield::kContradiction ||
                           !step.unfounded.place.empty() || !step.unfounded.remove.empty();
  return std::max(kempe::exit_of(step.check), falls_short ? Exit::kNo : Exit::kYes);
}

std::string eliminate_text(const service::EliminateResult& result) {
  const Geometry& geometry = result.puzzle.geometry();
  std::string text = fmt::format("Puzzle {}\n", position_line(result.puzzle));
  if (result.steps.empty()) return text + "There is no step to fill in.\n";
  std::size_t number = 0;
  for (const auto& [position, found, check, unfounded] : result.steps) {
    text += step_text(geometry, ++number, {found.step, check});
    if (!found.links.empty()) {
      text += paragraph("", fmt::format("Links: {}.", truth_list(geometry, found.links)));
      text += paragraph("", service::rank_words(found));
    }
    if (!unfounded.place.empty()) {
      text += paragraph(
          "", fmt::format("Dropped, as it does not follow: place {}.", candidate_list(geometry, unfounded.place)));
    }
    if (!unfounded.remove.empty()) {
      text += paragraph(
          "", fmt::format("Dropped, as it does not follow: remove {}.", removal_list(geometry, unfounded.remove)));
    }
  }
  return text;
}

Exit run_eliminate(const Options& options) {
  const service::Eliminating eliminating(options.geometry_choice());
  Input input(options.input);
  JsonReader reader(input.stream());
  const auto eliminate = [&](const JsonEntry& entry) {
    const service::EliminateResult result = eliminating.eliminate(entry, options.deadline());
    Exit exit = Exit::kYes;
    for (const service::EliminatedStep& step : result.steps) exit = std::max(exit, exit_of(step));
    return Report{options.json ? to_json(result) : eliminate_text(result), exit,
                  fmt::to_string(fmt::join(result.warnings, "; "))};
  };
  return run_batch(options, input, Layout::kParagraphs, [&] { return job_for(reader.next(), eliminate); });
}

}  // namespace

void declare_eliminate_command(Command& kempe) {
  kempe.add("eliminate", "Fill in all that follows from the truths of steps, with their links and rank", run_eliminate)
      .reads("FILE", "A file of JSON, or - for standard input")
      .shows({"examples/sk-loop.json", "- --json < truths.json"});
}

}  // namespace kempe
