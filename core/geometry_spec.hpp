#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kempe/core/geometry.hpp"

namespace kempe {

// A geometry as the user names it: BASE[+EXTRA...]. `classic` and `latin` leave the size to the puzzle.
//
//   BASE   classic | ROWSxCOLUMNS | latin | jigsaw:LABELS | houses:HOUSE;HOUSE;... | one of core/outlines.hpp
//   EXTRA  diagonals | windoku | disjoint | houses:HOUSE;HOUSE;... | anti-knight | anti-king | a constraint_text
//   HOUSE  r1c1,r1c2,...
class GeometrySpec {
 public:
  // Throws InputError.
  explicit GeometrySpec(std::string_view text = "classic");

  // Whether the text starts as a spec does, and so is not the name of a file.
  static bool is_spec(std::string_view text);

  const std::string& name() const { return name_; }
  std::optional<int> size() const { return size_; }
  // Whether its base is a samurai, a graph or another outline, whose cells do not follow from the size.
  bool has_outline() const { return base_ == Base::kOutline; }

  // Throws InputError if this geometry has no such size.
  GeometryPtr build(int size) const;

 private:
  enum class Base { kClassic, kLatin, kJigsaw, kHouses, kOutline };
  using RowColumn = std::pair<int, int>;

  void read_base(std::string_view part);
  void read_extra(std::string_view part);
  void read_houses(std::string_view list);
  void fix_size(int size);
  GeometryPtr build_frame(int size) const;
  BlockShape shape_for(int size, std::string_view purpose) const;

  std::string name_;
  std::string frame_name_;
  Base base_ = Base::kClassic;
  std::optional<int> size_;
  std::optional<BlockShape> shape_;
  std::string labels_;
  std::vector<std::vector<RowColumn>> listed_;
  std::vector<std::string> moves_;        // the kinds of the extra conflicts
  std::vector<std::string> constraints_;  // as text, since their cells wait for the size
  bool diagonals_ = false;
  bool windoku_ = false;
  bool disjoint_ = false;
};

}  // namespace kempe
