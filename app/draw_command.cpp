#include <algorithm>
#include <limits>
#include <memory>
#include <sstream>

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <tbb/enumerable_thread_specific.h>

#include "kempe/app/batch.hpp"
#include "kempe/app/command.hpp"
#include "kempe/app/commands.hpp"
#include "kempe/app/drawing.hpp"
#include "kempe/app/output_folder.hpp"
#include "kempe/app/selection.hpp"
#include "kempe/app/step_record.hpp"
#include "kempe/core/text.hpp"
#include "kempe/core/words.hpp"
#include "kempe/formats/puzzle_reader.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/formats/text/json_reader.hpp"
#include "kempe/formats/text/symbols.hpp"
#include "kempe/solver/engine.hpp"
#include "kempe/solver/solver.hpp"

namespace kempe {
namespace {

// In the order of their enums.
const std::vector<std::string> kThemes = {"light", "dark", "auto"};
const std::vector<std::string> kMarks = {"auto", "all", "cited"};

struct DrawArguments {
  std::string step;
  std::string theme = "light";
  std::string marks = "auto";
  std::string highlight;
  bool open = false;
  bool bare = false;
};

DrawOrder draw_order(const Options& options, const DrawArguments& arguments) {
  DrawOrder order{.is_bare = arguments.bare, .check = !options.no_check};
  if (arguments.step == "all") {
    order.first = 1;
    order.last = std::numeric_limits<long>::max();
    if (options.out.empty() && !options.json) throw InputError("--step all makes many pictures: add --out or --json");
  } else if (!arguments.step.empty() || arguments.open) {
    order.first = order.last = arguments.step.empty() ? 1 : parse_int(arguments.step).value_or(0);
    if (order.first < 1)
      throw InputError(fmt::format("--step takes a number from 1, or all, not '{}'", excerpt(arguments.step)));
  }
  order.picture = {.theme = static_cast<Theme>(std::ranges::find(kThemes, arguments.theme) - kThemes.begin()),
                   .marks = static_cast<Marks>(std::ranges::find(kMarks, arguments.marks) - kMarks.begin()),
                   .key = !arguments.bare};
  for (const char symbol : arguments.highlight) {
    if (symbol == ',') continue;
    const std::optional<Digit> digit = digit_of(symbol);
    if (!digit)
      throw InputError(fmt::format("--highlight takes digits 1-9A-Z, not '{}'", excerpt(arguments.highlight)));
    order.picture.highlight.insert(*digit);
  }
  return order;
}

// A list of objects starts with a bracket, but so do the sections of some puzzle files. JSON without steps is a puzzle
// file like any other.
bool has_steps(const std::string& text) {
  const std::size_t first = text.find_first_not_of(" \t\n[");
  const auto has_key = [&](const char* key) { return text.find(key) != std::string::npos; };
  return first != std::string::npos && text[first] == '{' &&
         (has_key("\"steps\"") || has_key("\"place\"") || has_key("\"remove\"") || has_key("\"error\""));
}

class Drawer {
 public:
  Drawer(const Options& options, const DrawArguments& arguments)
      : options_(options),
        order_(draw_order(options, arguments)),
        lists_open_(arguments.open),
        spec_(load_geometry(options.geometry)),
        solvers_(SolveOptions{selected_rules(options), false, options.unbounded}) {}

  Exit run() {
    Input input(options_.input);
    const std::string text = input.text(JsonReader::kLargestObject);
    const bool has_records = has_steps(text);
    std::istringstream stream(text);
    JsonReader records(stream);
    PuzzleReader puzzles(stream, spec_, alphabet_of(options_));
    long count = 0;
    const auto next = [&] { return has_records ? job_of(records.next(), ++count) : job_of(puzzles.next(), ++count); };
    if (!options_.out.empty()) folder_.emplace(options_.out);
    if (folder_ || options_.json) return run_batch(options_, input, Layout::kData, next);
    std::optional<Job> only = next();
    if (const std::optional<Job> second = next()) {
      throw InputError(fmt::format("{} goes on at line {}, and one SVG holds one puzzle: add --out or --json",
                                   input.name(), second->line));
    }
    return run_batch(options_, input, Layout::kData, [&] { return std::exchange(only, std::nullopt); });
  }

 private:
  template <class Entry>
  std::optional<Job> job_of(std::optional<Entry> entry, long index) {
    return job_for(std::move(entry), [this, index](const Entry& own) {
      try {
        return draw(own, index, options_.deadline());
      } catch (const TimedOut& timeout) {
        const std::string json = json_line({{"error", timeout.what()}, {"line", own.line}});
        return Report{options_.json ? json : "", Exit::kUndecided, timeout.what()};
      }
    });
  }

  Report draw(const PuzzleEntry& entry, long index, const Deadline& deadline) {
    if (!entry.position) throw InputError(entry.error);
    return draw(*entry.position, index, deadline);
  }

