#include "kempe/picture/scene.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "kempe/core/sort_unique.hpp"
#include "kempe/picture/words.hpp"

namespace kempe {
namespace {

bool lists(const std::vector<int>& list, int member) { return std::ranges::find(list, member) != list.end(); }

WideCells cells_of(const Candidates& candidates) {
  WideCells cells;
  for (const Candidate candidate : candidates) cells.insert(candidate.cell);
  return cells;
}

// The same candidates can be the truth of a cell and of several houses. A house that the text names goes first.
std::optional<Truth> truth_of(const Position& position, Candidates members, const std::vector<House>& named) {
  if (members.empty()) return std::nullopt;
  sort_unique(members);
  const auto [cell, digit] = members.front();
  Truths readings = {Truth::of_cell(cell)};
  for (const House house : position.geometry().houses_of(cell)) {
    readings.insert(lists(named, house) ? readings.begin() : readings.end(), Truth::of_house(house, digit));
  }
  for (const Truth truth : readings) {
    Candidates own = position.candidates_of(truth);
    sort_unique(own);
    if (own == members) return truth;
  }
  return std::nullopt;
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
  for (const House house : geometry.houses_of(single.cell)) {
    for (const Cell peer : geometry.cells(house)) {
      if (!position.is_filled(peer) || !left.contains(position.filling()[peer])) continue;
      left.erase(position.filling()[peer]);
      scene.sources.push_back(peer);
    }
  }
  scene.needs_marks = left.any();
}

// Houses help where they are the frame of the pattern: one house with several digits, or one digit in several houses.
bool is_framed(const Truths& truths) {
  Truths of_houses = truths;
  std::erase_if(of_houses, [](Truth truth) { return truth.is_cell(); });
  const auto all_share = [&](int Truth::*part) {
    return std::ranges::all_of(of_houses, [&](Truth truth) { return truth.*part == of_houses.front().*part; });
  };
  return all_share(&Truth::index) || all_share(&Truth::digit);
}

bool has_arrow_within(const Scene& scene, const Candidates& members) {
  const auto is_member = [&](Candidate candidate) { return std::ranges::count(members, candidate) > 0; };
  return std::ranges::any_of(scene.arrows, [&](const Arrow& arrow) {
    return arrow.kind == Arrow::Kind::kStrong && std::ranges::all_of(arrow.from, is_member) &&
           std::ranges::all_of(arrow.to, is_member);
  });
}

void show_truths(const Position& position, const Step& step, WideCells& cells, Scene& scene) {
  constexpr std::size_t kMostJoined = 24;  // more lines than this hide the grid
  const std::vector<House> named = named_houses(position.geometry(), step.text);
  std::vector<std::optional<Truth>> readings;
  Truths truths;
  for (const Candidates& members : step.truths) {
    scene.give(members, Role::kTruth);
    if (const std::optional<Truth>& truth = readings.emplace_back(truth_of(position, members, named))) {
      truths.push_back(*truth);
    }
  }
  const bool shows_houses = scene.arrows.empty() && is_framed(truths);
  for (std::size_t i = 0; i < readings.size(); ++i) {
    const std::optional<Truth>& truth = readings[i];
    if (truth && truth->is_cell()) {
      cells.insert(truth->index);
    } else if (truth && shows_houses && (lists(named, truth->index) || step.truths[i].size() == 1)) {
      scene.base.push_back(truth->index);
    } else if (step.truths[i].size() > 1 && !has_arrow_within(scene, step.truths[i])) {
      scene.joined.push_back(step.truths[i]);
    }
  }
  sort_unique(scene.base);
  if (scene.joined.size() > kMostJoined) scene.joined.clear();
  for (const House house : named) {
    if (shows_houses && step.closed.empty() && !lists(scene.base, house)) scene.cover.push_back(house);
  }
  const bool is_single = step.truths.size() == 1 && step.place == step.truths.front() && step.place.size() == 1;
  if (!is_single || truths.empty()) return;
  if (truths.front().is_cell()) return count_peers(position, step.place.front(), scene);
  cross_hatch(position, truths.front(), step.place.front().cell, scene);
}

}  // namespace

void Scene::give(const Candidates& candidates, Role role) {
  for (const Candidate candidate : candidates) roles[candidate] = std::max(roles[candidate], role);
}

void Scene::add(const Arrow& arrow) {
  if (arrow.from == arrow.to || std::ranges::find(arrows, arrow) != arrows.end()) return;
  arrows.push_back(arrow);
  if (arrow.kind != Arrow::Kind::kStrong) return;
  give(arrow.from, Role::kOff);
  give(arrow.to, Role::kOn);
}

Scene scene_of(const Position& position, const Step& step) {
  Scene scene;
  trace_arrows(position, step, scene);

  // A cell that the text names only for what it loses has its struck candidates, and needs no more.
  WideCells premises;
  for (const Candidates& members : step.truths) premises |= cells_of(members);
  WideCells cells = WideCells::from(named_cells(position.geometry(), step.text)) - (cells_of(step.remove) - premises);
  show_truths(position, step, cells, scene);

  WideCells system;
  for (const Candidates& entry : step.closed) {
    scene.give(entry, Role::kClosed);
    system |= cells_of(entry);
  }
  scene.system = system.list();
  scene.cells = (cells - system - cells_of(step.place)).list();
  scene.give(step.remove, Role::kRemove);
  scene.give(step.place, Role::kPlace);
  if (scene.roles.empty()) scene.needs_marks = position.has_marks() || !position.deleted().empty();
  return scene;
}

}  // namespace kempe
