#include "kempe/picture/argument_scenes.hpp"

#include <algorithm>
#include <cassert>
#include <optional>
#include <utility>

#include "kempe/picture/premises.hpp"

namespace kempe {
namespace {

constexpr std::size_t kMostReached = 3;  // lines to more removals, or from more ends, would drown the chain

// The ends of arrows that are several places of one digit. A lemma has its outline instead.
void show_groups(Scene& scene) {
  for (const Arrow& arrow : scene.arrows) {
    for (const Candidates* node : {&arrow.from, &arrow.to}) {
      const WideCells cells = cell_set_of(*node);
      bool is_group = arrow.kind != Arrow::Kind::kReach && node->size() > 1;
      for (const Candidate member : *node) is_group &= member.digit == node->front().digit;
      for (const std::vector<Cell>& set : scene.sets) is_group &= !cells.within(WideCells::from(set));
      if (is_group && std::ranges::count(scene.groups, *node) == 0) scene.groups.push_back(*node);
    }
  }
}

}  // namespace

ArgumentScenes::ArgumentScenes(const Position& position, const Step& step)
    : position_(position), step_(step), lines_(step.argument), links_(read_links(position.geometry(), step)) {}

// The arrows of a net cross each other far sooner than those of a chain, and a nested case would contradict them.
ArgumentScenes::Detail ArgumentScenes::readable_detail() const {
  constexpr std::size_t kMostInChains = 200;
  constexpr std::size_t kMostInNets = 20;
  constexpr std::size_t kMostForCauses = 56;  // these come to at most half as many arrows
  std::size_t in_nets = 0;
  std::size_t in_chains = 0;
  for (std::size_t i = 0; i < lines_.size(); ++i) {
    if (lines_[i].supposed.size() > 1) return Detail::kResults;
    if (!is_tried_pattern(i)) (lines_[i].supposed.empty() ? in_chains : in_nets) += links_[i].arrows.size();
  }
  if (in_chains > kMostInChains || in_nets > kMostForCauses) return Detail::kResults;
  return in_nets > kMostInNets ? Detail::kCauses : Detail::kLinks;
}

// Each candidate that is tried against one pattern strikes other members of it, so together they show only the pattern.
bool ArgumentScenes::is_tried_pattern(std::size_t index) const {
  const ArgumentLine& line = lines_[index];
  const bool is_pattern = line.uses.empty() ? links_[index].is_pattern() : links_[index].truths.size() > 1;
  return !line.supposed.empty() && line.then.empty() && is_pattern;
}

// A line that a count uses is not drawn, since the count's result is.
bool ArgumentScenes::is_counted(int index) const {
  return std::ranges::any_of(
      links_, [&](const LineLinks& links) { return links.is_count && std::ranges::count(links.uses, index) > 0; });
}

bool ArgumentScenes::removes(int index, Candidate candidate) const {
  const auto conflicts = [&](Candidate each) { return position_.geometry().conflict(each, candidate); };
  return all_but(lines_[index].supposed, {candidate}).empty() && std::ranges::all_of(lines_[index].then, conflicts);
}

// A link holds in both directions, and a loop or a colouring is argued from several ends. So each link is turned to
// agree with those that it touches: strong ones run from a node that fails, and weak ones from a node that holds.
void ArgumentScenes::show_chain(Scene& scene) const {
  std::vector<Arrow> waiting;
  for (std::size_t i = 0; i < lines_.size(); ++i) {
    if (!lines_[i].supposed.empty()) continue;
    for (const Arrow& arrow : links_[i].arrows) {
      if (arrow.kind != Arrow::Kind::kCause) waiting.push_back({arrow.kind, arrow.from, arrow.to});
    }
  }
  const auto role_of = [&](const Candidates& node) {
    const auto found = scene.roles.find(node.front());
    return found == scene.roles.end() ? Role::kTruth : found->second;
  };
  while (!waiting.empty()) {
    auto next = std::ranges::find_if(waiting, [&](const Arrow& each) {
      return role_of(each.from) != Role::kTruth || role_of(each.to) != Role::kTruth;
    });
    if (next == waiting.end()) next = waiting.begin();
    Arrow arrow = std::move(*next);
    waiting.erase(next);
    const Role start = arrow.kind == Arrow::Kind::kStrong ? Role::kOff : Role::kOn;
    const Role end = start == Role::kOff ? Role::kOn : Role::kOff;
    if (role_of(arrow.from) == end || (role_of(arrow.from) != start && role_of(arrow.to) == start)) {
      std::swap(arrow.from, arrow.to);
    }
    for (const Candidate member : arrow.from) scene.roles.try_emplace(member, start);
    for (const Candidate member : arrow.to) scene.roles.try_emplace(member, end);
    scene.add(arrow);
  }
}

// Outlines those of these lines that state a lemma about cells.
void ArgumentScenes::show_lemmas(const std::vector<int>& lines, Scene& scene) const {
  for (const int index : lines) {
    const LineLinks& links = links_[index];
    const std::vector<Cell> cells = cell_set_of(links.members).list();
    const bool is_lemma = lines_[index].supposed.empty() && links.is_pattern() && links.closed.empty();
    if (is_lemma && cells.size() == links.truths.size() && std::ranges::count(scene.sets, cells) == 0) {
      scene.sets.push_back(cells);
    }
  }
}

// The other lemmas that a line uses: the cells of a closed system, and the places of a pattern in houses.
void ArgumentScenes::show_used_patterns(int index, Scene& scene) const {
  for (const int used : links_[index].uses) {
    const LineLinks& links = links_[used];
    if (!lines_[used].supposed.empty() || !links.is_pattern()) continue;
    WideCells system = WideCells::from(scene.system);
    for (const Candidates& entry : links.closed) system |= cell_set_of(entry);
    scene.system = system.list();
    for (const Candidates& truth : links.truths) {
      if (cell_set_of(truth).size() == 1) continue;
      scene.give(truth, Role::kTruth);
      scene.joined.push_back(truth);
    }
  }
}

// From the ends of a chain, or the escapes of a pattern, to what the line removes.
void ArgumentScenes::show_reach(int index, Scene& scene) const {
  const ArgumentLine& line = lines_[index];
  if (!line.supposed.empty() || step_.remove.size() > kMostReached || !step_.place.empty()) return;
  std::vector<Candidates> ends = {all_but(line.then, links_[index].left), links_[index].left};
  if (ends.front().empty() || ends.back().empty()) {
    ends.clear();
    for (const Candidate escape : line.then) ends.push_back({escape});
  }
  for (const Candidate removal : step_.remove) {
    if (ends.size() > kMostReached || !removes(index, removal)) continue;
    for (const Candidates& end : ends) {
      // Within one cell a line would be too short to see, and says nothing.
      if (!cell_set_of(end).contains(removal.cell)) scene.add({Arrow::Kind::kReach, end, {removal}});
    }
  }
}

// Where a line with an empty `then` fails. A closed system has an outline of its own.
void ArgumentScenes::show_failure(int index, Scene& scene) const {
  const LineLinks& links = links_[index];
  if (!lines_[index].then.empty() || !links.closed.empty()) return;
  WideCells cells = cell_set_of(links.members) | WideCells::from(scene.emptied);
  const std::optional<Truth> truth = links.truths.size() == 1 ? read_truths(position_, links.truths)[0] : std::nullopt;
  if (truth && !truth->is_cell()) {
    cells |= position_.geometry().masks<WideCells>().houses[truth->index];
    std::erase(scene.base, truth->index);
  }
  scene.emptied = cells.list();
  scene.cells = (WideCells::from(scene.cells) - cells).list();
}

void ArgumentScenes::show_links(Scene& scene) const {
  show_chain(scene);
  for (std::size_t i = 0; i < lines_.size(); ++i) {
    if (lines_[i].supposed.empty() || is_tried_pattern(i)) continue;
    scene.give(links_[i].struck, Role::kOff);
    for (const Arrow& arrow : links_[i].arrows) scene.add({arrow.kind, arrow.from, arrow.to});
  }
  show_premises(position_, step_.truths, step_.closed, scene);
  show_groups(scene);
  for (int index = 0; index < std::ssize(lines_); ++index) show_reach(index, scene);
}

// From each cause straight to the result, past the member that it strikes. A failure has only such members.
void ArgumentScenes::show_causes(Scene& scene) const {
  for (std::size_t i = 0; i < lines_.size(); ++i) {
    for (const Arrow& arrow : links_[i].arrows) {
      if (arrow.kind != Arrow::Kind::kWeak || is_tried_pattern(i)) continue;
      scene.add(lines_[i].then.empty() ? arrow : Arrow{Arrow::Kind::kCause, arrow.from, lines_[i].then});
    }
  }
}

Scene ArgumentScenes::whole() const {
  Scene scene;
  const Detail detail = readable_detail();
  for (const LineLinks& links : links_) {
    std::vector<int> lemmas = links.uses;
    std::erase_if(lemmas, [&](int used) { return !links_[used].constraints.empty(); });  // its constraint is marked
    show_lemmas(lemmas, scene);
  }
  show_cited(position_.geometry(), step_.constraints, {}, scene);
  if (detail == Detail::kLinks) show_links(scene);
  if (detail != Detail::kLinks) show_premises(position_, {}, step_.closed, scene);
  if (detail == Detail::kCauses) show_causes(scene);
  for (int index = 0; index < std::ssize(lines_); ++index) {
    const ArgumentLine& line = lines_[index];
    if (line.supposed.empty()) {
      if (is_counted(index)) continue;
      // The nodes of a chain keep their two signs.
      for (const Candidate escape : line.then) {
        if (scene.roles[escape] == Role::kTruth) scene.give({escape}, Role::kOn);
      }
    } else if (line.supposed.size() == 1) {
      scene.give(line.supposed, Role::kSupposed);
      if (detail == Detail::kLinks && is_tried_pattern(index)) continue;
      show_failure(index, scene);
      if (line.then.empty()) scene.give(links_[index].struck, Role::kOff);
      if (line.then.size() == 1 && detail != Detail::kLinks) scene.numbers.try_emplace(line.then.front(), index + 1);
      if (line.then.size() == 1 || !scene.arrows.empty()) scene.give(line.then, Role::kOn);
    } else if (line.supposed.size() == 2 && line.then.empty()) {
      scene.give({line.supposed.back()}, Role::kRefuted);
      scene.numbers.try_emplace(line.supposed.back(), index + 1);
    }
  }
  show_cited(position_.geometry(), {}, step_.unless, scene);  // after the chain, which gives signs only where none is
  scene.give(step_.remove, Role::kRemove);
  scene.give(step_.place, Role::kPlace);
  return scene;
}

// What earlier lines have settled under the suppositions of this one. In a chain, these are its links so far.
void ArgumentScenes::show_earlier(int index, Scene& scene) const {
  constexpr int kMostEarlierLinks = 50;
  const Candidates& supposed = lines_[index].supposed;
  for (int earlier = 0; earlier < index; ++earlier) {
    const ArgumentLine& line = lines_[earlier];
    const Candidates extra = all_but(line.supposed, supposed);
    if (extra.size() == 1 && line.then.empty()) scene.give(extra, Role::kRefuted);
    if (extra.empty() && line.then.size() == 1) scene.give(line.then, Role::kKnown);
    if (!supposed.empty() || !extra.empty() || index - earlier > kMostEarlierLinks) continue;
    for (const Arrow& arrow : links_[earlier].arrows) {
      scene.add({arrow.kind, arrow.from, arrow.to, true});
      scene.give(arrow.from, Role::kTruth);
      scene.give(arrow.to, Role::kTruth);
    }
  }
}

Scene ArgumentScenes::line(int index) const {
  assert(index >= 0 && index < std::ssize(lines_));
  const ArgumentLine& line = lines_[index];
  const LineLinks& links = links_[index];
  Scene scene;
  for (const Arrow& arrow : links.arrows) {
    // In a net, the truth's cell or house says all that the strong arrows would.
    if (arrow.kind == Arrow::Kind::kStrong && !line.supposed.empty()) continue;
    scene.add(arrow);
    if (arrow.kind == Arrow::Kind::kCause) scene.give(arrow.from, Role::kSupposed);
  }
  show_cited(position_.geometry(), links.constraints, links.unless, scene);
  show_premises(position_, links.truths, links.closed, scene);
  show_lemmas(links.uses, scene);
  show_used_patterns(index, scene);
  show_earlier(index, scene);
  show_groups(scene);
  show_reach(index, scene);
  show_failure(index, scene);
  for (const int used : links.uses) scene.give(lines_[used].then, Role::kKnown);
  scene.give(links.struck, Role::kOff);
  scene.give(line.then, Role::kOn);
  scene.give(line.supposed, Role::kSupposed);
  scene.give(links.refuted, Role::kRefuted);
  for (const Candidate removal : step_.remove) {
    if (removes(index, removal)) scene.give({removal}, Role::kRemove);
  }
  for (const Candidate placed : step_.place) {
    if (line.supposed.empty() && line.then == Candidates{placed}) scene.give({placed}, Role::kPlace);
  }
  return scene;
}

}  // namespace kempe
