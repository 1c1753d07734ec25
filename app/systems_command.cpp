// systems: prints each kind as soon as it is whole, so that a run that is cut short still gives the smaller ones.

#include <algorithm>
#include <iostream>
#include <map>
#include <memory>

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>

#include "kempe/app/batch.hpp"
#include "kempe/app/command.hpp"
#include "kempe/app/commands.hpp"
#include "kempe/core/words.hpp"
#include "kempe/formats/exact/diagram_writer.hpp"
#include "kempe/formats/exact/geometries.hpp"
#include "kempe/formats/exact/step_json.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/formats/text/output_file.hpp"
#include "kempe/formats/text/symbols.hpp"
#include "kempe/picture/sheet.hpp"
#include "kempe/research/analysis/catalogue.hpp"
#include "kempe/solver/in_order.hpp"

namespace kempe {
namespace {

constexpr int kUsualSize = 9;
// Catalogues grow so fast that one more cell can turn minutes into hours, so there is always a limit.
constexpr double kSecondsForACatalogue = 600;
constexpr double kQuietSeconds = 3;
constexpr std::size_t kMostPanels = 2000;

struct SystemsArguments {
  std::optional<int> digits;
  std::optional<int> max_cells;
  std::string svg;
  bool complete = false;
};

void side_by_side(std::size_t count, const std::function<void(std::size_t)>& task) {
  tbb::parallel_for(std::size_t{0}, count, task);
}

std::string kind_words(SystemKind kind) { return fmt::format("{} cells and {} digits", kind.cells, kind.digits); }

std::string entry_json(const GeometryPtr& geometry, const CatalogueEntry& entry) {
  std::vector<std::string> cells;
  std::vector<std::string> marks;
  Filling swapped = entry.witness;
  for (const auto [cell, from, to] : entry.swap) {
    cells.push_back(cell_name(*geometry, cell));
    marks.push_back(symbols_of(DigitSet::of({from, to})));
    swapped[cell] = to;
  }
  return json_line({{"entry", entry.name},
                    {"size", cells.size()},
                    {"digits", changed_digits(entry.swap).size()},
                    {"cells", cells},
                    {"marks", marks},
                    {"parts", entry.parts},
                    {"witness", cells_line(entry.witness)},
                    {"swapped", cells_line(swapped)},
                    {"geometry", geometry->name()}});
}

std::string caption_of(const CatalogueEntry& entry) {
  return fmt::format("{}: {} cells, {} digits", entry.name, fmt::join(entry.parts, "+"),
                     changed_digits(entry.swap).size());
}

// Prints the entries as they come, and keeps what the summary and the picture need.
class Listing {
 public:
  Listing(bool is_json, std::string svg, GeometryPtr geometry)
      : is_json_(is_json), svg_(std::move(svg)), geometry_(std::move(geometry)) {
    if (svg_ == "-" && is_json_) throw InputError("--svg - and --json cannot share standard output");
    if (!svg_.empty() && svg_ != "-") file_.emplace(svg_);
  }

  void add(const CatalogueEntry& entry) {
    ++count_;
    ++by_size_[entry.swap.size()];
    const Diagram diagram = diagram_of(geometry_, entry.swap);
    if (!svg_.empty() && panels_.size() < kMostPanels) {
      panels_.push_back({caption_of(entry), diagram, entry.witness});
    }
    if (is_json_) {
      std::cout << entry_json(geometry_, entry);
    } else if (svg_ != "-") {
      std::cout << fmt::format("{}; witness {}\n{}\n", caption_of(entry), cells_line(entry.witness),
                               diagram_grid(diagram));
    }
  }

  void finish(bool is_whole) {
    if (!is_json_ && svg_ != "-") std::cout << (is_whole ? "" : "Cut short. ") << summary();
    if (svg_.empty()) return;
    if (file_) {
      file_->write(diagram_sheet(panels_));
      file_->commit();
    } else {
      std::cout << diagram_sheet(panels_);
    }
    if (count_ > std::ssize(panels_)) {
      std::cerr << fmt::format("kempe: the picture has the first {} of {} shapes\n", panels_.size(), count_);
    }
  }

 private:
  std::string summary() const {
    std::vector<std::string> parts;
    parts.reserve(by_size_.size());
    for (const auto& [size, count] : by_size_) parts.push_back(fmt::format("{} of {} cells", count, size));
    if (parts.empty()) return "No shapes.\n";
    return fmt::format("{}: {}. Z3 confirmed each witness.\n", count_of(count_, "shape"), join_words(parts));
  }

  bool is_json_;
  std::string svg_;
  GeometryPtr geometry_;
  std::optional<OutputFile> file_;
  std::vector<Panel> panels_;
  std::map<std::size_t, long> by_size_;
  long count_ = 0;
};

Exit run_systems(const Options& options, const SystemsArguments& arguments) {
  const GeometrySpec spec = load_geometry(options.geometry);
  const GeometryPtr geometry = spec.build(spec.size().value_or(kUsualSize));
  const std::vector<SystemKind> kinds =
      requested_kinds(*geometry, {arguments.digits, arguments.max_cells, arguments.complete});
  const tbb::global_control control(tbb::global_control::max_allowed_parallelism, thread_count(options.threads));
  const double seconds = options.timeout.value_or(kSecondsForACatalogue);
  const Deadline quiet = Deadline::after(kQuietSeconds);

  Listing listing(options.json, arguments.svg, geometry);
  auto kind = kinds.begin();
  try {
    const Catalogue catalogue(geometry, Deadline::after(seconds), side_by_side);
    for (; kind != kinds.end(); ++kind) {
      if (quiet.passed()) std::cerr << fmt::format("kempe: listing the systems of {}\n", kind_words(*kind));
      for (const CatalogueEntry& entry : catalogue.entries(*kind)) listing.add(entry);
      flush_output();
    }
  } catch (const TimedOut&) {
    std::cerr << fmt::format(
        "kempe: the limit of {} seconds was reached, so the list stops before the systems of {}; raise --timeout{}\n",
        seconds, kind_words(*kind), arguments.complete ? "" : " or lower --max-cells");
  }
  listing.finish(kind == kinds.end());
  return kind == kinds.end() ? Exit::kYes : Exit::kUndecided;
}

}  // namespace

void declare_systems_command(Command& kempe) {
  const auto own = std::make_shared<SystemsArguments>();
  Command systems = kempe.add("systems", "List the shapes of closed systems, each with a witness grid",
                              [own](const Options& options) { return run_systems(options, *own); });
  systems.has_geometry()
      .has_limits("Seconds for the whole run; 600 by default")
      .shows({"--digits 2", "--digits 4 --max-cells 9 --geometry 2x3 --svg shapes.svg"});
  systems.takes("--digits", own->digits, "Exactly this many digits; any number if left out").between(2, 35);
  systems.takes("--max-cells", own->max_cells, "At most this many cells; 10 by default, or any with --digits 2")
      .between(4, 1225);
  systems.takes("--svg", own->svg, "Also draw the shapes in this file");
  systems.flag("--complete", own->complete, "List the cell sets of two complete digits instead");
}

}  // namespace kempe
