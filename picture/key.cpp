#include "kempe/picture/key.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include <fmt/core.h>

#include "kempe/core/text.hpp"
#include "kempe/formats/text/symbols.hpp"
#include "kempe/picture/signs.hpp"

namespace kempe {
namespace {

constexpr double kKeySize = 12;
constexpr double kKeyLine = 24;

// SVG cannot wrap, and the reader's font is unknown. These shares of the font's size are enough for the widest of the
// usual ones, DejaVu Sans. The later bytes of a UTF-8 character have no width.
double width_of(char symbol) {
  const auto byte = static_cast<unsigned char>(symbol);
  if (byte >= 0x80) return continues_character(byte) ? 0 : 1;
  if (std::string_view(" .,:;'()[]-fijlrt").find(symbol) != std::string_view::npos) return 0.37;
  if (std::string_view("mwMW@%").find(symbol) != std::string_view::npos) return 1;
  return symbol >= 'a' || symbol <= '9' ? 0.64 : 0.82;
}

double width_of(std::string_view words) {
  double width = 0;
  for (const char symbol : words) width += width_of(symbol);
  return width;
}

// Takes as many whole words as fit, or else as much of one word.
std::string_view take_line(std::string_view& text, double room) {
  std::size_t end = 0;
  for (double width = 0; end < text.size(); ++end) {
    width += width_of(text[end]);
    if (width > room && end > 0 && width_of(text[end]) > 0) break;
  }
  if (const std::size_t space = text.rfind(' ', end); end < text.size() && space != std::string_view::npos) end = space;
  const std::string_view line = text.substr(0, end);
  text = trim(text.substr(end));
  return line;
}

}  // namespace

void PictureColumn::add_text(std::string_view kind, double size, std::string_view text) {
  const double room = width_ / size / (kind.find("cited") == std::string_view::npos ? 1 : 1.14);  // bold is wider
  for (const std::string_view paragraph : tokens(text, "\n")) {
    for (std::string_view rest = trim(paragraph); !rest.empty(); height_ += 1.45 * size) {
      canvas_.text(kind, {0, height_ + 0.725 * size}, size, take_line(rest, room));
    }
  }
  if (!text.empty()) height_ += 6;
}

Point PictureColumn::add_entry(std::string_view words, double sign_width) {
  const double width = sign_width + 6 + width_of(words) * kKeySize;
  if (used_ == 0 || used_ + width > width_) {
    height_ += kKeyLine;
    used_ = 0;
  }
  const Point start = {std::exchange(used_, used_ + width + 14), height_ - kKeyLine / 2};
  canvas_.text("note left", start + Point{sign_width + 6, 0}, kKeySize, words);
  return start + Point{sign_width / 2, 0};
}

void PictureColumn::add_key(const Geometry& geometry, const Scene& scene) {
  const bool is_chain = !scene.arrows.empty();
  const std::array<std::string_view, 6> roles = {"in a truth",
                                                 is_chain ? "fails" : "second colour",
                                                 is_chain ? "holds" : "first colour",
                                                 "in a closed system",
                                                 "removed",
                                                 "placed"};
  for (std::size_t i = 0; i < roles.size() && scene.needs_marks; ++i) {
    const auto role = static_cast<Role>(i);
    if (std::ranges::any_of(scene.roles, [&](const auto& each) { return each.second == role; })) {
      draw_sign(canvas_, role, add_entry(roles.at(i)), "");
    }
  }
  if (!scene.cells.empty()) canvas_.square("cell", add_entry("cell in use"), 18);
  if (!scene.sources.empty()) canvas_.disc("source", add_entry("bars its digit"), 7);
  const Point half = {13, 0};
  for (const auto& [kind, words] : {std::pair(Arrow::Kind::kStrong, "strong link"),
                                    {Arrow::Kind::kWeak, "weak link"},
                                    {Arrow::Kind::kReach, "sees"}}) {
    if (std::ranges::count(scene.arrows, kind, &Arrow::kind) == 0) continue;
    const Point centre = add_entry(words, 26);
    draw_arrow(canvas_, kind, centre - half * 1.6, centre + half * 1.6);
  }
  const auto add_line = [&](bool is_used, std::string_view kind, std::string_view words) {
    if (!is_used) return;
    const Point centre = add_entry(words, 26);
    const Point reach = kind == "group" ? half * 0.3 : half;  // a band has wide round ends
    canvas_.path(kind, path_through({centre - reach, centre + reach}));
  };
  add_line(!scene.joined.empty(), "strong", "places in a house");
  add_line(!scene.base.empty(), "base-edge", "house of a truth");
  add_line(!scene.cover.empty(), "cover", "covering house");
  add_line(!scene.sets.empty(), "set0", "almost locked set");
  add_line(std::ranges::any_of(scene.hatches, &Hatch::is_straight), "hatch", "along a line");
  add_line(!std::ranges::all_of(scene.hatches, &Hatch::is_straight), "cover", "within a house");
  add_line(!scene.groups.empty(), "group", "group");
  used_ = 0;

  std::string letters;
  for (Digit digit = 9; digit < geometry.size(); ++digit) letters += fmt::format("{}={} ", symbol_of(digit), digit + 1);
  add_text("note left", kKeySize, letters);
  for (House house = 0; house < geometry.house_count(); ++house) {
    if (geometry.kind(house) != HouseKind::kGroup) continue;
    return add_text("note left", kKeySize, "Groups: the cells at the same place in each block are a house.");
  }
}

}  // namespace kempe
