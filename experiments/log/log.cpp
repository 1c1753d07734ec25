#include "kempe/experiments/log/log.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "kempe/core/types.hpp"

namespace kempe::experiment {
namespace {

namespace fs = std::filesystem;

constexpr const char* kLogName = "log.sqlite";
constexpr long kApplication = 0x6b6d7065;  // "kmpe"

// A second row for a task breaks a primary key, so it can only be an error. Of the examples of one thing, that of the
// first puzzle stays, in whatever order they arrive.
constexpr const char* kCommonTables = R"(
CREATE TABLE meta(key TEXT PRIMARY KEY, value) WITHOUT ROWID;
CREATE TABLE sources(role TEXT, name TEXT, sha256 TEXT);
CREATE TABLE arms(number INTEGER PRIMARY KEY, arm TEXT UNIQUE, geometry TEXT, rules TEXT, rule_names TEXT);
CREATE TABLE runs(run INTEGER PRIMARY KEY ON CONFLICT REPLACE, started TEXT, git_commit TEXT, kempe TEXT, z3 TEXT,
  sqlite TEXT, compiler TEXT, mpi TEXT, system TEXT, processor TEXT, cores INTEGER, workers INTEGER, seconds REAL,
  coordinator_seconds REAL, peak_megabytes REAL);
CREATE TABLE chunks(stage TEXT, first INTEGER, last INTEGER, tasks INTEGER, seconds REAL, run INTEGER,
  PRIMARY KEY(stage, first)) WITHOUT ROWID;
CREATE TABLE puzzles(puzzle INTEGER, geometry TEXT, size INTEGER, line INTEGER, position TEXT, error TEXT,
  PRIMARY KEY(puzzle, geometry, size)) WITHOUT ROWID;
CREATE TABLE examples(arm TEXT, subject TEXT, puzzle INTEGER, geometry TEXT, position TEXT, step TEXT,
  PRIMARY KEY(arm, subject) ON CONFLICT REPLACE);
CREATE TRIGGER first_example BEFORE INSERT ON examples
  WHEN (SELECT puzzle FROM examples WHERE arm = new.arm AND subject = new.subject) <= new.puzzle
  BEGIN SELECT RAISE(IGNORE); END;
)";

void require_log(Database& database) {
  const std::string name = database.file().string();
  if (database.one("PRAGMA application_id").whole() != kApplication) {
    throw InputError(fmt::format("{} is not the log of an experiment", name));
  }
  if (const long version = database.one("PRAGMA user_version").whole(); version != kSchemaVersion) {
    throw InputError(
        fmt::format("{} has schema version {}, and this kempe reads version {}", name, version, kSchemaVersion));
  }
}

}  // namespace

Database open_log(const fs::path& path) {
  std::error_code error;
  const fs::path file = fs::is_directory(path, error) ? path / kLogName : path;
  if (!fs::is_regular_file(file, error)) {
    throw InputError(fmt::format("{}: no such log; `kempe experiment run` writes one", file.string()));
  }
  Database database(file, Database::Access::kRead);
  require_log(database);
  return database;
}

Value meta_value(Database& log, const std::string& key) {
  return log.one("SELECT value FROM meta WHERE key = ?", {key});
}

LogWriter::LogWriter(const fs::path& folder, const std::vector<Source>& sources, const Schema& schema,
                     const Rows& opening)
    : lock_(folder), database_(folder / kLogName, Database::Access::kWrite) {
  const bool is_new = database_.tables().empty();
  if (!is_new) {
    require_log(database_);
    refuse_if_changed(sources);
  }
  // With a write-ahead log, readers never hold the run up, and a commit need not wait for the disk.
  database_.script("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL");
  if (!is_new) return;
  database_.transaction([&] {
    database_.script(fmt::format(
        "PRAGMA application_id = {}; PRAGMA user_version = {}; {} CREATE TABLE outcomes(puzzle INTEGER, arm TEXT, "
        "status TEXT, seconds REAL{}, PRIMARY KEY(puzzle, arm)) WITHOUT ROWID; {}",
        kApplication, kSchemaVersion, kCommonTables, schema.outcome_columns, schema.tables));
    database_.insert({"meta", {"schema_version", kSchemaVersion}});
    for (const auto& [role, name, sha256] : sources) database_.insert({"sources", {role, name, sha256}});
    for (const Row& row : opening) database_.insert(row);
  });
}

// Where a reader or a full disk is in the way, the rows of an unfinished run are as safe in the write-ahead log.
LogWriter::~LogWriter() {
  if (!is_sealed_) database_.leave_wal();
}

void LogWriter::seal() {
  try {
    if (!database_.leave_wal()) replace_by_copy();
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(
        fmt::format("{}. The log has all its rows, but some are in {}-wal; the same command makes it one file",
                    error.what(), kLogName));
  }
  is_sealed_ = true;
}

// Readers keep the old files open, and SQLite removes nothing when it closes a file that has lost its name. The copy
// has the same pages, so the old write-ahead log still fits it if a kill comes before that is removed.
void LogWriter::replace_by_copy() {
  const std::string file = fs::canonical(database_.file());
  const std::string copy = file + "-copy";
  const auto remove = [](const std::string& name, std::initializer_list<const char*> endings) {
    for (const char* ending : endings) fs::remove(name + ending);
  };
  const auto remove_copy = [&] { remove(copy, {"", "-journal", "-wal", "-shm"}); };
  remove_copy();
  try {
    database_.copy_to(copy);
    Database(copy, Database::Access::kWrite).script("PRAGMA journal_mode = DELETE");
    fs::permissions(copy, fs::status(file).permissions());
    fs::rename(copy, file);
  } catch (const std::runtime_error&) {
    remove_copy();
    throw;
  }
  remove(file, {"-wal", "-shm"});
}

void LogWriter::refuse_if_changed(const std::vector<Source>& sources) {
  const std::vector<Values> logged = database_.query("SELECT role, name, sha256 FROM sources ORDER BY rowid");
  for (std::size_t i = 0; i < std::max(logged.size(), sources.size()); ++i) {
    if (i < logged.size() && i < sources.size() && logged[i][2] == sources[i].sha256) continue;
    const Values changed = i < sources.size() ? Values{sources[i].role, sources[i].name} : logged[i];
    throw InputError(
        fmt::format("the {} ({}) has changed since {} was begun, so the run cannot resume; restore it, or "
                    "give another --out",
                    changed[0].text(), changed[1].text(), database_.file().string()));
  }
}

void LogWriter::append(const Rows& rows) {
  try {
    database_.transaction([&] {
      for (const Row& row : rows) database_.insert(row);
    });
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(fmt::format("{}. The log keeps its rows, and the same command resumes", error.what()));
  }
}

}  // namespace kempe::experiment
