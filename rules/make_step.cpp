// Spells a deduction out as a step. The conclusion in its words, and the places that its lines cite, are both made
// here, so that a rule's words cannot drift from its proof.

#include <algorithm>
#include <cassert>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "kempe/core/argument_text.hpp"
#include "kempe/core/sort_unique.hpp"
#include "kempe/core/words.hpp"
#include "kempe/rules/step_sink.hpp"

namespace kempe {
namespace {

// The place of a premise in a step's list, at whose end it is added if it is new.
template <class Premise>
int place_in(std::vector<Premise>& premises, Premise premise) {
  const auto place = static_cast<std::size_t>(std::ranges::find(premises, premise) - premises.begin());
  if (place == premises.size()) premises.push_back(std::move(premise));
  return static_cast<int>(place);
}

// One entry may stand several times, with the `unless` of different swaps.
void add_closed(Step& step, Candidates entry, Candidates unless) {
  sort_unique(entry);
  sort_unique(unless);
  for (std::size_t place = 0; place < step.closed.size(); ++place) {
    if (step.closed[place] == entry && std::ranges::equal(step.unless_of(place), unless)) return;
  }
  step.closed.push_back(std::move(entry));
  if (unless.empty()) return;
  step.unless.resize(step.closed.size());
  step.unless.back() = std::move(unless);
}

// A line means the one whose `unless` it concludes, or else the first.
int cite_closed(Step& step, Candidates entry, const Candidates& then) {
  sort_unique(entry);
  const auto is_concluded = [&](Candidate each) { return std::ranges::find(then, each) != then.end(); };
  for (int place = 0; place < std::ssize(step.closed); ++place) {
    if (step.closed[place] == entry && std::ranges::all_of(step.unless_of(place), is_concluded)) return place;
  }
  return place_in(step.closed, std::move(entry));
}

// The last line that gives each conclusion, so that a chain is told to its end, and all that those use.
std::vector<bool> needed_lines(const Geometry& geometry, const Step& step, const std::vector<Inference>& lines) {
  std::vector<bool> needed(lines.size());
  // The lines of a rule from outside may be wrong, which the checker then reports.
  const auto need = [&](const auto& gives) {
    const auto line = std::find_if(lines.rbegin(), lines.rend(), gives);
    if (line == lines.rend()) return needed.assign(lines.size(), true);
    needed[lines.rend() - line - 1] = true;
  };
  for (const Candidate placed : step.place) {
    need([&](const Inference& line) { return line.supposed.empty() && line.then == Candidates{placed}; });
  }
  for (const Candidate removed : step.remove) {
    need([&](const Inference& line) {
      return std::ranges::all_of(line.supposed, [&](Candidate each) { return each == removed; }) &&
             std::ranges::all_of(line.then, [&](Candidate each) { return geometry.conflict(each, removed); });
    });
  }
  for (auto index = std::ssize(lines) - 1; index >= 0; --index) {
    for (const int used : lines[index].uses) {
      if (used < 0 || used >= index) throw InputError(step.rule + " has a line that uses no earlier line");
      if (needed[index]) needed[used] = true;
    }
  }
  return needed;
}

void add_argument(const Position& position, std::vector<Inference> lines, Step& step) {
  const std::vector<bool> needed = needed_lines(position.geometry(), step, lines);
  std::vector<int> new_place(lines.size(), -1);
  for (std::size_t index = 0; index < lines.size(); ++index) {
    if (!needed[index]) continue;
    Inference& written = lines[index];
    new_place[index] = static_cast<int>(step.argument.size());
    ArgumentLine line{.supposed = std::move(written.supposed),
                      .then = std::move(written.then),
                      .text = capitalised(std::move(written.text)) + '.'};
    for (const Truth truth : written.truths)
      line.truths.push_back(place_in(step.truths, position.candidates_of(truth)));
    for (Candidates& entry : written.closed) line.closed.push_back(cite_closed(step, std::move(entry), line.then));
    for (const int constraint : written.constraints) line.constraints.push_back(place_in(step.constraints, constraint));
    for (const int used : written.uses) {
      assert(new_place[used] >= 0);
      line.uses.push_back(new_place[used]);
    }
    for (std::vector<int>* places : {&line.truths, &line.closed, &line.uses, &line.constraints}) sort_unique(*places);
    step.argument.push_back(std::move(line));
  }
}

std::string conclusion_words(const Geometry& geometry, const Step& step) {
  std::vector<std::string> placements;
  for (const auto [cell, digit] : step.place) {
    placements.push_back(std::to_string(digit + 1) + " in " + cell_name(geometry, cell));
  }
  std::string words = placements.empty() ? "" : "place " + join_words(placements);
  if (!step.remove.empty())
    words += (words.empty() ? "remove " : ", and remove ") + removal_list(geometry, step.remove);
  return words;
}

std::string conclusion_eureka(const Geometry& geometry, const Step& step) {
  std::vector<std::string> parts;
  for (const Candidate candidate : step.place) parts.push_back(candidate_name(geometry, candidate));
  for (const auto [cell, digit] : step.remove)
    parts.push_back(fmt::format("{}<>{}", cell_name(geometry, cell), digit + 1));
  return fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace

Step make_step(const Position& position, std::string_view rule, Deduction deduction) {
  const Geometry& geometry = position.geometry();
  Step step{.rule = std::string(rule), .place = std::move(deduction.place), .remove = std::move(deduction.remove)};
  for (const Truth truth : deduction.truths) place_in(step.truths, position.candidates_of(truth));
  deduction.unless.resize(deduction.closed.size());
  for (std::size_t entry = 0; entry < deduction.closed.size(); ++entry) {
    add_closed(step, std::move(deduction.closed[entry]), std::move(deduction.unless[entry]));
  }
  for (const int constraint : deduction.constraints) place_in(step.constraints, constraint);

  Explanation explanation = deduction.explain ? deduction.explain(position)
                                              : Explanation{std::move(deduction.reason), std::move(deduction.eureka)};
  if (!explanation.eureka.empty()) step.eureka = explanation.eureka + " => " + conclusion_eureka(geometry, step);
  if (!explanation.berthier.empty()) step.berthier = explanation.berthier + " ==> " + conclusion_eureka(geometry, step);
  if (explanation.lines.empty()) {
    step.text = capitalised(std::move(explanation.reason)) + ": " + conclusion_words(geometry, step) + '.';
  } else {
    add_argument(position, std::move(explanation.lines), step);
    step.text = fmt::format("{}, by {}.", capitalised(conclusion_words(geometry, step)), explanation.reason);
    step.text += argument_text(geometry, step.argument);
  }
  if (!step.eureka.empty()) step.text += (step.argument.empty() ? " Eureka: " : "\nEureka: ") + step.eureka;
  return step;
}

}  // namespace kempe
