#include "kempe/app/outcome_text.hpp"

#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "kempe/app/step_text.hpp"
#include "kempe/core/text.hpp"
#include "kempe/core/words.hpp"
#include "kempe/formats/puzzle_writer.hpp"

namespace kempe {
namespace {

using service::ending_words;
using service::StepTier;
using service::tier_of;

bool is_failure(const Check& check) { return exit_of(check) != Exit::kYes; }

std::string indented(const std::string& block) {
  std::string text;
  for (const std::string_view line : tokens(block, "\n")) text += fmt::format("{:{}}{}\n", "", kStepMargin, line);
  return text;
}

std::string singles_text(const Geometry& geometry, const std::vector<CheckedStep>& steps, std::size_t first,
                         std::size_t end) {
  const Verdict verdict = steps[first].check.verdict;
  std::string text = verdict == Verdict::kSkipped ? "singles:" : fmt::format("singles [{}]:", verdict_name(verdict));
  for (std::size_t i = first; i < end; ++i) text += ' ' + candidate_list(geometry, steps[i].step.place);
  return paragraph(fmt::format("{}-{}.", first + 1, end), text);
}

std::string path_text(const Outcome& outcome) {
  const std::vector<CheckedStep>& steps = outcome.steps;
  Position position = outcome.start;
  std::string text;
  for (std::size_t first = 0, end = 0; first < steps.size(); first = end) {
    while (end < steps.size() && tier_of(steps[end].step) == StepTier::kSingle && !is_failure(steps[end].check)) ++end;
    if (end - first >= 2) {
      text += singles_text(position.geometry(), steps, first, end);
    } else {
      end = first + 1;
      const bool is_hard = tier_of(steps[first].step) == StepTier::kHard;
      if (is_hard) text += (text.empty() || text.ends_with("\n\n") ? "" : "\n") + indented(candidate_grid(position));
      text += step_text(position.geometry(), end, steps[first]) + (is_hard ? "\n" : "");
    }
    for (std::size_t i = first; i < end; ++i) position.apply(steps[i].step);
  }
  return text;
}

// Each square with the number of its region.
std::string map_text(const Outline& outline) {
  const std::size_t width = std::to_string(outline.cell_count).size();
  std::string text;
  for (int square = 0; square < std::ssize(outline.squares); ++square) {
    text +=
        fmt::format("{:{}}{}", outline.squares[square] + 1, width, (square + 1) % outline.columns == 0 ? '\n' : ' ');
  }
  return text;
}

std::string frame_text(const Geometry& geometry) {
  constexpr std::size_t kLongestName = 200;
  const Outline& outline = geometry.outline();
  const std::string_view name = geometry.frame_name();
  if (name == "classic") return "";
  if (!geometry.is_graph()) {
    const bool is_whole = geometry.is_plain() || name.size() <= kLongestName;
    return fmt::format("Geometry {}{}\n", name.substr(0, is_whole ? name.size() : kLongestName), is_whole ? "" : "...");
  }
  long ends = 0;
  for (Cell cell = 0; cell < geometry.cell_count(); ++cell) ends += std::ssize(geometry.peers(cell));
  if (outline.squares.empty()) {
    return fmt::format("Graph of {} {} and {}, in {} colours\n", geometry.cell_count(),
                       geometry.cell_count() == 1 ? "vertex" : "vertices", count_of(ends / 2, "edge"), geometry.size());
  }
  return fmt::format("Map of {}, in {} colours. The squares of v1 show 1, and so on:\n{}",
                     count_of(geometry.cell_count(), "region"), geometry.size(), indented(map_text(outline)));
}

// Steps name a constraint by its first cell, so each is listed once with all its cells.
std::string constraints_text(const Geometry& geometry) {
  std::string text;
  for (const Constraint& own : geometry.constraints()) {
    text += own.kind;
    for (const auto& [name, value] : own.numbers) text += fmt::format(", {} {}", name, value);
    if (!own.weights.empty()) text += fmt::format(", weights {}", fmt::join(own.weights, " "));
    if (!own.fillings.empty()) text += ", " + count_of(std::ssize(own.fillings), "filling");
    if (!own.cells.empty()) text += ':';
    for (const Cell cell : own.cells) text += ' ' + cell_name(geometry, cell);
    text += '\n';
  }
  return text.empty() ? "" : "Constraints\n" + indented(text);
}

std::string heading(const Position& position) {
  return fmt::format("Puzzle {}\n{}{}", position_line(position), frame_text(position.geometry()),
                     constraints_text(position.geometry()));
}

std::string count_text(const Outcome& outcome) {
  const Geometry& geometry = outcome.start.geometry();
  if (outcome.status == Status::kNone) return service::no_solution_words(outcome) + '\n';
  if (outcome.examples.empty()) return "";
  return fmt::format(
      "The puzzle has several solutions, so only steps that hold in all of them are made. Two of them:\n"
      "{0}\n{1}{2}\n{3}",
      cells_line(outcome.examples.front()), indented(digit_grid(geometry, outcome.examples.front())),
      cells_line(outcome.examples.back()), indented(digit_grid(geometry, outcome.examples.back())));
}

std::string verdict_summary(const std::vector<CheckedStep>& steps) {
  std::map<Verdict, long> counts;
  for (const CheckedStep& step : steps) ++counts[step.check.verdict];
  if (steps.empty()) return "";
  if (counts[Verdict::kSkipped] == std::ssize(steps)) return "No step was checked.\n";
  std::string text = fmt::format("Z3 proved {} of {}", counts[Verdict::kProved], count_of(std::ssize(steps), "step"));
  for (const Verdict verdict : {Verdict::kSearched, Verdict::kRefuted, Verdict::kUnknown}) {
    if (counts[verdict] > 0) text += fmt::format("; {} {}", counts[verdict], verdict_name(verdict));
  }
  return text + ".\n";
}

std::string hardest_text(const std::vector<CheckedStep>& steps, std::optional<std::size_t> hardest) {
  return hardest ? fmt::format("Hardest step: {} (step {}).\n", steps[*hardest].step.rule, *hardest + 1) : "";
}

std::string bounds_text(const Outcome& outcome) {
  return outcome.cut_short.empty() ? "" : service::bounds_words(outcome) + '\n';
}

std::string ending_text(const Outcome& outcome) {
  const Position& end = outcome.end;
  if (outcome.status == Status::kSolved) {
    return fmt::format("\n{}\n{}: {}\n", indented(digit_grid(end.geometry(), end.filling())), ending_words(outcome),
                       cells_line(end.filling()));
  }
  return fmt::format("\n{}\n{}, at {}\n", indented(candidate_grid(end)), ending_words(outcome), position_line(end));
}

}  // namespace

std::string solve_text(const Outcome& outcome, std::optional<std::size_t> hardest) {
  std::string opening = heading(outcome.start) + count_text(outcome);
  if (outcome.status == Status::kNone) return opening;
  return opening + '\n' + path_text(outcome) + ending_text(outcome) + hardest_text(outcome.steps, hardest) +
         verdict_summary(outcome.steps) + bounds_text(outcome);
}

std::string steps_text(const Outcome& outcome) {
  std::string text = heading(outcome.start) + count_text(outcome);
  if (outcome.status == Status::kNone) return text;
  text += '\n' + indented(candidate_grid(outcome.start)) + '\n';
  for (std::size_t i = 0; i < outcome.steps.size(); ++i)
    text += step_text(outcome.start.geometry(), i + 1, outcome.steps[i]);
  text += fmt::format("{}{} open{}.\n", outcome.steps.empty() ? "" : "\n", count_of(std::ssize(outcome.steps), "step"),
                      outcome.status == Status::kTimeout ? " so far; the time limit was reached" : "");
  return text + verdict_summary(outcome.steps) + bounds_text(outcome);
}

std::string check_text(const service::CheckResult& result) {
  const std::vector<CheckedStep>& steps = result.steps;
  std::string text = heading(result.puzzle);
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if (is_failure(steps[i].check)) text += step_text(result.puzzle.geometry(), i + 1, steps[i]);
  }
  if (const std::optional<ContradictoryPosition>& found = result.contradictory) {
    text += fmt::format("{} position is contradictory, so proofs in it say nothing: {}.\n",
                        found->after == 0 ? "The" : fmt::format("After step {} the", found->after), found->reason);
  }
  for (const service::FieldFault& fault : result.faults) {
    text += fmt::format("The record's `{}` is {}: {}.\n", fault.field, verdict_name(fault.verdict), fault.reason);
  }
  return text + (steps.empty() ? "There is no step to check.\n" : verdict_summary(steps));
}

}  // namespace kempe