  Report draw(const Position& position, long index, const Deadline& deadline) {
    if (order_.last == 0) return report({position}, order_, index, deadline);
    Solver& solver = solvers_.local();
    Outcome outcome = lists_open_ ? solver.list_steps(position, deadline) : solver.solve(position, deadline);
    if (outcome.status == Status::kTimeout && std::ssize(outcome.steps) < order_.last) throw TimedOut();
    if (outcome.status == Status::kNone) return no_step("the puzzle has no solution: " + outcome.reason, position);
    return report({std::move(outcome.start), std::move(outcome.steps), !lists_open_}, order_, index, deadline);
  }

  // An object has a list of steps, is a step itself as that of `why` is, or has only a puzzle.
  Report draw(const JsonEntry& entry, long index, const Deadline& deadline) {
    const Json record = parse_entry(entry);
    const Position position = position_in(record, spec_);
    const bool is_step = !record.contains("steps") && (record.contains("place") || record.contains("remove"));
    if (!is_step && (order_.last == 0 || !record.contains("steps"))) return draw(position, index, deadline);
    DrawOrder order = order_;
    if (order.last == 0) order.first = order.last = 1;
    const Geometry& geometry = position.geometry();
    return report({split_puzzle(position, deadline),
                   is_step ? std::vector<CheckedStep>{{read_step(geometry, record)}} : steps_in(record, geometry),
                   applies_steps(record)},
                  order, index, deadline);
  }

  static Json json_of(const Position& position) {
    return {{"puzzle", position_line(position)}, {"geometry", position.geometry().name()}, {"pictures", Json::array()}};
  }

  Report no_step(const std::string& cause, const Position& position) const {
    Json json = json_of(position);
    json["reason"] = cause;
    return {options_.json ? json_line(json) : "", Exit::kNo, cause};
  }

  Report report(const StepList& list, const DrawOrder& order, long index, const Deadline& deadline) {
    const Geometry& geometry = list.start.geometry();
    if (!order.picture.highlight.within(geometry.digits())) {
      throw InputError(fmt::format("--highlight names a digit above {}, the size of this grid", geometry.size()));
    }
    if (order.first > std::ssize(list.steps)) {
      return no_step(
          fmt::format("there is no step {}: {} {}", order.first, list.is_path ? "the solve has" : "the position has",
                      count_of(std::ssize(list.steps), "step")),
          list.start);
    }
    Report report;
    Json json = json_of(list.start);
    draw_steps(list, order, checkers_.local(), deadline, [&](const Drawing& drawing) {
      const std::string name =
          drawing.step ? fmt::format("{}-{}.svg", index, drawing.number) : fmt::format("{}.svg", index);
      const std::string result = folder_ ? folder_->write(name, drawing.svg) : drawing.svg;
      report.text += folder_ ? result + '\n' : result;
      Json& picture = json["pictures"].emplace_back(Json{{folder_ ? "file" : "svg", result}});
      if (!drawing.step) return;
      picture["number"] = drawing.number;
      picture["step"] = step_json(geometry, *drawing.step);
      report.exit = std::max(report.exit, exit_of(drawing.step->check));
    });
    if (options_.json) report.text = json_line(json);
    return report;
  }

  const Options& options_;
  DrawOrder order_;
  bool lists_open_;
  GeometrySpec spec_;
  std::optional<OutputFolder> folder_;
  tbb::enumerable_thread_specific<Solver> solvers_;
  tbb::enumerable_thread_specific<Checker> checkers_;
};

}  // namespace

void declare_draw_command(Command& kempe) {
  const auto own = std::make_shared<DrawArguments>();
  Command draw = kempe.add("draw", "Draw a position or a step as SVG",
                           [own](const Options& options) { return Drawer(options, *own).run(); });
  draw.reads("INPUT", "A file, - for standard input, or the puzzle itself; also the JSON of solve, steps or why")
      .has_alphabet();
  draw.takes("--step", own->step, "Draw this step of the solve, counting from 1, or all");
  draw.flag("--open", own->open, "Count the steps open in this position instead, as `steps` lists them").finds_steps();
  draw.takes("--out", kempe.options().out, "Write the pictures into this folder, as PUZZLE.svg or PUZZLE-STEP.svg");
  draw.takes("--theme", own->theme, "light by default; auto follows the reader's setting").one_of(kThemes);
  draw.takes("--marks", own->marks, "The candidates to show; auto shows all unless the digits say everything")
      .one_of(kMarks);
  draw.takes("--highlight", own->highlight, "Digits to pick out, as in 5 or 37");
  draw.flag("--bare", own->bare, "Leave out the title, the key and the step's text")
      .shows({"examples/closed-system.txt > puzzle.svg", "examples/closed-system.txt --step all --out pictures",
              "examples/closed-system-position.txt --open --rules closed-system --theme dark > step.svg"});
}

}  // namespace kempe
