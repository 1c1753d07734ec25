// A group is known by colours of the cells, which are hashes of how each stands to the cells that are fixed. Symmetries
// are found by fixing more cells on both sides until all colours differ, and are then confirmed house by house. Groups
// are made on demand and kept: a search of the classic grid meets only a few thousand.
//
// The least image is Linton's, from "Finding the smallest image of a set" (ISSAC 2004). It grows a cell at a time, and
// keeps every image that begins so.

#include "kempe/research/analysis/cell_symmetries.hpp"

#include <algorithm>
#include <cassert>
#include <numeric>
#include <utility>

#include "kempe/core/random.hpp"
#include "kempe/core/sort_unique.hpp"

namespace kempe {
namespace {

std::vector<Cell> cells_by_colour(const std::vector<std::uint64_t>& colours) {
  std::vector<Cell> cells(colours.size());
  std::iota(cells.begin(), cells.end(), 0);
  std::ranges::sort(cells, {}, [&](Cell cell) { return std::pair(colours[cell], cell); });
  return cells;
}

std::uint64_t digest_of(const std::vector<std::uint64_t>& colours) {
  return std::accumulate(colours.begin(), colours.end(), std::uint64_t{0});
}

std::vector<Cell> lone_cells(const std::vector<std::uint64_t>& colours) {
  const std::vector<Cell> cells = cells_by_colour(colours);
  std::vector<Cell> lone;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const auto is_twin = [&](std::size_t other) {
      return other < cells.size() && colours[cells[other]] == colours[cells[i]];
    };
    if (!is_twin(i - 1) && !is_twin(i + 1)) lone.push_back(cells[i]);
  }
  std::ranges::sort(lone);
  return lone;
}

// Sets of cells of one size, end to end.
using ImageList = std::vector<std::uint16_t>;

void drop_repeated_images(ImageList& images, std::size_t size) {
  std::vector<ImageList> each;
  each.reserve(images.size() / size);
  for (std::size_t first = 0; first < images.size(); first += size) {
    std::ranges::sort(each.emplace_back(&images[first], &images[first] + size));
  }
  sort_unique(each);
  images.clear();
  for (const ImageList& image : each) images.insert(images.end(), image.begin(), image.end());
}

}  // namespace

CellSymmetries::CellSymmetries(const Geometry& geometry, Deadline deadline, const Tie& tie)
    : geometry_(geometry), deadline_(std::move(deadline)) {
  require_plain(geometry, "the catalogue of impossible patterns");
  const int count = geometry.cell_count();
  const std::vector<WideCells>& peers = geometry.masks<WideCells>().peers;
  relations_.resize(static_cast<std::size_t>(count) * count);
  Colours colours(count);
  for (Cell one = 0; one < count; ++one) {
    deadline_.throw_if_passed();
    for (Cell other = 0; other < count; ++other) {
      const auto houses =
          std::ranges::count_if(geometry.houses_of(one), [&](House house) { return geometry.contains(house, other); });
      const long shared = houses * (count + 1) + (peers[one] & peers[other]).size();
      const long relation = 4 * shared + (one == other ? 2 : 0) + (tie && tie(one, other) ? 1 : 0);
      relations_[one * count + other] = relation;
      colours[one] += Random(relation).next();
    }
  }
  whole_ = &group_of(std::move(colours), [] { return std::vector<Permutation>(); });
}

CellSymmetries::Colours CellSymmetries::singled_out(Colours colours, Cell cell) const {
  const std::uint32_t* relation = &relations_[cell * colours.size()];
  for (std::uint64_t& colour : colours) colour = Random(colour + *relation++).next();
  return colours;
}

