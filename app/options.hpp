#pragma once

#include <optional>
#include <string>
#include <vector>

#include "kempe/core/deadline.hpp"

namespace kempe {

// A batch ends with the highest.
enum class Exit { kYes = 0, kNo = 1, kBadInput = 2, kUndecided = 3 };

// The arguments of all commands. Each command has the ones that it uses.
struct Options {
  std::string input;
  std::string geometry = "classic";
  std::string alphabet;
  std::string rules = "all";
  std::vector<std::string> rule_files;
  std::string engine = "auto";
  std::string format;
  std::string svg;
  std::string html;
  std::string smt2;
  std::string out;
  std::string candidate;
  long limit = 2;
  int max_truths = 3;
  int max_rules = 30;
  std::optional<int> digits;
  std::optional<int> max_cells;
  int threads = 0;  // all cores
  std::optional<double> timeout;
  bool json = false;
  bool no_check = false;
  bool no_search = false;
  bool unbounded = false;
  bool canonical = false;
  bool complete = false;
  bool library = false;
  bool assume_unique = false;
  bool pictures = false;

  // The time limit of a puzzle that starts now.
  Deadline deadline() const { return timeout ? Deadline::after(*timeout) : Deadline(); }
};

}  // namespace kempe
