#include "kempe/app/solve_page.hpp"

#include <filesystem>
#include <iostream>
#include <utility>

#include <fmt/format.h>

#include "kempe/service/solve_html.hpp"

namespace kempe {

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
  put(service::html_start("kempe solves " + std::filesystem::path(input_name).filename().string()));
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

void SolvePage::add(long number, const Outcome& outcome) { write(number, service::html_section(number, outcome)); }

void SolvePage::add_unreadable(long number, long line, const std::string& cause) {
  write(number, service::html_unreadable_section(number, line, cause));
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
  put(service::html_end());
  if (file_) file_->commit();
}

}  // namespace kempe
