// systems: prints each kind as soon as it is whole, so that a run that is cut short still gives the smaller ones.

#include <iostream>
#include <memory>

#include <fmt/format.h>

#include "kempe/app/batch.hpp"
#include "kempe/app/command.hpp"
#include "kempe/core/words.hpp"
#include "kempe/formats/exact/diagram_writer.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/formats/text/output_file.hpp"
#include "kempe/service/systems.hpp"

namespace kempe {
namespace {

// Catalogues grow so fast that one more cell can turn minutes into hours, so there is always a limit.
constexpr double kSecondsForACatalogue = 600;
constexpr double kQuietSeconds = 3;

struct SystemsArguments {
  service::SystemsRequest request;
  std::string svg;
};

std::string kind_words(SystemKind kind) { return fmt::format("{} cells and {} digits", kind.cells, kind.digits); }

std::string shape_text(const service::SystemShape& shape) {
  return fmt::format("{}; witness {}\n{}\n", caption_of(shape), cells_line(shape.entry.witness),
                     diagram_grid(diagram_of(shape.geometry, shape.entry.swap)));
}

std::string systems_summary(const service::SystemsResult& result) {
  std::vector<std::string> parts;
  parts.reserve(result.by_cells.size());
  for (const auto& [size, count] : result.by_cells) parts.push_back(fmt::format("{} of {} cells", count, size));
  if (parts.empty()) return "No shapes.\n";
  return fmt::format("{}: {}. Z3 confirmed each witness.\n", count_of(result.shapes, "shape"), join_words(parts));
}

Exit run_systems(const Options& options, const SystemsArguments& arguments) {
  service::SystemsRequest request = arguments.request;
  request.geometry = options.geometry_choice();
  request.picture = !arguments.svg.empty();
  request.threads = options.threads;
  const bool prints_picture = arguments.svg == "-";
  if (prints_picture && options.json) throw InputError("--svg - and --json cannot share standard output");
  std::optional<OutputFile> file;
  if (request.picture && !prints_picture) file.emplace(arguments.svg);

  const auto print = [&](const std::vector<service::SystemShape>& shapes) {
    if (prints_picture) return;
    for (const service::SystemShape& shape : shapes) std::cout << (options.json ? to_json(shape) : shape_text(shape));
    flush_output();
  };
  const auto announce = [quiet = Deadline::after(kQuietSeconds)](SystemKind kind) {
    if (quiet.passed()) std::cerr << fmt::format("kempe: listing the systems of {}\n", kind_words(kind));
  };
  const double seconds = options.timeout.value_or(kSecondsForACatalogue);
  const service::SystemsResult result = service::systems(request, {print, announce}, Deadline::after(seconds));

  if (result.stopped_before) {
    std::cerr << fmt::format(
        "kempe: the limit of {} seconds was reached, so the list stops before the systems of {}; raise --timeout{}\n",
        seconds, kind_words(*result.stopped_before), request.complete ? "" : " or lower --max-cells");
  }
  if (prints_picture) {
    std::cout << result.svg;
  } else if (!options.json) {
    std::cout << (result.stopped_before ? "Cut short. " : "") << systems_summary(result);
  }
  if (file) {
    file->write(result.svg);
    file->commit();
  }
  if (request.picture && result.shapes > result.drawn) {
    std::cerr << fmt::format("kempe: the picture has the first {} of {} shapes\n", result.drawn, result.shapes);
  }
  return result.stopped_before ? Exit::kUndecided : Exit::kYes;
}

}  // namespace

void declare_systems_command(Command& kempe) {
  const auto own = std::make_shared<SystemsArguments>();
  Command systems = kempe.add("systems", "List the shapes of closed systems, each with a witness grid",
                              [own](const Options& options) { return run_systems(options, *own); });
  systems.has_geometry()
      .has_limits("Seconds for the whole run; 600 by default")
      .shows({"--digits 2", "--digits 4 --max-cells 9 --geometry 2x3 --svg shapes.svg"});
  systems.takes("--digits", own->request.digits, "Exactly this many digits; any number if left out").between(2, 35);
  systems.takes("--max-cells", own->request.max_cells, "At most this many cells; 10 by default, or any with --digits 2")
      .between(4, 1225);
  systems.takes("--svg", own->svg, "Also draw the shapes in this file");
  systems.flag("--complete", own->request.complete, "List the cell sets of two complete digits instead");
}

}  // namespace kempe
