#include "kempe/solver/rule_picture.hpp"

#include "kempe/core/words.hpp"
#include "kempe/formats/sketch.hpp"
#include "kempe/rules/language/evaluation.hpp"

namespace kempe {

std::string rule_picture(const std::string& title, const language::Form& form, const Position& position,
                         const language::Binding& binding, const Step& step) {
  const Geometry& geometry = position.geometry();
  Sketch sketch{.title = title, .step = step};
  for (std::size_t i = 0; i < binding.size(); ++i) {
    if (form.variables[i].sort() != language::Sort::kCells) continue;
    for (const Cell cell : binding[i]) {
      std::string& label = sketch.labels[cell];
      label += (label.empty() ? "" : " ") + form.variables[i].name;
    }
  }
  sketch.caption.push_back(language::binding_words(form, language::Board(position.shared_geometry()), binding));
  if (!step.remove.empty()) sketch.caption.push_back("It removes " + removal_list(geometry, step.remove) + ".");
  if (!step.place.empty()) sketch.caption.push_back("It places " + candidate_list(geometry, step.place) + ".");
  if (!step.text.empty()) sketch.caption.push_back(step.text);
  return sketch_svg(position, sketch);
}

}  // namespace kempe
