#pragma once

#include <fstream>
#include <map>
#include <mutex>
#include <string>

#include "kempe/app/options.hpp"
#include "kempe/solver/solver.hpp"

namespace kempe {

// The page of `solve --html`. Puzzles are numbered from 1, may come from any thread, and are written in order.
class SolvePage {
 public:
  // Throws InputError, here and in finish().
  SolvePage(const Options& options, const std::string& input_name);

  void add(long number, const Outcome& outcome);
  void add_unreadable(long number, long line, const std::string& cause);
  void finish();

 private:
  std::ostream& stream();
  void write(long number, std::string section);

  std::string path_;
  std::ofstream file_;
  std::mutex mutex_;
  std::map<long, std::string> waiting_;
  long written_ = 0;
};

}  // namespace kempe
