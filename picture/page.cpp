#include "kempe/picture/page.hpp"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/format.h>

#include "kempe/core/argument_text.hpp"
#include "kempe/core/words.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/formats/text/markup.hpp"
#include "kempe/picture/picture.hpp"
#include "kempe/picture/style.hpp"

namespace kempe {
namespace {

struct PageFile {
  std::string_view name;
  std::string_view text;
};

// From the folder page/, in the order of their names.
constexpr std::array<PageFile, 2> kPageFiles = {{
#include "solve_page.inc"
}};
static_assert(kPageFiles[0].name == "solve.css" && kPageFiles[1].name == "walk.js");

bool is_single(const CheckedStep& checked) {
  const Step& step = checked.step;
  return step.truths.size() == 1 && step.truths.front() == step.place && !has_failed(checked.check);
}

std::string badge(Verdict verdict, const std::string& before = "") {
  return fmt::format(R"(<span class="verdict {1}">{0}{1}</span>)", before, verdict_name(verdict));
}

std::string paragraph(const std::string& text) { return text.empty() ? "" : "<p>" + escape_markup(text) + "</p>\n"; }

std::string code(const std::string& text) {
  return text.empty() ? "" : "<p><code>" + escape_markup(text) + "</code></p>\n";
}

std::string opening(const SolveSection& section) {
  return fmt::format("<section id=\"{}\">\n<h1>{}</h1>\n", escape_markup(section.anchor),
                     escape_markup(section.heading));
}

std::string notes(const SolveSection& section) {
  std::string html;
  for (const std::string& note : section.notes) html += paragraph(note);
  return html;
}

// A name with many constraints is folded away.
std::string geometry_words(const Geometry& geometry) {
  constexpr std::size_t kLongest = 200;
  if (geometry.name() == "classic") return "";
  if (geometry.is_plain() || geometry.name().size() <= kLongest) return code(geometry.name());
  return "<details>\n<summary>The geometry</summary>\n" + code(geometry.name()) + "</details>\n";
}

// The verdicts, and the rules in the order of their first use, with the links and sizes of all steps but singles.
std::string overview(const std::string& anchor, const std::vector<CheckedStep>& steps) {
  if (steps.empty()) return "";
  std::map<Verdict, long> verdicts;
  std::vector<std::string> rules;
  std::map<std::string, std::pair<long, std::string>> uses;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    ++verdicts[steps[i].check.verdict];
    auto& [count, links] = uses[steps[i].step.rule];
    if (count++ == 0) rules.push_back(steps[i].step.rule);
    if (is_single(steps[i])) continue;
    links +=
        fmt::format(R"(<a href="#{0}-{1}">{1}</a>&#160;<small>({2})</small> )", anchor, i + 1, steps[i].step.size());
  }
  std::string html = "<p>Checks by Z3:";
  for (const auto& [verdict, count] : verdicts) html += ' ' + badge(verdict, fmt::format("{} ", count));
  html += "</p>\n<table>\n<tr><th>Rule</th><th>Uses</th><th>Steps <small>(truths)</small></th></tr>\n";
  for (const std::string& rule : rules) {
    html += fmt::format("<tr><td>{}</td><td>{}</td><td>{}</td></tr>\n", escape_markup(rule), uses[rule].first,
                        uses[rule].second);
  }
  return html + "</table>\n";
}

// Each item has its depth of nesting, and the numbers of the lines that it uses.
std::string argument_list(const Geometry& geometry, const Argument& argument) {
  if (argument.empty()) return "";
  std::string html = "<ol class=\"lines\">\n";
  for (const ArgumentLine& line : argument) {
    std::string uses;
    for (const int used : line.uses) uses += fmt::format("{}{}", uses.empty() ? "" : ", ", used + 1L);
    html += "<li";
    if (line.supposed.size() > 1) html += fmt::format(R"( style="--depth:{}")", line.supposed.size() - 1);
    if (!uses.empty()) html += fmt::format(R"( data-uses="{}")", uses);
    html += '>' + escape_markup(line_words(geometry, line)) + "</li>\n";
  }
  return html + "</ol>\n";
}

std::string step_article(const std::string& anchor, std::size_t number, const Position& position,
                         const CheckedStep& checked) {
  const auto& [step, check] = checked;
  const Geometry& geometry = position.geometry();
  const std::string size = count_of(step.size(), "truth");
  return fmt::format(
      "<article id=\"{0}-{1}\">\n{2}<div>\n<h2>{1}. {3} <small>{4}</small> {5}</h2>\n{6}</div>\n</article>\n", anchor,
      number, draw_picture(position, step, {.theme = Theme::kPage, .key = !is_single(checked), .layers = true}),
      escape_markup(step.rule), size, badge(check.verdict),
      paragraph(step.argument.empty() ? step.text : std::string(step.headline())) +
          paragraph(failure_words(geometry, check)) + argument_list(geometry, step.argument) +
          code(eureka_apart(step)) + code(step.berthier));
}

std::string folded_run(const Geometry& geometry, const std::vector<CheckedStep>& steps, std::size_t first,
                       std::size_t end, const std::string& articles) {
  constexpr int kWideCard = 30;
  std::string places;
  for (std::size_t i = first; i < end; ++i) places += ' ' + candidate_list(geometry, steps[i].step.place);
  return fmt::format(
      "<details>\n<summary><b>{}&#8211;{}. singles</b> <code>{}</code></summary>\n"
      "<div class=\"run\" style=\"--card:{}rem\">\n{}</div>\n</details>\n",
      first + 1, end, places, geometry.is_square() ? 2 * geometry.size() : kWideCard, articles);
}

}  // namespace

bool has_failed(const Check& check) { return check.verdict == Verdict::kRefuted || check.verdict == Verdict::kUnknown; }

std::string plain_words(const Geometry& geometry, const Step& step) {
  if (step.argument.empty()) return step.text;
  return std::string(step.headline()) + argument_text(geometry, step.argument);
}

std::string eureka_apart(const Step& step) {
  return step.argument.empty() && step.text.ends_with(step.eureka) ? "" : step.eureka;
}

std::string failure_words(const Geometry& geometry, const Check& check) {
  if (!has_failed(check)) return "";
  std::string words = fmt::format("{}: {}.", capitalised(std::string(verdict_name(check.verdict))), check.reason);
  if (check.counter_model.empty()) return words;
  return fmt::format("{} Counter-model: {}, and no other.", words, candidate_list(geometry, check.counter_model));
}

std::string solve_page_start(const std::string& title) {
  return fmt::format(
      "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\"/>\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"/>\n"
      "<title>{}</title>\n<style>\n{}{}</style>\n</head>\n<body>\n",
      escape_markup(title), page_picture_style(), kPageFiles[0].text);
}

std::string solve_page_section(const SolveSection& section, const Position& start,
                               const std::vector<CheckedStep>& steps) {
  const Geometry& geometry = start.geometry();
  const std::string anchor = escape_markup(section.anchor);
  std::string html = opening(section);
  if (!geometry.is_plain()) html += "<style>\n" + page_variant_style() + "</style>\n";
  html += fmt::format("<article>\n{}<div>\n{}{}{}{}</div>\n</article>\n",
                      draw_picture(start, {}, {.theme = Theme::kPage, .key = true}), code(position_line(start)),
                      geometry_words(geometry), notes(section), overview(anchor, steps));
  Position position = start;
  for (std::size_t first = 0, end = 0; first < steps.size(); first = end) {
    std::string articles;
    do {
      articles += step_article(anchor, end + 1, position, steps[end]);
      if (!has_failed(steps[end].check)) position.apply(steps[end].step);
      ++end;
    } while (end < steps.size() && is_single(steps[first]) && is_single(steps[end]));
    html += end - first > 1 ? folded_run(geometry, steps, first, end, articles) : articles;
  }
  if (!steps.empty()) {
    const bool is_solved = position.is_complete();
    html += fmt::format("<article>\n{}<div>\n<h2>{}</h2>\n{}</div>\n</article>\n",
                        draw_picture(position, {}, {.theme = Theme::kPage, .marks = Marks::kAll}),
                        is_solved ? "The solution" : "Where the solve ends",
                        code(is_solved ? cells_line(position.filling()) : position_line(position)));
  }
  return html + "</section>\n";
}

std::string solve_page_section(const SolveSection& section) {
  return opening(section) + notes(section) + "</section>\n";
}

std::string solve_page_end() {
  return fmt::format("<script type=\"module\">\n{}</script>\n</body>\n</html>\n", kPageFiles[1].text);
}

}  // namespace kempe
