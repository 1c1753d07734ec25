// The outputs that programs read.

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "kempe/core/text.hpp"
#include "kempe/core/words.hpp"
#include "kempe/experiments/run/outputs.hpp"
#include "kempe/formats/exact/step_json.hpp"

namespace kempe::experiment {
namespace {

constexpr int kManifestVersion = 1;

Json json_of(const Value& value) {
  if (value.is_whole()) return value.whole();
  if (value.is_real()) return value.real();
  return value.is_text() ? Json(value.text()) : Json();
}

Json object_of(const std::vector<std::string>& names, const Values& values) {
  Json object = Json::object();
  for (std::size_t i = 0; i < names.size(); ++i) object[names[i]] = json_of(values[i]);
  return object;
}

Json objects_of(Database& log, const std::string& table) {
  const std::vector<std::string> names = log.columns(table);
  Json list = Json::array();
  for (const Values& row : log.query("SELECT * FROM " + Database::quoted(table))) list.push_back(object_of(names, row));
  return list;
}

// Rows arrive in any order, and an export must not show which.
std::string ordering_of(Database& log, const std::string& table) {
  std::string ordering;
  for (const Values& key : log.query("SELECT name FROM pragma_table_info(?) WHERE pk > 0 ORDER BY pk", {table})) {
    ordering += (ordering.empty() ? "" : ", ") + Database::quoted(key[0].text());
  }
  if (!ordering.empty()) return ordering;
  return log.columns(table).front() == "puzzle" ? "puzzle, rowid" : "rowid";
}

}  // namespace

std::string manifest_of(Database& log) {
  const auto meta = [&](const std::string& key) { return json_of(meta_value(log, key)); };
  const auto latest = [&](const std::vector<std::string>& names) {
    Values values;
    for (const std::string& name : names)
      values.push_back(log.one(fmt::format("SELECT {} FROM runs ORDER BY run DESC", name)));
    return object_of(names, values);
  };
  const auto corpus = [&](const char* column) {
    return json_of(log.one(fmt::format("SELECT {} FROM sources WHERE role = 'corpus'", column)));
  };
  Json manifest;
  manifest["version"] = kManifestVersion;
  manifest["schema_version"] = kSchemaVersion;
  manifest["kind"] = meta("kind");
  manifest["definition"] = meta("definition");
  manifest["timeout"] = meta("timeout");
  manifest["corpus"] = {{"file", corpus("name")},
                        {"sha256", corpus("sha256")},
                        {"readable", meta("readable")},
                        {"unreadable", meta("unreadable")},
                        {"puzzles", meta("puzzles")}};
  manifest["sources"] = objects_of(log, "sources");
  manifest["commit"] = latest({"git_commit"}).front();
  manifest["versions"] = latest({"kempe", "z3", "sqlite", "compiler", "mpi"});
  manifest["machine"] = latest({"system", "processor", "cores"});
  manifest["finished"] = log.one("SELECT sum(tasks) FROM chunks") ==
                         log.one("SELECT sum(value) FROM meta WHERE key IN ('puzzles', 'unreadable', 'jobs')");
  manifest["chunks"] = json_of(log.one("SELECT count(*) FROM chunks"));
  manifest["worker_seconds"] = json_of(rounded(log.one("SELECT total(seconds) FROM chunks").real()));
  manifest["runs"] = objects_of(log, "runs");
  return manifest.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string json_lines(const Sheet& sheet) {
  std::string text;
  for (const Values& row : sheet.rows) text += json_line(object_of(sheet.header, row));
  return text;
}

void export_table(Database& log, const std::string& table, Format format, std::ostream& stream) {
  if (const std::vector<std::string> tables = log.tables(); std::ranges::count(tables, table) == 0) {
    throw InputError(fmt::format("{} has no table '{}'; its tables are {}", log.file().string(), excerpt(table),
                                 join_words(tables)));
  }
  const std::vector<std::string> names = log.columns(table);
  if (format == Format::kCsv) stream << csv_line({names.begin(), names.end()});
  log.each(fmt::format("SELECT * FROM {} ORDER BY {}", Database::quoted(table), ordering_of(log, table)), {},
           [&](const Values& row) {
             stream << (format == Format::kCsv ? csv_line(row) : json_line(object_of(names, row)));
             if (!stream) throw std::runtime_error("the output cannot be written");
           });
}

}  // namespace kempe::experiment
