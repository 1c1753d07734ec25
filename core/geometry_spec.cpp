#include "kempe/core/geometry_spec.hpp"

#include <algorithm>
#include <cctype>
#include <functional>

#include <fmt/format.h>

#include "kempe/core/constraint_kinds.hpp"
#include "kempe/core/outlines.hpp"
#include "kempe/core/text.hpp"
#include "kempe/core/words.hpp"

namespace kempe {
namespace {

constexpr std::string_view kJigsaw = "jigsaw:";
constexpr std::string_view kHouses = "houses:";
constexpr std::size_t kMostListedHouses = 1000;

std::optional<BlockShape> parse_shape(std::string_view text) {
  const std::vector<std::string_view> sides = split(text, "xX");
  if (sides.size() != 2) return std::nullopt;
  const std::optional<int> rows = parse_int(sides[0]);
  const std::optional<int> columns = parse_int(sides[1]);
  if (!rows || !columns) return std::nullopt;
  return BlockShape{*rows, *columns};
}

// Collects houses, numbering each kind from 1.
class HouseList {
 public:
  explicit HouseList(int size) : size_(size) {}

  void add(HouseKind kind, std::vector<Cell> cells) {
    const auto before = std::ranges::count(houses_, kind, &HouseCells::kind);
    houses_.push_back({kind, static_cast<int>(before) + 1, std::move(cells)});
  }

  // Adds `count` houses; `house_of` gives the one that a row and column lie in, if any.
  void add_by_cell(HouseKind kind, int count, const std::function<int(int, int)>& house_of) {
    for (int house = 0; house < count; ++house) {
      std::vector<Cell> cells;
      for (Cell cell = 0; cell < size_ * size_; ++cell) {
        if (house_of(cell / size_, cell % size_) == house) cells.push_back(cell);
      }
      add(kind, std::move(cells));
    }
  }

  void add_regions(const std::string& labels) {
    std::string order;
    for (const char label : labels) {
      if (order.find(label) != std::string::npos) continue;
      order += label;
      if (const auto cells = std::ranges::count(labels, label); cells != size_) {
        throw InputError(fmt::format("jigsaw region '{}' has {} cells, expected {}", label, cells, size_));
      }
    }
    add_by_cell(HouseKind::kBlock, size_,
                [&](int row, int column) { return static_cast<int>(order.find(labels[row * size_ + column])); });
  }

  // Windows have the shape of a block, and keep one line away from each other and from the edge.
  void add_windows(BlockShape shape) {
    for (int top = 1; top + shape.rows < size_; top += shape.rows + 1) {
      for (int left = 1; left + shape.columns < size_; left += shape.columns + 1) {
        add_by_cell(HouseKind::kWindow, 1, [&](int row, int column) {
          return row >= top && row < top + shape.rows && column >= left && column < left + shape.columns ? 0 : -1;
        });
      }
    }
  }

  const std::vector<HouseCells>& houses() const { return houses_; }

 private:
  int size_;
  std::vector<HouseCells> houses_;
};

}  // namespace

bool GeometrySpec::is_spec(std::string_view text) {
  const std::string base = lower_case(trim(text.substr(0, text.find('+'))));
  return base.empty() || base == "classic" || base == "latin" || base.starts_with(kJigsaw) ||
         base.starts_with(kHouses) || parse_shape(base).has_value() || is_outline_name(base);
}

GeometrySpec::GeometrySpec(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, "+");
  read_base(trim(parts.front()));
  for (std::size_t i = 1; i < parts.size(); ++i) read_extra(trim(parts[i]));
  frame_name_ = name_;
  for (const std::string& constraint : constraints_) name_ += '+' + constraint;
  if (size_) build(*size_);  // reports a fault now rather than at the first puzzle
}

