#include "kempe/experiments/log/database.hpp"

#include <cerrno>
#include <cstdint>
#include <cstring>
#include <map>
#include <stdexcept>
#include <utility>

#include <SQLiteCpp/Backup.h>
#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Transaction.h>
#include <fmt/format.h>
#include <sqlite3.h>

namespace kempe::experiment {
namespace {

constexpr int kLockWaitMilliseconds = 60'000;  // for another program's lock

void bind_all(SQLite::Statement& statement, const Values& values) {
  int index = 0;
  for (const Value& value : values) {
    ++index;
    if (value.is_whole()) statement.bind(index, std::int64_t{value.whole()});
    if (value.is_real()) statement.bind(index, value.real());
    if (value.is_text()) statement.bind(index, value.text());
  }
}

Value value_of(const SQLite::Column& column) {
  if (column.isInteger()) return column.getInt64();
  if (column.isFloat()) return column.getDouble();
  return column.isNull() ? Value() : column.getString();
}

std::vector<std::string> names_in(const std::vector<Values>& rows) {
  std::vector<std::string> names;
  names.reserve(rows.size());
  for (const Values& row : rows) names.push_back(row.front().text());
  return names;
}

// Such a file is read without locks and without a write-ahead log.
std::string immutable_uri(const std::string& path) {
  std::string uri = "file://";
  for (const char symbol : path) {
    uri +=
        symbol == '%' || symbol == '?' || symbol == '#' ? fmt::format("%{:02x}", int{symbol}) : std::string(1, symbol);
  }
  return uri + "?immutable=1";
}

}  // namespace

struct Database::Connection {
  SQLite::Database database;
  std::map<std::string, SQLite::Statement> inserts;  // by table
};

// SQLite's messages name neither the file nor the system's reason.
void Database::naming_faults(const std::function<void()>& work) const {
  try {
    work();
  } catch (const SQLite::Exception& error) {
    const int code = error.getErrorCode();
    const int cause = connection_ ? sqlite3_system_errno(connection_->database.getHandle()) : errno;
    std::string hint = code == SQLITE_IOERR ? " (the disk may be full)" : "";
    if (cause != 0 && (code == SQLITE_IOERR || code == SQLITE_CANTOPEN))
      hint = fmt::format(" ({})", std::strerror(cause));
    throw std::runtime_error(fmt::format("{}: {}{}", file_.string(), error.what(), hint));
  }
}

// A reader asks for writing too, where the file allows it, since it may have to recover a log that was killed.
Database::Database(std::filesystem::path file, Access access) : file_(std::move(file)) {
  const std::string path = std::filesystem::absolute(file_);  // which is never taken for a URI
  connect(path, SQLITE_OPEN_READWRITE | (access == Access::kWrite ? SQLITE_OPEN_CREATE : 0));
  if (access == Access::kWrite) return;
  if (lacks_only_wal()) connect(immutable_uri(path), SQLITE_OPEN_READONLY | SQLITE_OPEN_URI);
  script("PRAGMA query_only = ON");
}

void Database::connect(const std::string& name, int flags) {
  naming_faults([&] {
    connection_ = std::make_unique<Connection>(
        Connection{SQLite::Database(name, flags | SQLITE_OPEN_NOMUTEX, kLockWaitMilliseconds)});
  });
}

// The last connection removes the write-ahead log, and leaves a whole file that is still marked as having one. SQLite
// then wants to make it again, which fails in a folder that cannot be written.
bool Database::lacks_only_wal() {
  const int code = connection_->database.tryExec("PRAGMA schema_version");
  if (code != SQLITE_CANTOPEN && connection_->database.getExtendedErrorCode() != SQLITE_READONLY_DIRECTORY)
    return false;
  return !std::filesystem::exists(std::filesystem::canonical(file_) += "-wal");
}

Database::Database(Database&& other) noexcept = default;
Database::~Database() = default;

void Database::script(const std::string& sql) {
  naming_faults([&] { connection_->database.exec(sql); });
}

void Database::each(const std::string& sql, const Values& parameters, const std::function<void(const Values&)>& visit) {
  naming_faults([&] {
    SQLite::Statement statement(connection_->database, sql);
    bind_all(statement, parameters);
    Values row(statement.getColumnCount());
    while (statement.executeStep()) {
      for (int i = 0; i < std::ssize(row); ++i) row[i] = value_of(statement.getColumn(i));
      visit(row);
    }
  });
}

std::vector<Values> Database::query(const std::string& sql, const Values& parameters) {
  std::vector<Values> rows;
  each(sql, parameters, [&](const Values& row) { rows.push_back(row); });
  return rows;
}

Value Database::one(const std::string& sql, const Values& parameters) {
  const std::vector<Values> rows = query(sql, parameters);
  return rows.empty() ? Value() : rows.front().front();
}

void Database::insert(const Row& row) {
  naming_faults([&] {
    auto known = connection_->inserts.find(row.table);
    if (known == connection_->inserts.end()) {
      std::string marks = "?";
      for (std::size_t rest = columns(row.table).size(); rest > 1; --rest) marks += ",?";
      const std::string sql = fmt::format("INSERT INTO {} VALUES ({})", quoted(row.table), marks);
      known = connection_->inserts.try_emplace(row.table, connection_->database, sql).first;
    }
    SQLite::Statement& statement = known->second;
    statement.tryReset();  // `reset` would throw the fault of the last insert again
    statement.clearBindings();
    bind_all(statement, row.values);
    statement.exec();
  });
}

void Database::transaction(const std::function<void()>& work) {
  naming_faults([&] {
    SQLite::Transaction transaction(connection_->database);
    work();
    transaction.commit();
  });
}

bool Database::leave_wal() {
  SQLite::Database& database = connection_->database;
  database.setBusyTimeout(0);
  const bool has_left = database.tryExec("PRAGMA journal_mode = DELETE") == SQLITE_OK;
  database.setBusyTimeout(kLockWaitMilliseconds);
  return has_left;
}

void Database::copy_to(const std::filesystem::path& copy) {
  Database target(copy, Access::kWrite);
  target.naming_faults([&] {
    SQLite::Backup backup(target.connection_->database, connection_->database);
    if (const int code = backup.executeStep(); code != SQLITE_DONE) throw SQLite::Exception(sqlite3_errstr(code), code);
  });
}

std::vector<std::string> Database::tables() {
  return names_in(query("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY name"));
}

std::vector<std::string> Database::columns(const std::string& table) {
  return names_in(query("SELECT name FROM pragma_table_info(?) ORDER BY cid", {table}));
}

std::string Database::library_version() { return SQLite::getLibVersion(); }

std::string Database::quoted(const std::string& name) {
  std::string text = "\"";
  for (const char symbol : name) text.append(symbol == '"' ? 2 : 1, symbol);
  return text + '"';
}

}  // namespace kempe::experiment
