#include "kempe/difficulty/explainer.hpp"

#include "kempe/difficulty/explainer/path.hpp"
#include "kempe/difficulty/named_rating.hpp"
#include "kempe/difficulty/scale_support.hpp"

namespace kempe {

NamedRating named_rating(const Position& position, const Deadline& deadline, int ceiling) {
  require_scale("explainer", position.geometry());
  explainer::Path path(position, deadline, (ceiling + 0.5) / 10);
  while (path.hardest().tenths() <= ceiling && path.advance()) {
  }
  NamedRating rating{{path.hardest().tenths(), path.hardest_before_placing().tenths(), path.first().tenths()},
                     path.hardest().name,
                     path.hardest_before_placing().name,
                     path.first().name};
  if (!path.board().is_solved() && rating.er <= ceiling) {
    rating.er = kBeyondExplainer;
    rating.er_name = {"Beyond solver", "xx"};
  }
  rating.hardest = rating.er_name.text;
  return rating;
}

ExplainerRating rate_explainer(const Position& position, const Deadline& deadline, int ceiling) {
  return named_rating(position, deadline, ceiling);
}

std::string long_name(const explainer::Name& name) {
  std::string text(name.text);
  return name.loop_cells == 0 ? text : text.insert(text.find("type"), std::to_string(name.loop_cells) + ' ');
}

std::string short_name(const explainer::Name& name) {
  std::string code(name.code);
  return name.loop_cells == 0 ? code : code.insert(code.size() - 1, std::to_string(name.loop_cells));
}

std::string rating_text(int tenths) { return std::to_string(tenths / 10) + '.' + std::to_string(tenths % 10); }

}  // namespace kempe
