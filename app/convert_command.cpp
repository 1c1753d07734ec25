#include <atomic>
#include <iostream>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "kempe/app/batch.hpp"
#include "kempe/app/command.hpp"
#include "kempe/service/convert.hpp"

namespace kempe {
namespace {

Report written_report(const Options& options, service::Written written) {
  if (!written.text) return {options.json ? to_json(written) : "", Exit::kUndecided, TimedOut().what()};
  return {options.json ? to_json(written) : std::move(*written.text), Exit::kYes, std::move(written.loss)};
}

Exit run_convert(const Options& options, bool canonical) {
  const service::ConvertRequest request{options.format, canonical, options.geometry_choice()};
  const PuzzleFormat& format = format_of(request);
  if (!options.json) std::cout << format.head;
  std::atomic<bool> needs_geometry = false;
  const Exit exit =
      run_puzzles(options, format.is_drawn ? Layout::kParagraphs : Layout::kData, [&](const Position& position) {
        service::Written written = service::convert(position, request, options.deadline());
        if (written.needs_geometry) needs_geometry = true;
        return written_report(options, std::move(written));
      });
  if (!options.json) std::cout << format.foot;
  // It is the same for all puzzles, so it is said once.
  if (needs_geometry)
    std::cerr << "kempe: this format does not hold the houses; read it back with the same --geometry\n";
  return exit;
}

}  // namespace

void declare_convert_command(Command& kempe) {
  std::vector<std::string> formats;
  for (const PuzzleFormat& format : puzzle_formats()) formats.emplace_back(format.name);
  const auto canonical = std::make_shared<bool>(false);
  Command convert = kempe.add("convert", "Write puzzles in another format, or in their canonical form",
                              [canonical](const Options& options) { return run_convert(options, *canonical); });
  convert.reads()
      .flag("--canonical", *canonical, "Give all relabellings and symmetries of a classic puzzle one form")
      .shows({"examples/closed-system.txt --to grid", "grids.txt --to line", "puzzles.txt --canonical | sort -u"});
  convert.takes("--to", kempe.options().format, "The format to write; with --canonical, line by default")
      .one_of(formats);
}

}  // namespace kempe
