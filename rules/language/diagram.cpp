#include "kempe/rules/language/diagram.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "kempe/core/geometry_spec.hpp"

namespace kempe::language {
namespace {

constexpr std::size_t kMostImages = 200'000;

// The image in the top left corner, or none.
Image as_drawn(const std::vector<DrawnCell>& diagram, const Geometry& geometry) {
  const int size = geometry.size();
  const bool has_bands = std::ranges::any_of(diagram, [](const DrawnCell& cell) { return cell.band > 0; });
  const bool has_stacks = std::ranges::any_of(diagram, [](const DrawnCell& cell) { return cell.stack > 0; });
  const int height = has_bands ? geometry.blocks().rows : size;
  const int width = has_stacks ? geometry.blocks().columns : size;
  Image image;
  for (const DrawnCell& cell : diagram) {
    const int row = cell.band * height + cell.row;
    const int column = cell.stack * width + cell.column;
    if (cell.row >= height || cell.column >= width || row >= size || column >= size) return {};
    image.push_back(cell.variable * geometry.cell_count() + geometry.cell_at(row, column));
  }
  std::ranges::sort(image);
  return image;
}

}  // namespace

std::set<Image> orbit(const Image& start, const std::vector<Move>& moves, std::size_t most, const Deadline& deadline) {
  std::set<Image> seen = {start};
  std::vector<const Image*> pending = {&*seen.begin()};
  Image moved(start.size());
  DeadlinePoll poll(deadline);
  for (std::size_t next = 0; next < pending.size() && seen.size() <= most; ++next) {
    for (const Move& move : moves) {
      poll.tick();
      const int count = static_cast<int>(move.cells.size());
      std::ranges::transform(*pending[next], moved.begin(),
                             [&](int code) { return code - code % count + move.cells[code % count]; });
      std::ranges::sort(moved);
      if (const auto [image, is_new] = seen.insert(moved); is_new) pending.push_back(&*image);
    }
  }
  return seen;
}

std::vector<Image> diagram_images(const Form& form, const Board& board, const Deadline& deadline) {
  const Geometry& geometry = board.geometry();
  const Image drawn = as_drawn(form.diagram, geometry);
  if (drawn.empty()) return {};
  const BlockShape blocks = geometry.blocks();
  const Board plain(blocks.rows == 0
                        ? board.shared_geometry()
                        : GeometrySpec(fmt::format("{}x{}", blocks.rows, blocks.columns)).build(geometry.size()));
  const std::set<Image> images = orbit(drawn, plain.symmetries({}, deadline), kMostImages, deadline);
  if (images.size() > kMostImages) {
    throw InputError(fmt::format("the diagram has more than {} images on this geometry", kMostImages));
  }
  return {images.begin(), images.end()};
}

std::vector<Image> representatives(const std::vector<Image>& images, const std::vector<Move>& moves,
                                   const Deadline& deadline) {
  std::set<Image> seen;
  std::vector<Image> chosen;
  for (const Image& image : images) {
    if (seen.contains(image)) continue;
    deadline.throw_if_passed();
    chosen.push_back(image);
    seen.merge(orbit(image, moves, kMostImages, deadline));
  }
  return chosen;
}

}  // namespace kempe::language
