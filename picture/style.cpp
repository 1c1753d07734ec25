// Shapes carry classes only, and all colours are here. The hues are after Okabe and Ito's palette for colour-blind
// readers, but no meaning rests on hue alone. A file gets plain colours, since many SVG programs know no variables.

#include "kempe/picture/style.hpp"

#include <array>
#include <cmath>
#include <span>
#include <string_view>

#include <fmt/format.h>

#include "kempe/core/text.hpp"
#include "kempe/picture/canvas.hpp"

namespace kempe {
namespace {

struct Colour {
  std::string_view name;
  std::string_view light;
  std::string_view dark;
};

constexpr std::array<Colour, 20> kColours = {{
    {"paper", "#ffffff", "#171a1f"},       {"ink", "#1a1f27", "#e9ecf1"},         {"soft", "#5b6472", "#a0a9b6"},
    {"line", "#c9ced6", "#3b424d"},        {"frame", "#2b323c", "#98a2b0"},       {"shade", "#eceef1", "#272c34"},
    {"truth", "#0b62b0", "#72b7f7"},       {"truth-pale", "#b7d8f6", "#24527f"},  {"truth-wash", "#e4f0fc", "#1b2b3e"},
    {"cell-wash", "#fdf5d3", "#34321f"},   {"cover", "#7c4fb3", "#c3a0f0"},       {"closed", "#9a6200", "#f0b54a"},
    {"closed-pale", "#fbcb66", "#7a5410"}, {"closed-wash", "#ffe9c2", "#40301a"}, {"remove", "#c23a00", "#ff8f66"},
    {"remove-pale", "#ffdccd", "#5c2616"}, {"place", "#00755a", "#4fd6ac"},       {"place-wash", "#d9f3e9", "#16382f"},
    {"remove-wash", "#ffece4", "#3a2019"}, {"highlight", "#ffe14d", "#6e5f00"},
}};

// Pictures of plain geometries go without these, and without kVariantRules.
constexpr auto kVariantColours = std::to_array<Colour>({
    {"thermo", "#d3d6db", "#454c57"},     {"shaft", "#b1b7c1", "#6c7684"},   {"whisper", "#a4e8a0", "#28622f"},
    {"dutch", "#ffcf9c", "#77491a"},      {"renban", "#ecc0f5", "#633672"},  {"palindrome", "#d9cdb8", "#5a4f3b"},
    {"region-sum", "#a9dcf7", "#1f5673"}, {"between", "#8fb2d1", "#587c9c"}, {"parity", "#dcdfe4", "#3a414b"},
    {"white", "#ffffff", "#f2f4f7"},      {"black", "#1a1f27", "#000000"},   {"relied", "#d1217f", "#ff7ab8"},
    {"colour1", "#f2a08c", "#8c3f2d"},    {"colour2", "#f3dc72", "#776713"}, {"colour3", "#8fd3a8", "#23653f"},
    {"colour4", "#9fc0f2", "#2f4f8c"},    {"colour5", "#d3b0ea", "#623f80"}, {"colour6", "#c9ae8c", "#5e4830"},
    {"colour7", "#8fdde0", "#1d6568"},    {"colour8", "#f5b8d8", "#80375d"},
});

// A rule on each line, the first for the picture itself. `$name;` is a colour.
constexpr std::string_view kRules = R"({font-family:system-ui,sans-serif;text-anchor:middle;fill:$ink;}
path{fill:none;stroke-linecap:round;stroke-linejoin:round}
.paper{fill:$paper;}
.shade{fill:$shade;}
.diagonal{stroke:$line;stroke-width:2.5}
.thin{stroke:$line;stroke-linecap:butt}
.thick{stroke:$frame;stroke-width:2.5;stroke-linecap:square}
.given{font-weight:700}
.filled{fill:$truth;}
.note,.mark{fill:$soft;}
.faint{fill:$soft;opacity:.6}
.quiet{opacity:.75}
.cited{font-weight:700}
.reverse{font-weight:700;fill:$paper;}
.new{font-weight:700;fill:$place;}
.left{text-anchor:start}
.label{text-anchor:start;font-style:italic;font-weight:700;fill:$cover;}
.target{fill:transparent}
.highlight{fill:$highlight;}
.clash{stroke:$remove;stroke-width:2.5}
.base{fill:$truth-wash;}
.base-edge{stroke:$truth;stroke-width:1.5}
.cover{stroke:$cover;stroke-width:2;stroke-dasharray:5 5;stroke-linecap:butt}
.cell{fill:$cell-wash;}
.set0{stroke:$cover;stroke-width:2}
.set1{stroke:$place;stroke-width:2}
.set2{stroke:$closed;stroke-width:2}
.tag0{fill:$cover;}
.tag1{fill:$place;}
.tag2{fill:$closed;}
.system{fill:$closed-wash;}
.system-edge{stroke:$closed;stroke-width:2}
.solved{fill:$place-wash;}
.solved-edge{stroke:$place;stroke-width:2.5}
.emptied{fill:$remove-wash;}
.emptied-edge{stroke:$remove;stroke-width:3}
.hatch{stroke:$cover;stroke-width:3;opacity:.55}
.source{fill:none;stroke:$cover;stroke-width:2.5}
.barred{stroke:$cover;stroke-width:2.5}
.group{stroke:$truth;stroke-width:20;opacity:.2}
.link{stroke:$cover;stroke-width:9;opacity:.3}
.strong{stroke:$truth;stroke-width:2.2}
.weak{stroke:$cover;stroke-width:1.8;stroke-dasharray:4 4;stroke-linecap:butt}
.reach{stroke:$remove;stroke-width:1.5;stroke-dasharray:.1 4}
.cause{stroke:$frame;stroke-width:1.2}
.cause-head{fill:$frame;}
.strong-head{fill:$truth;}
.weak-head{fill:$cover;}
.earlier{opacity:.3}
.known{fill:$truth-pale;stroke:$truth;}
.supposed{fill:$cover;}
.refuted{fill:$paper;stroke:$cover;stroke-width:2}
.number{fill:$ink;}
.truth{fill:$truth-pale;}
.on{fill:$truth;}
.off{fill:$paper;stroke:$truth;stroke-width:1.5}
.closed{fill:$closed-pale;stroke:$closed;}
.remove{fill:$remove-pale;stroke:$remove;}
.denied{stroke-width:3}
.strike{stroke:$remove;stroke-width:2}
.through{stroke:$remove;stroke-width:1.2;opacity:.5}
.place{fill:$place;}
.layer{display:none}
.layer.shown{display:inline})";

constexpr std::string_view kVariantRules =
    R"(.cage{fill:none;stroke:$ink;stroke-width:1.2;stroke-dasharray:4.5 3;stroke-linecap:butt}
.loose{fill:none;stroke:$ink;stroke-width:1.8;stroke-dasharray:.1 4;stroke-linecap:round}
.lettered{stroke-width:1.2}
.hue0{stroke:$closed;}
.hue1{stroke:$truth;}
.hue2{stroke:$place;}
.firm{fill:$ink;opacity:.85}
.firm.quiet{opacity:.6}
.total{font-weight:700}
.hue0-ink{fill:$closed;}
.hue1-ink{fill:$truth;}
.hue2-ink{fill:$place;}
.pointer{stroke:$ink;stroke-width:1.8}
.thermo{stroke:$thermo;stroke-width:17}
.bulb{fill:$thermo;}
.whisper{stroke:$whisper;stroke-width:13}
.unusual{stroke:$dutch;}
.renban{stroke:$renban;stroke-width:13}
.palindrome{stroke:$palindrome;stroke-width:13}
.region-sum{stroke:$region-sum;stroke-width:13}
.narrow{stroke-width:7}
.narrowest{stroke-width:3}
.shaft{stroke:$shaft;stroke-width:2.5}
.between{stroke:$between;stroke-width:3}
.leap{stroke-width:3}
.round{fill:none}
.parity{fill:$parity;}
.white-dot{fill:$white;stroke:$frame;stroke-width:1.4}
.black-dot{fill:$black;stroke:$frame;stroke-width:1.4}
.white-dot-figure{font-weight:700;fill:$black;}
.black-dot-figure{font-weight:700;fill:$white;}
.relied-edge{fill:none;stroke:$relied;stroke-width:2.5}
.relied-side{stroke:$relied;stroke-width:5}
.relied-wide{stroke:$relied;stroke-width:17;opacity:.65}
.relied-widest{stroke:$relied;stroke-width:21;opacity:.65}
.relied-thin{stroke:$relied;stroke-width:8;opacity:.35}
.relied-fill{fill:$relied;opacity:.5}
.summed{stroke:$truth;stroke-width:4}
.unless{fill:$paper;stroke:$closed;stroke-width:1.8}
.border{stroke:$frame;stroke-width:2}
.joint{stroke:$soft;stroke-width:1.3}
.name{fill:$ink;opacity:.7}
.region.cell,.region.system,.region.emptied,.region.solved{fill:$shade;}
.colour1{fill:$colour1;}
.colour2{fill:$colour2;}
.colour3{fill:$colour3;}
.colour4{fill:$colour4;}
.colour5{fill:$colour5;}
.colour6{fill:$colour6;}
.colour7{fill:$colour7;}
.colour8{fill:$colour8;})";

