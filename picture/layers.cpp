#include "kempe/picture/layers.hpp"

#include <cassert>

#include "kempe/core/text.hpp"

namespace kempe {
namespace {

std::string as_ranges(const std::vector<int>& ascending) {
  std::string ranges;
  for (std::size_t first = 0, last = 0; first < ascending.size(); first = ++last) {
    while (last + 1 < ascending.size() && ascending[last + 1] == ascending[last] + 1) ++last;
    ranges += (ranges.empty() ? "" : " ") + std::to_string(ascending[first]);
    if (last > first) ranges += '-' + std::to_string(ascending[last]);
  }
  return ranges;
}

}  // namespace

void Layers::add(const Canvas& drawing) {
  if (count_ == 0) first_ = drawing.shapes();
  for (const std::string_view shape : tokens(drawing.shapes(), "\n")) {
    assert(shape.starts_with('<') && !shape.starts_with("<g") && shape.ends_with('>'));
    std::vector<int>& drawings = drawings_[std::string(shape)];
    if (drawings.empty() || drawings.back() != count_) drawings.push_back(count_);
  }
  ++count_;
}

void Layers::write(Canvas& canvas) const {
  if (count_ == 1) return canvas.append(first_);
  std::map<std::string, std::string> groups;
  for (const auto& [shape, drawings] : drawings_) groups[as_ranges(drawings)] += shape;
  for (const auto& [ranges, shapes] : groups) {
    canvas.with("data-lines", ranges).group(ranges.front() == '0' ? "layer shown" : "layer", shapes);
  }
}

}  // namespace kempe
