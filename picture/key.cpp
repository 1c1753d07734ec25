#include "kempe/picture/key.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "kempe/core/text.hpp"
#include "kempe/formats/text/symbols.hpp"
#include "kempe/picture/figures.hpp"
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
    // A space of the indent is as wide as a figure.
    const std::size_t spaces = std::min(paragraph.find_first_not_of(' '), paragraph.size());
    const double indent = std::min(width_of('0') * static_cast<double>(spaces), room / 2);
    for (std::string_view rest = trim(paragraph); !rest.empty(); height_ += 1.45 * size) {
      canvas_.text(kind, {indent * size, height_ + 0.725 * size}, size, take_line(rest, room - indent));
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

void PictureColumn::add_rules(const std::vector<Look>& looks) {
  std::string rules;
  for (const Look& look : looks) {
    if (look.shape == FigureShape::kRule && rules.find(look.words) == std::string::npos) rules += look.words + '\n';
  }
  add_text("left", 14, rules);
}

void PictureColumn::add_legend(const std::vector<Look>& looks) {
  constexpr int kMostNotes = 40;
  std::set<std::string> explained;
  std::string notes;
  int lettered = 0;
  for (const Look& look : looks) {
    if (look.shape == FigureShape::kLettered) {
      if (++lettered <= kMostNotes) notes += fmt::format("{}: {}\n", look.figure, look.words);
    } else if (look.shape != FigureShape::kRule && explained.insert(look.words).second) {
      draw_sample(canvas_, look, add_entry(look.words, 26));
    }
  }
  used_ = 0;
  if (lettered > kMostNotes) notes += fmt::format("and {} more, which the puzzle's JSON lists", lettered - kMostNotes);
  add_text("note left", kKeySize, notes);
}

void PictureColumn::add_key(const Geometry& geometry, std::span<const Scene> scenes) {
  // In the order of their enums.
  constexpr std::array<std::string_view, 11> kRoles = {"in a truth",
                                                       "from an earlier line",
                                                       "fails",
                                                       "holds, or one of them",
                                                       "could forbid the swap",
                                                       "in a closed system",
                                                       "supposed",
                                                       "supposed, and refuted",
                                                       "removed",
                                                       "supposed, and removed",
                                                       "placed"};
  constexpr std::array<std::string_view, 4> kArrows = {"strong link", "weak link", "sees", "leads to"};
  std::array<bool, kRoles.size()> has_role = {};
  std::array<bool, kArrows.size()> has_arrow = {};
  for (const Scene& scene : scenes) {
    for (const auto& [candidate, role] : scene.roles) has_role.at(static_cast<std::size_t>(role)) |= scene.needs_marks;
    for (const Arrow& arrow : scene.arrows) has_arrow.at(static_cast<std::size_t>(arrow.kind)) = true;
  }
  const auto has = [&](auto Scene::*part) {
    for (const Scene& scene : scenes) {
      if (!(scene.*part).empty()) return true;
    }
    return false;
  };

  for (std::size_t i = 0; i < kRoles.size(); ++i) {
    if (!has_role.at(i)) continue;
    const Point centre = add_entry(kRoles.at(i));
    draw_sign(canvas_, static_cast<Role>(i), centre);
    draw_symbol(canvas_, static_cast<Role>(i), centre, "");
  }
  if (has(&Scene::numbers)) draw_number(canvas_, add_entry("by this line") + Point{-7, 8}, 1);
  if (has(&Scene::emptied)) canvas_.square("emptied emptied-edge", add_entry("where it fails"), 15);
  if (has(&Scene::cells))
    canvas_.square(geometry.is_graph() ? "cell region" : "cell", add_entry("cell of a truth"), 18);
  if (has(&Scene::sources)) canvas_.disc("source", add_entry("bars its digit"), 7);
  const Point half = {13, 0};
  for (std::size_t i = 0; i < kArrows.size(); ++i) {
    if (!has_arrow.at(i)) continue;
    const Point centre = add_entry(kArrows.at(i), 26);
    draw_arrow(canvas_, static_cast<Arrow::Kind>(i), centre - half * 1.6, centre + half * 1.6);
  }
  const auto add_line = [&](bool is_used, std::string_view kind, std::string_view words) {
    if (!is_used) return;
    const Point centre = add_entry(words, 26);
    const Point reach = kind == "group" || kind == "link" ? half * 0.3 : half;  // a band has wide round ends
    canvas_.path(kind, path_through({centre - reach, centre + reach}));
  };
  add_line(has(&Scene::joined), "strong", "places in a house");
  add_line(has(&Scene::base), "base-edge", "house of a truth");
  add_line(has(&Scene::summed), "summed", "house with a known sum");
  add_line(has(&Scene::cover), "cover", "covering house");
  add_line(has(&Scene::sets), "set0", "cells of a lemma");
  const std::vector<Hatch>& hatches = scenes.front().hatches;  // a single has no other scene
  add_line(std::ranges::any_of(hatches, &Hatch::is_straight), "hatch", "along a line");
  add_line(std::ranges::any_of(hatches, [](const Hatch& each) { return each.house && !each.is_straight; }), "cover",
           "within a house");
  add_line(std::ranges::any_of(hatches, [](const Hatch& each) { return !each.house; }), "hatch", "sees");
  add_line(has(&Scene::constraints), "relied-edge", "cited constraint");
  add_line(has(&Scene::groups), "group", "group");
  add_line(has(&Scene::links), "link", "link: at most one holds");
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