bool CellSymmetries::is_symmetry(const Permutation& images) const {
  const std::size_t count = images.size();
  for (std::size_t one = 0; one < count; ++one) {
    for (std::size_t other = 0; other < count; ++other) {
      if (relations_[one * count + other] != relations_[images[one] * count + images[other]]) return false;
    }
  }
  const std::vector<WideCells>& houses = geometry_.masks<WideCells>().houses;
  return std::ranges::all_of(houses, [&](const WideCells& house) {
    WideCells image;
    for (const Cell cell : house) image.insert(images[cell]);
    return std::ranges::count(houses, image) > 0;
  });
}

// Seeks a symmetry that takes each cell to one that has, in `to`, the colour that it has in `from`.
bool CellSymmetries::match(const Colours& from, const Colours& to, Permutation& found) const {
  if (digest_of(from) != digest_of(to)) return false;
  deadline_.throw_if_passed();
  const std::vector<Cell> sources = cells_by_colour(from);
  const auto twin = std::ranges::adjacent_find(sources, {}, [&](Cell cell) { return from[cell]; });
  if (twin == sources.end()) {
    const std::vector<Cell> targets = cells_by_colour(to);
    for (std::size_t i = 0; i < sources.size(); ++i) found[sources[i]] = targets[i];
    return is_symmetry(found);
  }
  const Colours finer = singled_out(from, *twin);
  for (Cell cell = 0; cell < geometry_.cell_count(); ++cell) {
    if (to[cell] == from[*twin] && match(finer, singled_out(to, cell), found)) return true;
  }
  return false;
}

inline void CellSymmetries::Group::lead_back(std::span<std::uint16_t> cells, std::size_t place) const {
  while (cells[place] != least_[cells[place]]) {
    const std::uint16_t* const step = generators_[step_[cells[place]]].data();
    for (std::uint16_t& cell : cells) cell = step[cell];
  }
}

// Schreier's generators, along a random walk. They spare most searches, and make the ways back short.
std::vector<CellSymmetries::Permutation> CellSymmetries::Group::random_members_fixing(Cell first) const {
  constexpr int kTries = 12;
  constexpr int kStepsBetween = 5;
  Permutation walk(least_.size());
  std::iota(walk.begin(), walk.end(), 0);
  Random random(first);
  std::vector<Permutation> members;
  for (int step = 1; step <= kTries * kStepsBetween; ++step) {
    const Permutation& next = generators_[random.below(static_cast<int>(generators_.size()))];
    for (std::uint16_t& cell : walk) cell = next[cell];
    if (step % kStepsBetween == 0) lead_back(members.emplace_back(walk), first);
  }
  std::erase_if(members, [](const Permutation& each) { return std::ranges::is_sorted(each); });
  sort_unique(members);
  return members;
}

// `members` gives some that are known without a search.
const CellSymmetries::Group& CellSymmetries::group_of(Colours colours,
                                                      const std::function<std::vector<Permutation>()>& members) const {
  const int count = geometry_.cell_count();
  std::unique_ptr<Group>& known = groups_[lone_cells(colours)];
  if (known) return *known;
  constexpr std::size_t kMostCellsOfGroups = 8'000'000;  // about a gigabyte
  if (groups_.size() * count > kMostCellsOfGroups) {
    throw InputError("the symmetries of larger patterns on this grid do not fit in memory; lower --max-cells");
  }
  auto group = std::make_unique<Group>();
  group->generators_ = members();
  group->least_.assign(count, count);
  group->step_.resize(count);
  group->orbits_.resize(count);
  group->fixing_ = std::vector<std::atomic<const Group*>>(count);
  // Breadth first, so that few steps lead back.
  const auto close_orbit = [&](Cell first) {
    std::vector<Cell>& orbit = group->orbits_[first];
    for (std::size_t done = 0; done < orbit.size();) {
      const WideCells reached = WideCells::from(orbit);
      done = orbit.size();
      for (Cell cell = first + 1; cell < count; ++cell) {
        if (group->least_[cell] != count || colours[cell] != colours[first]) continue;
        const auto step = std::ranges::find_if(
            group->generators_, [&](const Permutation& images) { return reached.contains(images[cell]); });
        if (step == group->generators_.end()) continue;
        group->least_[cell] = first;
        group->step_[cell] = step - group->generators_.begin();
        orbit.push_back(cell);
      }
    }
  };
  for (Cell first = 0; first < count; ++first) {
    if (group->least_[first] != count) continue;
    group->least_[first] = first;
    group->orbits_[first] = {first};
    close_orbit(first);
    for (Cell cell = first + 1; cell < count; ++cell) {
      if (group->least_[cell] != count || colours[cell] != colours[first]) continue;
      if (Permutation found(count); match(singled_out(colours, cell), singled_out(colours, first), found)) {
        group->generators_.push_back(std::move(found));
        close_orbit(first);
      }
    }
  }
  group->colours_ = std::move(colours);
  return *(known = std::move(group));
}