enum class Paint { kLight, kDark, kVariable };

std::string painted(std::string css, std::span<const Colour> colours, Paint paint) {
  for (const Colour& colour : colours) {
    const std::string hole = fmt::format("${};", colour.name);
    const std::string value = paint == Paint::kVariable
                                  ? fmt::format("var(--kempe-{})", colour.name)
                                  : std::string(paint == Paint::kDark ? colour.dark : colour.light);
    for (auto at = css.find(hole); at != std::string::npos; at = css.find(hole))
      css.replace(at, hole.size() - 1, value);
  }
  return css;
}

// The style of an <svg> inside HTML holds for the whole page, so every selector is tied to the theme's class.
std::string rules_for(std::string_view rules, std::string_view theme, Paint paint) {
  std::string css;
  for (const std::string_view rule : split(rules, "\n")) {
    const std::size_t brace = rule.find('{');
    for (const std::string_view selector : split(rule.substr(0, brace), ",")) {
      css += fmt::format(".kempe-{} {},", theme, selector);
    }
    css.pop_back();
    css += rule.substr(brace);
  }
  return painted(painted(css, kColours, paint), kVariantColours, paint);
}

std::string variables(std::span<const Colour> colours, std::string_view Colour::*side) {
  std::string css;
  for (const Colour& colour : colours) css += fmt::format("--kempe-{}:{};", colour.name, colour.*side);
  return css;
}

