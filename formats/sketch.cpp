#include "kempe/formats/sketch.hpp"

#include "kempe/formats/picture.hpp"

namespace kempe {

std::string sketch_svg(const Position& position, const Sketch& sketch) {
  PictureOptions options{.marks = Marks::kAll, .title = sketch.title, .key = true, .labels = sketch.labels};
  for (const std::string& paragraph : sketch.caption) options.caption += paragraph + '\n';
  return draw_picture(position, sketch.step, options);
}

}  // namespace kempe
