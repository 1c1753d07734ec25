#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "kempe/experiments/log/log.hpp"
#include "support/files.hpp"

namespace kempe::test {

// A folder with a definition, e.toml, and its runs.
class Lab : public Scratch {
 public:
  explicit Lab(const std::string& definition) { write("e.toml", definition); }

  // The arguments that run the definition into a folder within this one.
  std::vector<std::string> arguments(const std::string& out = "out", const std::vector<std::string>& more = {}) const;
  Ran run(const std::string& out = "out", const std::vector<std::string>& more = {}) const;

  std::string read(const std::string& name) const { return read_file(path() / name); }
  std::vector<experiment::Values> query(const std::string& sql, const std::string& out = "out") const;
  // The rows of a query as the sqlite3 shell prints them, parted by spaces.
  std::string text(const std::string& sql, const std::string& out = "out") const;
  long number(const std::string& sql, const std::string& out = "out") const;
  // Each row of summary.csv, by the names of its columns.
  std::vector<std::map<std::string, std::string>> summary(const std::string& out = "out") const;
};

// A program that runs beside the test.
class Process {
 public:
  // The first word is the program.
  explicit Process(const std::vector<std::string>& words);
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  void kill() const;
  // The status is -1 if a signal ended it.
  Ran wait();

 private:
  Scratch streams_;
  int id_ = 0;
};

// The words that start kempe with these arguments, after those of a launcher.
std::vector<std::string> command(std::vector<std::string> launcher, const std::vector<std::string>& arguments);
// A launcher for so many processes on this machine, or nothing if kempe was built without MPI.
std::vector<std::string> mpirun(int processes);

}  // namespace kempe::test
