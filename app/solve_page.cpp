#include "kempe/app/solve_page.hpp"

#include <filesystem>
#include <iostream>
#include <utility>

#include <fmt/core.h>

#include "kempe/app/outcome_text.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/picture/page.hpp"

namespace kempe {
namespace {

SolveSection section_of(long number, std::vector<std::string> notes) {
  return {fmt::format("Puzzle {}", number), fmt::format("p{}", number), std::move(notes)};
}

std::string status_words(const Outcome& outcome) {
  if (outcome.status == Status::kNone) return no_solution_words(outcome);
  if (outcome.status == Status::kMultiple) {
    return fmt::format("The puzzle has several solutions, such as {} and {}. Only steps that hold in all are made.",
                       cells_line(outcome.examples.front()), cells_line(outcome.examples.back()));
  }
  return ending_words(outcome) + '.';
}

}  // namespace

SolvePage::SolvePage(std::string path, const Options& options, const std::string& input_name) : path_(std::move(path)) {
  if (path_ == "-" && options.json) throw InputError("--html - and --json cannot share standard output");
  if (path_ != "-") {
    std::vector<std::string> inputs = options.rule_files;
    inputs.insert(inputs.end(), {options.input == "-" ? "/dev/stdin" : options.input, options.geometry});
    for (const std::string& input : inputs) {
      std::error_code error;
      if (std::filesystem::equivalent(input, path_, error)) {
        throw InputError(fmt::format("--html would overwrite {}, which is an input", path_));
      }
    }
    file_.emplace(path_);
  }
  put(solve_page_start("kempe solves " + std::filesystem::path(input_name).filename().string()));
}

// The failure is no InputError, which a batch would blame on the puzzle at hand, and go on.
void SolvePage::put(std::string_view text) {
  try {
    if (file_) return file_->write(text);
  } catch (const InputError& error) {
    throw std::runtime_error(error.what());
  }
  if (!(std::cout << text)) throw std::runtime_error("the output cannot be written");
}

void SolvePage::add(long number, const Outcome& outcome) {
  SolveSection section = section_of(number, {status_words(outcome)});
  if (!outcome.cut_short.empty()) section.notes.push_back(bounds_words(outcome));
  write(number, solve_page_section(section, outcome.start, outcome.steps));
}

void SolvePage::add_unreadable(long number, long line, const std::string& cause) {
  write(number, solve_page_section(section_of(number, {fmt::format("Line {} cannot be read: {}.", line, cause)})));
}

void SolvePage::write(long number, std::string section) {
  const std::lock_guard lock(mutex_);
  waiting_[number] = std::move(section);
  while (const auto next = waiting_.extract(written_ + 1)) {
    put(next.mapped());
    ++written_;
  }
}

void SolvePage::finish() {
  for (const auto& [number, section] : waiting_) put(section);  // those behind a puzzle whose work failed
  put(solve_page_end());
  if (file_) file_->commit();
}

}  // namespace kempe
