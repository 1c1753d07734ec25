#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "kempe/experiments/report/value.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace kempe::experiment {

// A row on its way to a table.
struct Row {
  std::string table;
  Values values;
};
using Rows = std::vector<Row>;

// A connection to an SQLite file, for one thread at a time. Values reach SQL only as bound parameters. Everything here
// throws std::runtime_error, naming the file and the cause.
class Database {
 public:
  enum class Access { kRead, kWrite };
  Database(std::filesystem::path file, Access access);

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

  std::vector<std::string> tables();
  std::vector<std::string> columns(const std::string& table);
  // A name from the two lists above, ready for use in SQL.
  static std::string quoted(const std::string& name);
  static std::string library_version();

 private:
  struct Close {
    void operator()(sqlite3* connection) const;
    void operator()(sqlite3_stmt* statement) const;
  };
  using Statement = std::unique_ptr<sqlite3_stmt, Close>;

  Statement prepare(const std::string& sql);
  void run(sqlite3_stmt* statement, const Values& parameters, const std::function<void(const Values&)>& visit);
  void check(int code) const;

  std::filesystem::path file_;
  std::unique_ptr<sqlite3, Close> connection_;
  std::map<std::string, Statement> inserts_;  // by table
};

}  // namespace kempe::experiment
