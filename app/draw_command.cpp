#include <algorithm>
#include <memory>
#include <sstream>
#include <utility>

#include <fmt/format.h>

#include "kempe/app/batch.hpp"
#include "kempe/app/command.hpp"
#include "kempe/app/step_text.hpp"
#include "kempe/service/draw.hpp"
#include "kempe/service/notices.hpp"

namespace kempe {
namespace {

Report drawn_report(const Options& options, const service::DrawResult& result) {
  Report report{options.json ? to_json(result) : "", result.reason.empty() ? Exit::kYes : Exit::kNo, result.reason};
  for (const service::Drawn& drawn : result.pictures) {
    if (!options.json) report.text += drawn.file.empty() ? drawn.svg : drawn.file + '\n';
    if (drawn.step) report.exit = std::max(report.exit, exit_of(drawn.step->check));
  }
  return report;
}

const Position& drawable(const PuzzleEntry& entry) {
  if (!entry.position) throw InputError(entry.error);
  return *entry.position;
}

const JsonEntry& drawable(const JsonEntry& entry) { return entry; }

Exit run_draw(const Options& options, service::DrawRequest request) {
  const bool takes_many = !options.out.empty() || options.json;
  if (request.step == "all" && !takes_many) throw InputError("--step all makes many pictures: add --out or --json");
  request.check = !options.no_check;
  request.unbounded = options.unbounded;
  request.rules = options.rule_choice();
  request.geometry = options.geometry_choice();
  const service::Drawing drawing(request);

  Input input(options.input);
  const std::string text = input.text(JsonReader::kLargestObject);
  const bool has_records = service::has_steps(text);
  std::istringstream stream(text);
  JsonReader records(stream);
  PuzzleReader puzzles = service::puzzles_in(stream, options.notation());
  std::optional<service::OutputFolder> folder;
  if (!options.out.empty()) folder.emplace(options.out);

  long count = 0;
  const auto next = [&] {
    const service::DrawTarget target{folder ? &*folder : nullptr, ++count};
    const auto draw = [&options, &drawing, target](const auto& entry) {
      try {
        return drawn_report(options, drawing.draw(drawable(entry), options.deadline(), target));
      } catch (const TimedOut& timeout) {
        const service::Fault fault{timeout.what(), entry.line};
        return Report{options.json ? to_json(fault) : "", Exit::kUndecided, fault.error};
      }
    };
    return has_records ? job_for(records.next(), draw) : job_for(puzzles.next(), draw);
  };
  return takes_many ? run_batch(options, input, Layout::kData, next) : run_only_job(options, input, next, "one SVG");
}

}  // namespace

void declare_draw_command(Command& kempe) {
  const auto own = std::make_shared<service::DrawRequest>();
  Command draw = kempe.add("draw", "Draw a position or a step as SVG",
                           [own](const Options& options) { return run_draw(options, *own); });
  draw.reads("INPUT", "A file, - for standard input, or the puzzle itself; also the JSON of solve, steps or why")
      .has_alphabet();
  draw.takes("--step", own->step, "Draw this step of the solve, counting from 1, or all");
  draw.takes("--line", own->line, "Draw this line of the step's argument, counting from 1");
  draw.flag("--open", own->open, "Count the steps open in this position instead, as `steps` lists them").finds_steps();
  draw.takes("--out", kempe.options().out, "Write the pictures into this folder, as PUZZLE.svg or PUZZLE-STEP.svg");
  draw.takes("--theme", own->theme, "light by default; auto follows the reader's setting")
      .one_of(service::theme_names());
  draw.takes("--marks", own->marks, "The candidates to show; auto shows all unless the digits say everything")
      .one_of(service::marks_names());
  draw.takes("--highlight", own->highlight, "Digits to pick out, as in 5 or 37");
  draw.flag("--bare", own->bare, "Leave out the title, the key and the step's text")
      .shows({"examples/closed-system.txt > puzzle.svg", "examples/closed-system.txt --step all --out pictures",
              "examples/closed-system-position.txt --open --rules closed-system --theme dark > step.svg"});
}

}  // namespace kempe
