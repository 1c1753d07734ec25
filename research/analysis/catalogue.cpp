#include "kempe/research/analysis/catalogue.hpp"

#include <algorithm>
#include <span>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "kempe/encodings/diagram_solver.hpp"
#include "kempe/solver/engine.hpp"

namespace kempe {
namespace {

constexpr std::string_view kCatalogueWords = "the catalogue of closed systems";

constexpr int kFewestCells = 4;

std::vector<int> part_sizes(const Geometry& geometry, const Swap& swap) {
  std::vector<int> sizes;
  for (std::vector<Cell> rest = changed_cells(swap); !rest.empty();) {
    std::vector<Cell> part = {rest.back()};
    rest.pop_back();
    for (std::size_t i = 0; i < part.size(); ++i) {
      const auto seen =
          std::partition(rest.begin(), rest.end(), [&](Cell cell) { return !geometry.sees(part[i], cell); });
      std::copy(seen, rest.end(), std::back_inserter(part));
      rest.erase(seen, rest.end());
    }
    sizes.push_back(static_cast<int>(part.size()));
  }
  std::ranges::sort(sizes);
  return sizes;
}

// The witness with this filling in the system's cells.
Candidates grid_with(const Filling& witness, const Candidates& filling) {
  Candidates grid;
  for (Cell cell = 0; cell < std::ssize(witness); ++cell) grid.push_back({cell, witness[cell]});
  for (const Candidate own : filling) grid[own.cell] = own;
  return grid;
}

// Has Z3 show that each witness is a solution with either filling. One diagram with the marks of them all serves for
// every question, which is far cheaper than a diagram each.
void confirm(const GeometryPtr& geometry, std::span<const CatalogueEntry> entries, const Deadline& deadline) {
  Diagram all = Diagram::blank(geometry);
  for (const CatalogueEntry& entry : entries) {
    all.mark(grid_with(entry.witness, {}));
    all.mark(after(entry.swap));
  }
  DiagramSolver solver;
  solver.load(all);
  for (const CatalogueEntry& entry : entries) {
    const Candidates grid = grid_with(entry.witness, {});
    if (grid == grid_with(entry.witness, before(entry.swap)) && solver.has_filling_with(grid, deadline) &&
        solver.has_filling_with(grid_with(entry.witness, after(entry.swap)), deadline)) {
      continue;
    }
    throw std::logic_error(fmt::format("Z3 refutes the witness of the system {}", entry.name));
  }
}

}  // namespace

void one_by_one(std::size_t count, const std::function<void(std::size_t)>& task) {
  for (std::size_t i = 0; i < count; ++i) task(i);
}

Catalogue::Catalogue(GeometryPtr geometry, Deadline deadline, ForEach for_each)
    : geometry_(std::move(geometry)), deadline_(std::move(deadline)), for_each_(std::move(for_each)) {
  require_plain(*geometry_, kCatalogueWords);
  orbits_ = cell_orbits(*geometry_, deadline_);
}

std::optional<Filling> Catalogue::witness_of(const Swap& swap) const {
  deadline_.throw_if_passed();
  Filling givens(geometry_->cell_count(), kBlank);
  for (const Change& change : swap) givens[change.cell] = change.from;
  SolutionCount found = count_solutions({geometry_, givens}, 1, Engine::kAutomatic, deadline_);
  if (found.count == 0) return std::nullopt;
  return std::move(found.examples.front());
}

std::vector<CatalogueEntry> Catalogue::unconfirmed(SystemKind kind) const {
  std::vector<std::vector<Swap>> by_orbit(orbits_.size());
  for_each_(orbits_.size(),
            [&](std::size_t i) { by_orbit[i] = system_shapes(*geometry_, kind, orbits_, i, deadline_); });
  std::vector<CatalogueEntry> entries;
  for (std::vector<Swap>& swaps : by_orbit) {
    for (Swap& swap : swaps) entries.push_back({.swap = std::move(swap)});
  }
  for_each_(entries.size(), [&](std::size_t i) {
    entries[i].witness = witness_of(entries[i].swap).value_or(Filling());
    entries[i].parts = part_sizes(*geometry_, entries[i].swap);
  });
  std::erase_if(entries, [](const CatalogueEntry& entry) { return entry.witness.empty(); });
  const std::string stem = kind.complete ? "complete" : fmt::format("{}-{}", kind.cells, kind.digits);
  for (std::size_t i = 0; i < entries.size(); ++i) entries[i].name = fmt::format("{}-{}", stem, i + 1);
  return entries;
}

std::vector<CatalogueEntry> Catalogue::entries(SystemKind kind) const {
  constexpr std::size_t kPerSolver = 1024;  // starting Z3 costs as much as many checks
  std::vector<CatalogueEntry> found = unconfirmed(kind);
  for_each_((found.size() + kPerSolver - 1) / kPerSolver, [&](std::size_t batch) {
    const std::size_t first = batch * kPerSolver;
    confirm(geometry_, std::span(found).subspan(first, std::min(kPerSolver, found.size() - first)), deadline_);
  });
  return found;
}

std::vector<std::optional<std::string>> Catalogue::names_of(const std::vector<Swap>& systems) const {
  const std::vector<CatalogueEntry> known = unconfirmed(kind_of(systems.front()));
  ShapeSet shapes(*geometry_, deadline_);
  for (const CatalogueEntry& entry : known) shapes.insert(figure_of(entry.swap));
  std::vector<std::optional<std::string>> names;
  for (const Swap& system : systems) {
    const std::optional<std::size_t> number = shapes.find(figure_of(system));
    names.push_back(number ? std::optional(known[*number].name) : std::nullopt);
  }
  return names;
}

SystemKind kind_of(const Swap& system) { return {static_cast<int>(system.size()), changed_digits(system).size()}; }

std::vector<SystemKind> requested_kinds(const Geometry& geometry, const CatalogueRequest& request) {
  require_plain(geometry, kCatalogueWords);
  const int size = geometry.size();
  if (request.complete) {
    if (request.digits.value_or(2) != 2 || request.max_cells) {
      throw InputError(
          "--complete lists two digits in all their cells, so it takes no --max-cells and no other --digits");
    }
    return {{2 * size, 2, true}};
  }
  const int fewest = request.digits.value_or(2);
  const int most = request.digits.value_or(size);
  if (most > size) throw InputError(fmt::format("--digits is {}, but the grid has only {}", most, size));
  const int usual = most == 2 ? 2 * size : std::max(CatalogueRequest::kUsualMaxCells, 2 * fewest);
  const int max_cells = request.max_cells.value_or(usual);
  if (max_cells < 2 * fewest) {
    throw InputError(fmt::format("a system of {} digits has at least {} cells, but --max-cells is {}", fewest,
                                 2 * fewest, max_cells));
  }
  std::vector<SystemKind> kinds;
  for (int cells = kFewestCells; cells <= std::min(max_cells, most * size); ++cells) {
    for (int digits = fewest; digits <= most; ++digits) {
      // Each digit has from two to `size` cells, and two digits have equally many.
      if (2 * digits <= cells && cells <= digits * size && (digits > 2 || cells % 2 == 0)) {
        kinds.push_back({cells, digits});
      }
    }
  }
  return kinds;
}

}  // namespace kempe