const CellSymmetries::Group& CellSymmetries::fixing(const Group& group, Cell first) const {
  assert(group.least(first) == first);
  if (group.orbit(first).size() == 1) return group;
  if (const Group* known = group.fixing_[first].load(std::memory_order_acquire)) return *known;
  const std::scoped_lock lock(mutex_);
  const Group& smaller =
      group_of(singled_out(group.colours_, first), [&] { return group.random_members_fixing(first); });
  group.fixing_[first].store(&smaller, std::memory_order_release);
  return smaller;
}

std::vector<CellSymmetries::Permutation> CellSymmetries::generators() const {
  std::vector<Permutation> all;
  const Group* group = whole_;
  for (Cell cell = 0; !group->is_trivial(); group = &fixing(*group, cell++)) {
    all.insert(all.end(), group->generators_.begin(), group->generators_.end());
  }
  sort_unique(all);
  return all;
}

double CellSymmetries::order() const {
  double order = 1;
  const Group* group = whole_;
  for (Cell cell = 0; !group->is_trivial(); group = &fixing(*group, cell++)) {
    order *= static_cast<double>(group->orbit(cell).size());
  }
  return order;
}

// Without `least`, it stops with false as soon as an image comes before the cells themselves.
bool CellSymmetries::minimise(std::span<const Cell> cells, std::vector<Cell>* least) const {
  constexpr std::size_t kMostRepeats = 1024;
  thread_local ImageList images;  // what is left of each, after the beginning that they share
  thread_local ImageList longer;
  images.assign(cells.begin(), cells.end());
  const Group* group = whole_;
  for (std::size_t size = cells.size(); size > 0; --size) {
    const std::uint16_t* const firsts = group->least_.data();
    Cell next = geometry_.cell_count();
    for (const Cell cell : images) next = std::min<Cell>(next, firsts[cell]);
    if (least != nullptr) least->push_back(next);
    if (least == nullptr && next < cells[cells.size() - size]) return false;
    longer.clear();
    for (std::size_t first = 0; first < images.size(); first += size) {
      const std::span<const std::uint16_t> image(&images[first], size);
      for (std::size_t i = 0; i < size; ++i) {
        if (firsts[image[i]] != next) continue;
        longer.insert(longer.end(), image.begin(), image.end());
        const std::span<std::uint16_t> moved = std::span(longer).last(size);
        group->lead_back(moved, i);
        moved[i] = moved.back();
        longer.pop_back();
      }
    }
    std::swap(images, longer);
    if (images.size() > kMostRepeats * size) {
      deadline_.throw_if_passed();
      drop_repeated_images(images, size - 1);
    }
    group = &fixing(*group, next);
  }
  return true;
}

std::vector<Cell> CellSymmetries::least_image(std::span<const Cell> cells) const {
  std::vector<Cell> least;
  least.reserve(cells.size());
  minimise(cells, &least);
  return least;
}

bool CellSymmetries::is_least(std::span<const Cell> cells) const { return minimise(cells, nullptr); }

}  // namespace kempe
