#include "support/experiments.hpp"

#include <csignal>
#include <fstream>
#include <stdexcept>
#include <utility>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "kempe/formats/text/table_reader.hpp"

namespace kempe::test {

std::vector<std::string> Lab::arguments(const std::string& out, const std::vector<std::string>& more) const {
  std::vector<std::string> words = {"experiment", "run", path() / "e.toml", "--out", path() / out};
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

Ran Lab::run(const std::string& out, const std::vector<std::string>& more) const { return kempe(arguments(out, more)); }

std::vector<experiment::Values> Lab::query(const std::string& sql, const std::string& out) const {
  return experiment::open_log(path() / out).query(sql);
}

std::string Lab::text(const std::string& sql, const std::string& out) const {
  std::string text;
  for (const experiment::Values& row : query(sql, out)) {
    if (!text.empty()) text += ' ';
    for (std::size_t i = 0; i < row.size(); ++i) text.append(i == 0 ? "" : "|").append(row[i].text());
  }
  return text;
}

long Lab::number(const std::string& sql, const std::string& out) const { return query(sql, out).at(0).at(0).whole(); }

std::vector<std::map<std::string, std::string>> Lab::summary(const std::string& out) const {
  std::ifstream file(path() / out / "summary.csv");
  const Table table(file, {"arm"});
  std::vector<std::map<std::string, std::string>> rows;
  for (const TableRow& row : table.rows()) {
    auto& named = rows.emplace_back();
    for (std::size_t i = 0; i < row.fields.size(); ++i) named[table.header()[i]] = row.fields[i];
  }
  return rows;
}

Process::Process(const std::vector<std::string>& words) {
  std::vector<std::string> copies = words;
  std::vector<char*> pointers(copies.size() + 1);
  for (std::size_t i = 0; i < copies.size(); ++i) pointers[i] = copies[i].data();
  posix_spawn_file_actions_t files{};
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, streams_.write("out", "").c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&files, STDERR_FILENO, streams_.write("err", "").c_str(), O_WRONLY, 0);
  const int error = posix_spawnp(&id_, pointers.front(), &files, nullptr, pointers.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  if (error != 0) throw std::runtime_error("cannot start " + words.front());
}

Process::~Process() {
  if (id_ == 0) return;
  kill();
  waitpid(id_, nullptr, 0);
}

void Process::kill() const {
  if (id_ > 0) ::kill(id_, SIGKILL);
}

Ran Process::wait() {
  int status = 0;
  waitpid(std::exchange(id_, 0), &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(streams_.path() / "out"),
          read_file(streams_.path() / "err")};
}

std::vector<std::string> command(std::vector<std::string> launcher, const std::vector<std::string>& arguments) {
  launcher.emplace_back(KEMPE_PROGRAM);
  launcher.insert(launcher.end(), arguments.begin(), arguments.end());
  return launcher;
}

std::vector<std::string> mpirun(int processes) {
  if (std::string_view(KEMPE_MPIRUN).empty()) return {};
  // Shared memory only, so that a test opens no connection to a network.
  return {KEMPE_MPIRUN, "--allow-run-as-root",    "--oversubscribe", "--mca", "btl", "self,vader",
          "-n",         std::to_string(processes)};
}

}  // namespace kempe::test
