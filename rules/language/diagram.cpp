#include "kempe/rules/language/diagram.hpp"

#include <algorithm>
#include <string_view>
#include <unordered_set>

#include <fmt/format.h>

#include "kempe/core/geometry_spec.hpp"

namespace kempe::language {
namespace {

constexpr std::size_t kMostImages = 200'000;

struct ImageHash {
  std::size_t operator()(const Image& image) const {
    return std::hash<std::string_view>()({reinterpret_cast<const char*>(image.data()), image.size() * sizeof(int)});
  }
};
using ImageSet = std::unordered_set<Image, ImageHash>;

GeometryPtr houses_alone(const Geometry& geometry) {
  std::vector<HouseCells> houses(geometry.house_count());
  for (House house = 0; house < geometry.house_count(); ++house) houses[house] = geometry.house(house);
  return std::make_shared<const Geometry>(geometry.name(), geometry.size(), geometry.outline(), houses, BlockShape(),
                                          std::vector<std::vector<Cell>>());
}

// Those that make the images of a diagram. It may lie anywhere, whatever constraints there are.
std::vector<Move> diagram_moves(const Board& board, const Deadline& deadline) {
  const BlockShape blocks = board.geometry().blocks();
  if (blocks.rows == 0) return Board(houses_alone(board.geometry())).symmetries({}, deadline);
  const GeometrySpec plain(fmt::format("{}x{}", blocks.rows, blocks.columns));
  return Board(plain.build(board.geometry().size())).symmetries({}, deadline);
}

}  // namespace

Image as_drawn(const std::vector<DrawnCell>& diagram, const Geometry& geometry) {
  if (!geometry.is_square()) return {};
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

std::vector<Image> orbit(const Image& start, const std::vector<Move>& moves, std::size_t most,
                         const Deadline& deadline) {
  ImageSet seen = {start};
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
  std::vector<Image> images(seen.begin(), seen.end());
  std::ranges::sort(images);
  return images;
}

std::optional<std::vector<Image>> few_images(const Form& form, const Board& board, std::size_t most,
                                             const Deadline& deadline) {
  const Image drawn = as_drawn(form.diagram, board.geometry());
  if (drawn.empty()) return std::vector<Image>();
  std::vector<Image> images = orbit(drawn, diagram_moves(board, deadline), most, deadline);
  return images.size() > most ? std::nullopt : std::optional(std::move(images));
}

std::vector<Image> diagram_images(const Form& form, const Board& board, const Deadline& deadline) {
  std::optional<std::vector<Image>> images = few_images(form, board, kMostImages, deadline);
  if (!images) throw InputError(fmt::format("the diagram has more than {} images on this geometry", kMostImages));
  return std::move(*images);
}

std::vector<Image> representatives(const Form& form, const Board& board, const std::vector<Move>& moves,
                                   const Deadline& deadline) {
  const Image drawn = as_drawn(form.diagram, board.geometry());
  const auto is_given = [&](const Move& move) { return std::ranges::count(moves, move.cells, &Move::cells) > 0; };
  if (!drawn.empty() && std::ranges::all_of(diagram_moves(board, deadline), is_given)) return {drawn};
  ImageSet seen;
  std::vector<Image> chosen;
  for (const Image& image : diagram_images(form, board, deadline)) {
    if (seen.contains(image)) continue;
    deadline.throw_if_passed();
    chosen.push_back(image);
    for (Image& other : orbit(image, moves, kMostImages, deadline)) seen.insert(std::move(other));
  }
  return chosen;
}

}  // namespace kempe::language
