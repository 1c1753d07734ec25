// Singles, sets and fish cite only their truths. The houses that make the count work are found again here.

#include <algorithm>
#include <cassert>
#include <optional>
#include <utility>

#include "kempe/picture/premises.hpp"

namespace kempe {
namespace {

bool lists(const std::vector<int>& list, int member) { return std::ranges::find(list, member) != list.end(); }

// The filled cell that bars the first of the open cells without sharing a house with it, and all that it so bars.
Hatch hatch_by_conflicts(const Position& position, Digit digit, std::vector<Cell> open) {
  const Geometry& geometry = position.geometry();
  const std::vector<Cell>& peers = geometry.peers(open.front());
  const auto source = std::ranges::find(peers, digit, [&](Cell peer) { return position.filling()[peer]; });
  if (source == peers.end()) return {};
  std::erase_if(open, [&](Cell cell) { return !geometry.sees(*source, cell); });
  return {.source = *source, .barred = std::move(open)};
}

// Takes the filled cell that bars most, again and again. Of equals, one on a line goes first.
void cross_hatch(const Position& position, Truth truth, Cell single, Scene& scene) {
  const Geometry& geometry = position.geometry();
  std::vector<Cell> open = geometry.cells(truth.index);
  std::erase_if(open, [&](Cell cell) { return cell == single || position.is_filled(cell); });
  while (!open.empty()) {
    Hatch best;
    for (House house = 0; house < geometry.house_count(); ++house) {
      const auto source =
          std::ranges::find(geometry.cells(house), truth.digit, [&](Cell cell) { return position.filling()[cell]; });
      if (source == geometry.cells(house).end()) continue;
      const HouseKind kind = geometry.kind(house);
      const bool is_straight = kind == HouseKind::kRow || kind == HouseKind::kColumn || kind == HouseKind::kDiagonal;
      Hatch hatch{*source, house, is_straight, open};
      std::erase_if(hatch.barred, [&](Cell cell) { return !geometry.contains(house, cell); });
      if (std::pair(hatch.barred.size(), is_straight) > std::pair(best.barred.size(), best.is_straight))
        best = std::move(hatch);
    }
    if (best.barred.empty()) best = hatch_by_conflicts(position, truth.digit, open);
    if (best.barred.empty()) break;
    std::erase_if(open, [&](Cell cell) { return lists(best.barred, cell); });
    scene.sources.push_back(best.source);
    scene.hatches.push_back(std::move(best));
  }
  scene.needs_marks = !open.empty();
}

// For each other digit, the filled cell that bars it from a naked single.
void count_peers(const Position& position, Candidate single, Scene& scene) {
  const Geometry& geometry = position.geometry();
  DigitSet left = geometry.digits().without(single.digit);
  const auto take = [&](const std::vector<Cell>& peers) {
    for (const Cell peer : peers) {
      if (!position.is_filled(peer) || !left.contains(position.filling()[peer])) continue;
      left.erase(position.filling()[peer]);
      scene.sources.push_back(peer);
    }
  };
  for (const House house : geometry.houses_of(single.cell)) take(geometry.cells(house));
  take(geometry.peers(single.cell));
  scene.needs_marks = left.any();
}

// Looks for as many other houses as the base has, which together hold some cells.
class CoverSearch {
 public:
  CoverSearch(const Geometry& geometry, const std::vector<House>& base) : geometry_(geometry), base_(base) {}

  // Empty if it finds none. Lines across the base are tried alone first, since most fish have such a cover.
  std::vector<House> find(const WideCells& cells) {
    const HouseKind across = geometry_.kind(base_.front()) == HouseKind::kRow ? HouseKind::kColumn : HouseKind::kRow;
    if (!extend(cells, across)) extend(cells, std::nullopt);
    return std::exchange(cover_, {});
  }

 private:
  bool extend(const WideCells& open, std::optional<HouseKind> kind) {
    if (open.empty()) return true;
    if (cover_.size() == base_.size() || --tries_left_ < 0) return false;
    for (const House house : geometry_.houses_of(open.front())) {
      if (lists(base_, house) || (kind && geometry_.kind(house) != kind)) continue;
      cover_.push_back(house);
      if (extend(open - geometry_.masks<WideCells>().houses[house], kind)) return true;
      cover_.pop_back();
    }
    return false;
  }

  const Geometry& geometry_;
  const std::vector<House>& base_;
  std::vector<House> cover_;
  long tries_left_ = 100'000;  // the search is exponential, and a picture is right without a cover
};

// The cover holds the removals, and all of the base but its fins, which conflict with the removals. If no one cover
// serves all removals, as in a siamese fish, each gets its own.
void cover_fish(const Geometry& geometry, const Step& step, Scene& scene) {
  CoverSearch search(geometry, scene.base);
  const auto cover_for = [&](const Candidates& removals, bool has_fins) {
    WideCells cells = cell_set_of(removals);
    for (const Candidates& truth : step.truths) {
      for (const Candidate member : truth) {
        const auto conflicts = [&](Candidate removal) { return geometry.conflict(member, removal); };
        if (!has_fins || !std::ranges::all_of(removals, conflicts)) cells.insert(member.cell);
      }
    }
    const std::vector<House> cover = search.find(cells);
    for (const House house : cover) add_once(scene.cover, house);
    return !cover.empty();
  };
  // With extra conflicts, every member could pass for a fin.
  if (cover_for(step.remove, false) || geometry.has_extra_conflicts() || cover_for(step.remove, true)) return;
  for (const Candidate removal : step.remove) cover_for({removal}, true);
}

// The houses that hold all cells of a naked set, and something that it removes.
void cover_set(const Geometry& geometry, const Step& step, Scene& scene) {
  for (const House house : geometry.houses_of(scene.cells.front())) {
    const WideCells& cells = geometry.masks<WideCells>().houses[house];
    if (WideCells::from(scene.cells).within(cells) && cells.meets(cell_set_of(step.remove)))
      scene.cover.push_back(house);
  }
}

void find_summed(const Geometry& geometry, Scene& scene) {
  WideCells cells = WideCells::from(scene.cells);
  for (const int place : scene.constraints) cells |= WideCells::from(geometry.constraints()[place].cells);
  for (House house = 0; house < geometry.house_count(); ++house) {
    if (geometry.masks<WideCells>().houses[house].within(cells)) scene.summed.push_back(house);
  }
}

}  // namespace

void show_count(const Position& position, const Step& step, Scene& scene) {
  assert(step.argument.empty());
  if (!step.constraints.empty()) return find_summed(position.geometry(), scene);
  if (step.truths.size() == 1 && step.place.size() == 1 && step.place == step.truths.front()) {
    const Candidate single = step.place.front();
    if (!scene.base.empty())
      cross_hatch(position, Truth::of_house(scene.base.front(), single.digit), single.cell, scene);
    if (!std::exchange(scene.cells, {}).empty()) count_peers(position, single, scene);
    return;
  }
  if (step.remove.empty() || step.truths.empty() || !step.closed.empty()) return;
  if (scene.cells.size() == step.truths.size()) cover_set(position.geometry(), step, scene);
  if (scene.base.size() == step.truths.size()) cover_fish(position.geometry(), step, scene);
}

}  // namespace kempe
