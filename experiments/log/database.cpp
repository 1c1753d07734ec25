#include "kempe/experiments/log/database.hpp"

#include <cstring>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>
#include <sqlite3.h>

namespace kempe::experiment {
namespace {

constexpr int kPatienceMilliseconds = 60'000;  // for another program's lock

int bind(sqlite3_stmt* statement, int index, const Value& value) {
  if (value.is_null()) return sqlite3_bind_null(statement, index);
  if (value.is_whole()) return sqlite3_bind_int64(statement, index, value.whole());
  if (value.is_real()) return sqlite3_bind_double(statement, index, value.real());
  const std::string text = value.text();
  // NOLINTNEXTLINE(performance-no-int-to-ptr): SQLite's own constant
  return sqlite3_bind_text64(statement, index, text.data(), text.size(), SQLITE_TRANSIENT, SQLITE_UTF8);
}

Value field(sqlite3_stmt* statement, int index) {
  const int type = sqlite3_column_type(statement, index);
  if (type == SQLITE_NULL) return {};
  if (type == SQLITE_INTEGER) return sqlite3_column_int64(statement, index);
  if (type == SQLITE_FLOAT) return sqlite3_column_double(statement, index);
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement, index));
  return std::string(bytes, bytes + sqlite3_column_bytes(statement, index));
}

std::vector<std::string> names_in(const std::vector<Values>& rows) {
  std::vector<std::string> names;
  names.reserve(rows.size());
  for (const Values& row : rows) names.push_back(row.front().text());
  return names;
}

}  // namespace

void Database::Close::operator()(sqlite3* connection) const { sqlite3_close_v2(connection); }
void Database::Close::operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }

// A reader asks for writing too, where the file allows it, since it may have to recover a log that was killed.
Database::Database(std::filesystem::path file, Access access) : file_(std::move(file)) {
  const int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | (access == Access::kWrite ? SQLITE_OPEN_CREATE : 0);
  sqlite3* connection = nullptr;
  // An absolute path is never taken for a URI.
  const int code = sqlite3_open_v2(std::filesystem::absolute(file_).c_str(), &connection, flags, nullptr);
  connection_.reset(connection);
  check(code);
  sqlite3_busy_timeout(connection, kPatienceMilliseconds);
  if (access == Access::kRead) script("PRAGMA query_only = ON");
}

void Database::check(int code) const {
  if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE) return;
  const int cause = sqlite3_system_errno(connection_.get());
  std::string hint;
  if (code == SQLITE_IOERR) hint = " (the disk may be full)";
  if (cause != 0 && (code == SQLITE_IOERR || code == SQLITE_CANTOPEN))
    hint = fmt::format(" ({})", std::strerror(cause));
  throw std::runtime_error(fmt::format("{}: {}{}", file_.string(), sqlite3_errmsg(connection_.get()), hint));
}

void Database::script(const std::string& sql) {
  check(sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

Database::Statement Database::prepare(const std::string& sql) {
  sqlite3_stmt* statement = nullptr;
  check(sqlite3_prepare_v2(connection_.get(), sql.c_str(), -1, &statement, nullptr));
  return Statement(statement);
}

void Database::run(sqlite3_stmt* statement, const Values& parameters, const std::function<void(const Values&)>& visit) {
  sqlite3_reset(statement);
  sqlite3_clear_bindings(statement);
  for (int i = 0; i < std::ssize(parameters); ++i) check(bind(statement, i + 1, parameters[i]));
  Values row(sqlite3_column_count(statement));
  int code = SQLITE_OK;
  while ((code = sqlite3_step(statement)) == SQLITE_ROW) {
    for (int i = 0; i < std::ssize(row); ++i) row[i] = field(statement, i);
    visit(row);
  }
  check(code);
}

void Database::each(const std::string& sql, const Values& parameters, const std::function<void(const Values&)>& visit) {
  run(prepare(sql).get(), parameters, visit);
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
  Statement& statement = inserts_[row.table];
  if (!statement) {
    std::string marks = "?";
    for (std::size_t rest = columns(row.table).size(); rest > 1; --rest) marks += ",?";
    statement = prepare(fmt::format("INSERT INTO {} VALUES ({})", quoted(row.table), marks));
  }
  run(statement.get(), row.values, {});
}

void Database::transaction(const std::function<void()>& work) {
  script("BEGIN");
  try {
    work();
    script("COMMIT");
  } catch (...) {
    // After some errors SQLite has rolled back already, so this one may fail.
    sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    throw;
  }
}

std::vector<std::string> Database::tables() {
  return names_in(query("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY name"));
}

std::vector<std::string> Database::columns(const std::string& table) {
  return names_in(query("SELECT name FROM pragma_table_info(?) ORDER BY cid", {table}));
}

std::string Database::library_version() { return sqlite3_libversion(); }

std::string Database::quoted(const std::string& name) {
  std::string text = "\"";
  for (const char symbol : name) text.append(symbol == '"' ? 2 : 1, symbol);
  return text + '"';
}

}  // namespace kempe::experiment