// In the order of the themes.
std::array<std::string, 4> styles_for(std::string_view rules) {
  return {rules_for(rules, "light", Paint::kLight), rules_for(rules, "dark", Paint::kDark),
          fmt::format("{}\n@media (prefers-color-scheme:dark){{{}}}", rules_for(rules, "auto", Paint::kLight),
                      rules_for(rules, "auto", Paint::kDark)),
          ""};
}

const std::string& style_of(Theme theme, bool is_variant) {
  if (is_variant) {
    static const auto kVariantStyles = styles_for(fmt::format("{}\n{}", kRules, kVariantRules));
    return kVariantStyles.at(static_cast<std::size_t>(theme));
  }
  static const auto kStyles = styles_for(kRules);
  return kStyles.at(static_cast<std::size_t>(theme));
}

std::string page_style(std::span<const Colour> colours, std::string_view rules) {
  return fmt::format(
      ":root{{{0}}}\n:root[data-theme=dark]{{{1}}}\n"
      "@media (prefers-color-scheme:dark){{:root:not([data-theme=light]){{{1}}}}}\n{2}\n",
      variables(colours, &Colour::light), variables(colours, &Colour::dark),
      rules_for(rules, "page", Paint::kVariable));
}

}  // namespace

std::string page_picture_style() { return page_style(kColours, kRules); }

std::string page_variant_style() { return page_style(kVariantColours, kVariantRules); }

std::string svg_element(double width, double height, Theme theme, const std::string& name, const std::string& shapes,
                        bool is_variant) {
  constexpr std::array<std::string_view, 4> kNames = {"light", "dark", "auto", "page"};
  Canvas canvas;
  canvas.style(style_of(theme, is_variant));
  canvas.rectangle("paper", {}, {std::round(width), std::round(height)});
  canvas.append(shapes);
  canvas.with("role", "img").with("aria-label", name);
  return canvas.svg(fmt::format("kempe kempe-{}", kNames.at(static_cast<std::size_t>(theme))), width, height);
}

}  // namespace kempe