void GeometrySpec::read_base(std::string_view part) {
  name_ = part.empty() ? "classic" : lower_case(part);
  if (name_ == "classic") return;
  if (name_ == "latin") {
    base_ = Base::kLatin;
  } else if (name_.starts_with(kJigsaw)) {
    base_ = Base::kJigsaw;
    labels_ = part.substr(kJigsaw.size());
    std::erase_if(labels_, [](unsigned char label) { return std::isspace(label) != 0; });
    const auto odd = std::ranges::find_if(labels_, [](unsigned char label) { return std::isgraph(label) == 0; });
    if (odd != labels_.end()) {
      throw InputError(fmt::format("the jigsaw has the label '{}'; labels are figures, letters or signs of ASCII",
                                   excerpt(first_sign({odd, labels_.end()}))));
    }
    const std::optional<int> side = exact_root(labels_.size());
    if (!side) throw InputError(fmt::format("a jigsaw has a label for each cell of a square, not {}", labels_.size()));
    fix_size(*side);
    name_ = std::string(kJigsaw) + labels_;
  } else if (name_.starts_with(kHouses)) {
    base_ = Base::kHouses;
    read_houses(std::string_view(name_).substr(kHouses.size()));
  } else if (is_outline_name(name_)) {
    base_ = Base::kOutline;
    fix_size(read_outline(name_).size);
  } else if ((shape_ = parse_shape(name_))) {
    if (std::max(shape_->rows, shape_->columns) > kMaxSize || shape_->rows * shape_->columns > kMaxSize) {
      throw InputError(
          fmt::format("blocks of {} need more than {} digits; the geometry names the shape of a block, "
                      "so the 9x9 grid is 3x3",
                      name_, kMaxSize));
    }
    fix_size(shape_->rows * shape_->columns);
  } else {
    throw InputError(fmt::format(
        "unknown geometry '{}'; expected classic, a block shape such as 2x3, latin, jigsaw:REGIONS, samurai or a file, "
        "with any extras after it, as in classic+diagonals",
        excerpt(part)));
  }
}

void GeometrySpec::read_extra(std::string_view part) {
  const std::string extra = lower_case(part);
  if (base_ == Base::kOutline && (extra == "diagonals" || extra == "windoku" || extra == "disjoint")) {
    throw InputError(fmt::format("+{} needs a square grid", extra));
  }
  if (extra == "diagonals") {
    diagonals_ = true;
  } else if (extra == "windoku") {
    windoku_ = true;
  } else if (extra == "disjoint") {
    disjoint_ = true;
  } else if (extra.starts_with(kHouses)) {
    read_houses(std::string_view(extra).substr(kHouses.size()));
  } else if (extra == "anti-knight" || extra == "anti-king") {
    moves_.push_back(extra);
  } else if (is_constraint_kind(extra.substr(0, extra.find(':')))) {
    constraints_.push_back(extra.find(':') == std::string::npos ? extra + ':' : extra);
    return;
  } else {
    throw InputError(fmt::format(
        "unknown geometry extra '+{}'; expected +diagonals, +windoku, +disjoint, or a constraint such as +anti-knight",
        excerpt(part)));
  }
  name_ += "+" + extra;
}

void GeometrySpec::read_houses(std::string_view list) {
  for (const std::string_view house : tokens(list, ";")) {
    if (listed_.size() == kMostListedHouses) {
      throw InputError(fmt::format("a geometry may list at most {} houses", kMostListedHouses));
    }
    std::vector<RowColumn>& cells = listed_.emplace_back();
    for (const std::string_view cell : tokens(house, ", \t")) cells.push_back(parse_row_column(cell));
    fix_size(static_cast<int>(cells.size()));
  }
  if (listed_.empty()) throw InputError("the list of houses is empty");
}

void GeometrySpec::fix_size(int size) {
  if (size_ && *size_ != size) throw InputError(fmt::format("a house has {} cells, expected {}", size, *size_));
  size_ = size;
}

