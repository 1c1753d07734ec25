// convert and encode.

#include <iostream>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "kempe/app/batch.hpp"
#include "kempe/app/command.hpp"
#include "kempe/app/commands.hpp"
#include "kempe/core/canonical.hpp"
#include "kempe/core/geometry_spec.hpp"
#include "kempe/core/text.hpp"
#include "kempe/encodings/position_export.hpp"
#include "kempe/formats/exact/geometries.hpp"
#include "kempe/formats/exact/step_json.hpp"
#include "kempe/formats/puzzle_formats.hpp"
#include "kempe/formats/puzzle_writer.hpp"

namespace kempe {
namespace {

std::string line_about(const Position& position, const Json& fields) {
  Json json = {{"puzzle", position_line(position)}};
  if (!is_default(position.geometry())) json["geometry"] = position.geometry().name();
  json.update(fields);
  return json_line(json);
}

Report written(const Options& options, std::string_view format, const Position& position, std::string text) {
  if (options.json) text = line_about(position, {{"format", format}, {"text", text}});
  return {std::move(text)};
}

// Regions that came with the puzzle go with it. Those of --geometry are given again by whoever reads the result.
Report converted(const Options& options, const PuzzleFormat& format, const Position& position) {
  const bool has_own_regions =
      !lower_case(options.geometry).starts_with("jigsaw:") && GeometrySpec::is_spec(options.geometry);
  std::string text = has_own_regions ? with_own_regions(format, position) : format.write(position);
  if (options.json) text = fmt::format("{}{}{}", format.head, text, format.foot);
  Report report = written(options, format.name, position, std::move(text));
  report.warning = loss_in(format, position);
  return report;
}

Exit run_convert(const Options& options) {
  if (options.format.empty() && !options.canonical) throw InputError("--to is required, unless --canonical is given");
  const PuzzleFormat& format = puzzle_format(options.format.empty() ? "line" : options.format);
  const auto convert = [&](const Position& position) {
    if (!options.canonical) return converted(options, format, position);
    try {
      return converted(options, format, canonical_form(position, options.deadline()));
    } catch (const TimedOut& timeout) {
      const std::string json = line_about(position, {{"status", "timeout"}});
      return Report{options.json ? json : "", Exit::kUndecided, timeout.what()};
    }
  };
  if (!options.json) std::cout << format.head;
  const Exit exit = run_puzzles(options, format.is_drawn ? Layout::kParagraphs : Layout::kData, convert);
  if (!options.json) std::cout << format.foot;
  return exit;
}

Exit run_encode(const Options& options) {
  return run_puzzles(options, Layout::kParagraphs, [&](const Position& position) {
    return written(options, options.format, position,
                   options.format == "dimacs" ? to_dimacs(position) : to_smtlib(position));
  });
}

}  // namespace

void declare_writing_commands(Command& kempe) {
  Options& options = kempe.options();
  kempe.add("encode", "Write a position as constraints for another solver", run_encode)
      .reads()
      .writes({"dimacs", "smt2"})
      .shows({"examples/closed-system.txt --to dimacs", "examples/closed-system.txt --to smt2 | z3 -in"});
  std::vector<std::string> formats;
  for (const PuzzleFormat& format : puzzle_formats()) formats.emplace_back(format.name);
  Command convert = kempe.add("convert", "Write puzzles in another format, or in their canonical form", run_convert);
  convert.reads()
      .flag("--canonical", options.canonical, "Give all relabellings and symmetries of a classic puzzle one form")
      .shows({"examples/closed-system.txt --to grid", "grids.txt --to line", "puzzles.txt --canonical | sort -u"});
  convert.takes("--to", options.format, "The format to write; with --canonical, line by default").one_of(formats);
}

}  // namespace kempe
