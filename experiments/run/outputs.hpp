#pragma once

// All that is made from a log, and from nothing else. Everything here throws std::runtime_error.

#include <filesystem>
#include <ostream>
#include <string>
#include <vector>

#include "kempe/experiments/kinds/kind.hpp"

namespace kempe::experiment {

struct Results {
  Findings findings;
  Document report;
  long tasks_left = 0;
  long timeouts = 0;
  long unreadable = 0;
  std::vector<std::string> errors;  // of the first entries that cannot be read
};

// Writes manifest.json, summary.csv, report.html, report.md, and the files that these name.
Results write_outputs(Database& log, const std::filesystem::path& folder);

std::string manifest_of(Database& log);
// One object for each row, on a line of its own.
std::string json_lines(const Sheet& sheet);

enum class Format { kCsv, kJsonLines };
// In the order of the table's key, a row at a time.
void export_table(Database& log, const std::string& table, Format format, std::ostream& stream);

struct Comparison {
  Document report;
  Sheet arms;           // a row for each arm of either run
  bool is_same = true;  // both have the same arms and puzzles, and the same outcomes but for the times
};
Comparison compare(Database& first, Database& second);

}  // namespace kempe::experiment