// The squarest shape, wider than high, unless the spec names one.
BlockShape GeometrySpec::shape_for(int size, std::string_view purpose) const {
  if (shape_) return *shape_;
  const int rows = squarest_divisor(size);
  if (rows == 1) {
    throw InputError(fmt::format("a {0}x{0} grid has no rectangular {1}{2}", size, purpose,
                                 base_ == Base::kClassic ? "; use --geometry latin or jigsaw:REGIONS" : ""));
  }
  return {rows, size / rows};
}

GeometryPtr GeometrySpec::build(int size) const {
  if (size_ && *size_ != size) {
    throw InputError(fmt::format("{} cells, expected {}", size * size, *size_ * *size_));
  }
  if (base_ != Base::kOutline && (size < kMinSize || size > kMaxSize)) {
    throw InputError(fmt::format("a grid has {} to {} digits, not {}", kMinSize, kMaxSize, size));
  }
  // The records of a long file each name their geometry, and building it takes as long as reading one.
  thread_local GeometryPtr last;
  if (last && last->size() == size && last->name() == name_) return last;
  const GeometryPtr frame = build_frame(size);
  Constraints constraints;
  for (const std::string& text : constraints_) constraints.push_back(parse_constraint(*frame, text));
  return last = constraints.empty() ? frame : frame->with(std::move(constraints));
}

GeometryPtr GeometrySpec::build_frame(int size) const {
  HouseList list(size);
  BlockShape blocks;
  if (base_ == Base::kClassic) {
    blocks = shape_for(size, "blocks");
    list.add_by_cell(HouseKind::kBlock, size,
                     [&](int row, int column) { return row / blocks.rows * blocks.rows + column / blocks.columns; });
  }
  if (base_ == Base::kJigsaw) list.add_regions(labels_);
  if (base_ != Base::kHouses && base_ != Base::kOutline) {
    list.add_by_cell(HouseKind::kRow, size, [](int row, int /*column*/) { return row; });
    list.add_by_cell(HouseKind::kColumn, size, [](int /*row*/, int column) { return column; });
  }
  if (diagonals_) {
    list.add_by_cell(HouseKind::kDiagonal, 1, [](int row, int column) { return row - column; });
    list.add_by_cell(HouseKind::kDiagonal, 1, [&](int row, int column) { return row + column + 1 - size; });
  }
  if (windoku_) list.add_windows(shape_for(size, "windows"));
  if (disjoint_) {
    const BlockShape shape = shape_for(size, "blocks for disjoint groups");
    list.add_by_cell(HouseKind::kGroup, size,
                     [&](int row, int column) { return row % shape.rows * shape.columns + column % shape.columns; });
  }

  Frame frame = base_ == Base::kOutline ? read_outline(split(name_, "+").front())
                                        : Frame{size, Outline::rectangle(size, size), list.houses()};
  const Geometry bare(frame_name_, size, frame.outline, {}, {}, {});
  std::vector<HouseCells>& houses = frame.houses;
  int number = 0;
  for (const std::vector<RowColumn>& listed : listed_) {
    HouseCells house{HouseKind::kOther, ++number, {}};
    for (const auto& [row, column] : listed) {
      house.cells.push_back(parse_cell(bare, fmt::format("r{}c{}", row + 1, column + 1)));
    }
    const RowColumn first = listed.front();
    if (std::ranges::all_of(listed, [&](RowColumn cell) { return cell.first == first.first; })) {
      houses.push_back({HouseKind::kRow, first.first + 1, house.cells});
    } else if (std::ranges::all_of(listed, [&](RowColumn cell) { return cell.second == first.second; })) {
      houses.push_back({HouseKind::kColumn, first.second + 1, house.cells});
    }
    houses.push_back(std::move(house));
  }
  if (base_ != Base::kOutline && moves_.empty())
    return std::make_shared<const Geometry>(frame_name_, size, houses, blocks);
  for (const std::string& kind : moves_) {
    std::ranges::move(define(bare, {kind}, {}).differ, std::back_inserter(frame.differ));
  }
  return std::make_shared<const Geometry>(frame_name_, size, frame.outline, houses, blocks, frame.differ);
}

}  // namespace kempe
