#pragma once

#include <optional>
#include <string>
#include <vector>

#include "kempe/core/deadline.hpp"

namespace kempe {

// A batch ends with the highest.
enum class Exit { kYes = 0, kNo = 1, kBadInput = 2, kUndecided = 3 };

// The arguments that several commands have, and those of count and convert.
struct Options {
  std::string input;
  std::string geometry = "classic";
  std::string alphabet;
  std::string rules = "all";
  std::vector<std::string> rule_files;
  std::string engine = "auto";
  std::string format;
  std::string out;
  long limit = 2;
  int threads = 0;  // all cores
  std::optional<double> timeout;
  bool json = false;
  bool no_check = false;
  bool unbounded = false;
  bool canonical = false;

  // The time limit of a puzzle that starts now.
  Deadline deadline() const { return timeout ? Deadline::after(*timeout) : Deadline(); }
};

}  // namespace kempe
