#include "kempe/service/view.hpp"

#include <nlohmann/json.hpp>

#include "kempe/core/constraint_kinds.hpp"
#include "kempe/core/words.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/picture/board.hpp"
#include "kempe/picture/key.hpp"
#include "kempe/picture/picture.hpp"
#include "kempe/picture/style.hpp"
#include "kempe/service/json_parts.hpp"

namespace kempe::service {
namespace {

constexpr double kKeyWidth = 370;

std::string key_of(const Position& position, const Step& step, const ViewRequest& request) {
  Scene scene = scene_of(position, step, request.line, request.links);
  scene.needs_marks = true;
  PictureColumn key(kKeyWidth);
  key.add_key(position.geometry(), scene);
  return svg_element(kKeyWidth, key.height(), Theme::kPage, "The signs on the board", key.canvas().shapes());
}

std::string legend_of(const PictureBoard& board) {
  PictureColumn legend(kKeyWidth);
  legend.add_legend(board.looks());
  if (legend.height() == 0) return "";
  return svg_element(kKeyWidth, legend.height(), Theme::kPage, "What the constraints mean", legend.canvas().shapes());
}

std::string picture_of(const Position& position, const Step& step, const ViewRequest& request) {
  PictureOptions options{.theme = Theme::kPage,
                         .targets = true,
                         .highlight = request.highlight,
                         .line = request.line,
                         .links = request.links};
  // Not Marks::kAuto, under which a highlight brings the candidates with it.
  const bool needs_marks =
      request.candidates || (request.step && scene_of(position, step, request.line, request.links).needs_marks);
  options.marks = needs_marks ? Marks::kAll : Marks::kCited;
  for (const auto& [name, label] : request.labels) options.labels[parse_cell(position.geometry(), name)] = label;
  return draw_picture(position, step, options);
}

}  // namespace

ViewResult view(const Play& game, const ViewRequest& request) {
  const Geometry& geometry = game.geometry();
  ViewResult result{.position = game.position(), .clashes = game.clashes(), .struck = game.struck()};
  result.solved = result.position.is_complete() && result.clashes.empty();
  const PictureBoard board(geometry);
  for (const Digit digit : geometry.digits()) {
    const Point spot = (board.centre(Candidate{0, digit}) - board.corner(0)) * (1 / board.cell_side());
    result.spots.emplace_back(spot.x, spot.y);
  }
  const Step step = request.step.value_or(Step());
  result.svg = picture_of(result.position, step, request);
  result.key = key_of(result.position, step, request);
  result.legend = legend_of(board);
  return result;
}

std::string view_style() { return page_picture_style() + page_variant_style(); }

std::string to_json(const ViewResult& result) {
  const Position& position = result.position;
  const Geometry& geometry = position.geometry();
  Json json = Json::object();
  json.get_ref<Json::object_t&>().reserve(12);  // its keys are const, so growing copies every value
  json["position"] = position_line(position);
  json["geometry"] = geometry.name();
  json["size"] = geometry.size();
  json["solved"] = result.solved;
  json["clashes"] = cells_json(geometry, result.clashes);
  for (Cell cell = 0; cell < geometry.cell_count(); ++cell) {
    Json& entry = json["cells"].emplace_back();
    entry["name"] = cell_name(geometry, cell);
    entry["digit"] = position.filling()[cell] + 1;
    entry["given"] = position.is_given(cell);
    entry["candidates"] = digits_json(position.candidates(cell));
    entry["struck"] = digits_json(result.struck[cell]);
  }
  json["houses"] = Json::array();
  for (House house = 0; house < geometry.house_count(); ++house) {
    Json& entry = json["houses"].emplace_back();
    entry["name"] = house_name(geometry, house);
    entry["cells"] = cells_json(geometry, geometry.cells(house));
  }
  for (int place = 0; place < std::ssize(geometry.constraints()); ++place) {
    const std::vector<Cell> cells = cited_cells(geometry.definitions()[place]);
    if (cells.empty()) continue;
    Json& entry = json["citable"].emplace_back();
    entry["place"] = place;
    entry["name"] = constraint_name(geometry, place);
    entry["cells"] = cells_json(geometry, cells);
  }
  for (const auto& [x, y] : result.spots) {
    Json& spot = json["spots"].emplace_back();
    spot.push_back(x);
    spot.push_back(y);
  }
  json["svg"] = result.svg;
  json["key"] = result.key;
  if (!result.legend.empty()) json["legend"] = result.legend;
  return json_line(json);
}

}  // namespace kempe::service
