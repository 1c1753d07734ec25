#pragma once

// The log of an experiment: log.sqlite in its folder. docs/experiment-log.md has the schema.

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "kempe/experiments/log/database.hpp"
#include "kempe/experiments/log/files.hpp"

namespace kempe::experiment {

inline constexpr int kSchemaVersion = 1;

// For reading. Takes the folder of a run or the log itself. Throws InputError if it is no log of this version.
Database open_log(const std::filesystem::path& path);
Value meta_value(Database& log, const std::string& key);

// Something that the rows depend on, and that must therefore be the same when a run resumes.
struct Source {
  std::string role;  // as in "corpus"
  std::string name;
  std::string sha256;
};

// The only writer of a log. Each call of `append` is one transaction, so a kill or a full disk leaves all of its rows
// or none.
class LogWriter {
 public:
  // The columns that a kind adds to `outcomes`, each after a comma, and the statements that make its own tables.
  struct Schema {
    std::string outcome_columns;
    std::string tables;
  };

  // Starts a log with the `opening` rows, or resumes one. Throws InputError, and changes nothing, if another run holds
  // the folder or the sources differ from those of the log.
  LogWriter(const std::filesystem::path& folder, const std::vector<Source>& sources, const Schema& schema,
            const Rows& opening);
  ~LogWriter();
  LogWriter(const LogWriter&) = delete;
  LogWriter& operator=(const LogWriter&) = delete;

  Database& database() { return database_; }
  void append(const Rows& rows);
  // Makes the log one file, which can be copied, or read from a folder that cannot be written, whoever is reading it.
  // After that, the database is only for reading.
  void seal();

 private:
  void refuse_if_changed(const std::vector<Source>& sources);
  void replace_by_copy();

  FolderLock lock_;
  Database database_;
  bool is_sealed_ = false;
};

}  // namespace kempe::experiment
