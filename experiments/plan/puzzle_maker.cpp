#include "kempe/experiments/plan/puzzle_maker.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "kempe/formats/puzzle_reader.hpp"
#include "kempe/formats/text/symbols.hpp"
#include "kempe/generator/generator.hpp"

namespace kempe::experiment {
namespace {

// What the generator starts from. Each map is made anew, and takes only its number of colours from this.
GeometryPtr generated_shape(const Plan& plan, const Arm& arm) {
  const std::optional<MapSize>& map = plan.corpus().order().map;
  if (!map) return plan.geometry_of(arm);
  for (const Setting* holder : {&plan.root(), &arm.settings}) {
    if (const Setting* geometry = holder->find("geometry")) throw geometry->fault("'map' makes its own geometry");
  }
  const long usual = plan.root().whole_or("size", kUsualColours, kMinColours, kMaxSize);
  const auto colours = static_cast<int>(arm.settings.whole_or("size", usual, kMinColours, kMaxSize));
  Random random(0);
  return plan.root().at("generate").blamed([&] { return colourable_map(*map, colours, random, {}); });
}

}  // namespace

PuzzleMaker::PuzzleMaker(const Plan& plan) : plan_(plan) {
  std::vector<std::string> names;
  for (const Arm& arm : plan.arms()) {
    std::string name = arm.geometry ? arm.geometry->name() : "";
    if (plan.corpus().file().empty()) {
      const GeometryPtr& geometry = shapes_.emplace_back(generated_shape(plan, arm));
      if (const Setting* generate = plan.root().find("generate")) {
        generate->blamed([&] { refuse_if_impossible(plan.corpus().order(), *geometry); });
      }
      name = fmt::format("{} {}", geometry->name(), geometry->size());
    }
    names.push_back(name);
    twins_.push_back(std::ranges::find(names, name) - names.begin());
  }
}

PuzzleMaker::~PuzzleMaker() = default;

// The reader would build the geometry anew for each line, which takes longer than an easy solve.
Position PuzzleMaker::read(const std::string& geometry, const std::string& line) {
  auto known = geometries_.find(geometry);
  if (known == geometries_.end()) {
    constexpr std::size_t kMostKept = 64;  // each killer or map has a geometry of its own
    if (geometries_.size() == kMostKept) geometries_.clear();
    known = geometries_.try_emplace(geometry, GeometrySpec(geometry)).first;
  }
  const GeometrySpec& spec = known->second.spec();
  if (line.find(':') != std::string::npos || spec.has_outline()) return read_position(line, spec);
  const GeometryPtr& built = known->second.with_cells(line.size());
  return {built, read_symbols(line, built->size())};
}

// An arm's geometry takes the place of the experiment's. What a puzzle has beyond that and its houses must stay.
std::string PuzzleMaker::geometry_for(const Entry& entry, const Arm& arm) {
  if (!arm.geometry) return entry.geometry;
  const std::string& usual = plan_.spec_of({}).name();
  const std::string& name = arm.geometry->name();
  if (entry.geometry == usual || entry.geometry == name) return name;
  if (read(entry.geometry, entry.position).geometry().is_plain()) return name;
  if (entry.geometry.starts_with(usual + '+')) return name + entry.geometry.substr(usual.size());
  throw InputError("the puzzle has an outline or constraints of its own, which the arm's geometry would drop");
}

Puzzle PuzzleMaker::make(const Entry& entry, std::size_t arm) {
  const Arm& user = plan_.arms()[arm];
  if (!entry.position.empty()) {
    Puzzle puzzle{user.geometry ? user.geometry->name() : entry.geometry};
    try {
      puzzle.geometry = geometry_for(entry, user);
      puzzle.position = read(puzzle.geometry, entry.position);
      puzzle.size = puzzle.position->geometry().size();
    } catch (const InputError& error) {
      puzzle.error = error.what();
    }
    return puzzle;
  }
  Puzzle puzzle{shapes_[arm]->name(), shapes_[arm]->size()};
  const Deadline deadline = plan_.definition().script.stop.at_most(plan_.corpus().generator_seconds());
  try {
    std::unique_ptr<Generator>& generator = generators_[twins_[arm]];
    if (!generator) generator = std::make_unique<Generator>(shapes_[arm], plan_.corpus().order(), deadline);
    puzzle.position = generator->generate(plan_.definition().seed, entry.number - 1, deadline).puzzle;
    puzzle.geometry = puzzle.position->geometry().name();  // with any cages or regions that were made for it
  } catch (const TimedOut&) {
    puzzle.error = "the generator ran out of time";
    puzzle.timed_out = true;
  }
  return puzzle;
}

std::vector<std::pair<Entry, Position>> all_puzzles(const Plan& plan, std::size_t arm) {
  std::vector<std::pair<Entry, Position>> puzzles;
  PuzzleMaker maker(plan);
  for (const Corpus::Reader next = plan.corpus().reader(plan.corpus().census()); std::optional<Entry> entry = next();) {
    if (!entry->error.empty()) continue;
    Puzzle puzzle = maker.make(*entry, arm);
    if (puzzle.position) puzzles.emplace_back(std::move(*entry), std::move(*puzzle.position));
  }
  return puzzles;
}

}  // namespace kempe::experiment
