#include "kempe/research/prover/rule_picture.hpp"

#include "kempe/core/words.hpp"
#include "kempe/picture/picture.hpp"
#include "kempe/rules/language/evaluation.hpp"

namespace kempe {

std::string rule_picture(const std::string& title, const language::Form& form, const Position& position,
                         const language::Binding& binding, const Step& step) {
  const Geometry& geometry = position.geometry();
  PictureOptions options{.marks = Marks::kAll, .title = title, .key = true};
  for (std::size_t i = 0; i < binding.size(); ++i) {
    if (form.variables[i].sort() != language::Sort::kCells) continue;
    for (const Cell cell : binding[i]) {
      std::string& label = options.labels[cell];
      label += (label.empty() ? "" : " ") + form.variables[i].name;
    }
  }
  options.caption = language::binding_words(form, language::Board(position.shared_geometry()), binding) + '\n';
  if (!step.remove.empty()) options.caption += "It removes " + removal_list(geometry, step.remove) + ".\n";
  if (!step.place.empty()) options.caption += "It places " + candidate_list(geometry, step.place) + ".\n";
  options.caption += step.text;
  return draw_picture(position, step, options);
}

}  // namespace kempe
