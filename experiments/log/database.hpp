#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "kempe/experiments/report/value.hpp"

namespace kempe::experiment {

// A row on its way to a table.
struct Row {
  std::string table;
  Values values;
};
using Rows = std::vector<Row>;

// Rows of `Value`s in an SQLite file, through SQLiteCpp, for one thread at a time. Values reach SQL only as bound
// parameters. Everything here throws std::runtime_error, naming the file and the cause.
class Database {
 public:
  enum class Access { kRead, kWrite };
  Database(std::filesystem::path file, Access access);
  Database(Database&& other) noexcept;
  ~Database();

  const std::filesystem::path& file() const { return file_; }

  // Any number of statements.
  void script(const std::string& sql);
  void each(const std::string& sql, const Values& parameters, const std::function<void(const Values&)>& visit);
  std::vector<Values> query(const std::string& sql, const Values& parameters = {});
  // The first field of the first row, or nothing.
  Value one(const std::string& sql, const Values& parameters = {});
  // The columns that a short row leaves out are NULL.
  void insert(const Row& row);
  // All or nothing. Readers use it too, to see one state of a log that is being written.
  void transaction(const std::function<void()>& work);

  // Ends the use of a write-ahead log, unless another connection has the file open. Never waits.
  bool leave_wal();
  // Writes the same pages, with those of the write-ahead log, to a new file.
  void copy_to(const std::filesystem::path& copy);

  std::vector<std::string> tables();
  std::vector<std::string> columns(const std::string& table);
  // A name from the two lists above, ready for use in SQL.
  static std::string quoted(const std::string& name);
  static std::string library_version();

 private:
  struct Connection;

  void connect(const std::string& name, int flags);
  bool lacks_only_wal();
  void naming_faults(const std::function<void()>& work) const;

  std::filesystem::path file_;
  std::unique_ptr<Connection> connection_;
};

}  // namespace kempe::experiment
