#include "kempe/service/solve_html.hpp"

#include <utility>
#include <vector>

#include <fmt/format.h>

#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/picture/page.hpp"
#include "kempe/service/solve.hpp"

namespace kempe::service {
namespace {

SolveSection section_of(long number, std::vector<std::string> notes) {
  return {fmt::format("Puzzle {}", number), fmt::format("p{}", number), std::move(notes)};
}

std::string status_words(const Outcome& outcome) {
  if (outcome.status == Status::kNone) return no_solution_words(outcome);
  std::string ending = ending_words(outcome) + '.';
  if (outcome.examples.empty()) return ending;
  return fmt::format("The puzzle has several solutions, such as {} and {}. Only steps that hold in all are made.{}",
                     cells_line(outcome.examples.front()), cells_line(outcome.examples.back()),
                     outcome.status == Status::kTimeout ? ' ' + ending : "");
}

}  // namespace

std::string html_start(const std::string& title) { return solve_page_start(title); }

std::string html_section(long number, const Outcome& outcome) {
  SolveSection section = section_of(number, {status_words(outcome)});
  if (!outcome.cut_short.empty()) section.notes.push_back(bounds_words(outcome));
  return solve_page_section(section, outcome.start, outcome.steps);
}

std::string html_unreadable_section(long number, long line, const std::string& cause) {
  return solve_page_section(section_of(number, {fmt::format("Line {} cannot be read: {}.", line, cause)}));
}

std::string html_end() { return solve_page_end(); }

}  // namespace kempe::service
