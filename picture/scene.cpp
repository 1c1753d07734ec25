#include "kempe/picture/scene.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "kempe/core/words.hpp"
#include "kempe/picture/argument_scenes.hpp"
#include "kempe/picture/premises.hpp"

namespace kempe {

void Scene::give(const Candidates& candidates, Role role) {
  for (const Candidate candidate : candidates) {
    Role& own = roles[candidate];
    const bool was_supposed = own == Role::kSupposed || own == Role::kRefuted;
    own = role == Role::kRemove && was_supposed ? Role::kDenied : std::max(own, role);
  }
}

void Scene::add(const Arrow& arrow) {
  if (arrow.from.empty() || arrow.to.empty() || arrow.from == arrow.to) return;
  for (const Arrow& old : arrows) {
    if (old.kind == arrow.kind && std::minmax(old.from, old.to) == std::minmax(arrow.from, arrow.to)) return;
  }
  arrows.push_back(arrow);
}

Scene scene_of(const Position& position, const Step& step, int line, const std::vector<Candidates>& links) {
  if (line < 0 || line > std::ssize(step.argument)) {
    throw InputError(fmt::format("there is no line {}: the step's argument has {}", line,
                                 count_of(std::ssize(step.argument), "line")));
  }
  if (!step.argument.empty() && (line > 0 || links.empty())) {
    const ArgumentScenes scenes(position, step);
    return line == 0 ? scenes.whole() : scenes.line(line - 1);
  }
  Scene scene;
  show_cited(position.geometry(), step.constraints, step.unless, scene);
  show_premises(position, step.truths, step.closed, scene);
  if (links.empty()) show_count(position, step, scene);
  show_cover_links(step, links, scene);
  scene.give(step.remove, Role::kRemove);
  scene.give(step.place, Role::kPlace);
  if (scene.roles.empty()) scene.needs_marks = position.has_marks() || !position.deleted().empty();
  return scene;
}

}  // namespace kempe
