#pragma once

// The words of a picture: its key, and paragraphs.

#include <span>
#include <string_view>

#include "kempe/picture/canvas.hpp"
#include "kempe/picture/looks.hpp"
#include "kempe/picture/scene.hpp"

namespace kempe {

// Lays lines of words one below the other, from (0, 0).
class PictureColumn {
 public:
  explicit PictureColumn(double width) : width_(width) {}

  const Canvas& canvas() const { return canvas_; }
  double height() const { return height_; }

  // Wraps at spaces, starts a new line at each line break, and keeps indents.
  void add_text(std::string_view kind, double size, std::string_view text);
  // The signs that these scenes use, and what the geometry has that its lines do not show.
  void add_key(const Geometry& geometry, std::span<const Scene> scenes);
  void add_key(const Geometry& geometry, const Scene& scene) { add_key(geometry, {&scene, 1}); }
  // The rules that have no place in the grid.
  void add_rules(const std::vector<Look>& looks);
  // What the shapes and letters of the other constraints mean.
  void add_legend(const std::vector<Look>& looks);

 private:
  // Writes the words of an entry of the key, and returns the place of its sign.
  Point add_entry(std::string_view words, double sign_width = 18);

  double width_;
  double height_ = 0;
  double used_ = 0;  // of the key's last line
  Canvas canvas_;
};

}  // namespace kempe
