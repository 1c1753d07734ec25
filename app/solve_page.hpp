#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "kempe/app/options.hpp"
#include "kempe/formats/text/output_file.hpp"
#include "kempe/service/solve.hpp"

namespace kempe {

// The page of `solve --html`. Puzzles are numbered from 1, may come from any thread, and are written in order.
class SolvePage {
 public:
  // Everything here throws if the page cannot be written. The file is replaced only by finish().
  SolvePage(std::string path, const Options& options, const std::string& input_name);

  void add(long number, const Outcome& outcome);
  void add_unreadable(long number, long line, const std::string& cause);
  void finish();

 private:
  void put(std::string_view text);
  void write(long number, std::string section);

  std::string path_;
  std::optional<OutputFile> file_;  // none for standard output
  std::mutex mutex_;
  std::map<long, std::string> waiting_;
  long written_ = 0;
};

}  // namespace kempe
