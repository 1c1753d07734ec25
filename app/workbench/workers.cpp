#include "kempe/app/workbench/workers.hpp"

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>

#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace kempe::workbench {
namespace {

// The time that a worker has, after its limit, to hand in what it has found.
constexpr double kGraceSeconds = 3;
constexpr std::size_t kFewestWaiting = 2;
constexpr std::size_t kMostWaiting = 4;

bool has_news(int socket, std::chrono::milliseconds wait) {
  pollfd entry{socket, POLLIN, 0};
  return poll(&entry, 1, static_cast<int>(wait.count())) > 0;
}

// Returns an error number. /proc/self/exe stays this very program, even if a build has replaced its file.
int spawn(pid_t& process, int socket, double most_seconds) {
  std::array<std::string, 5> words = {"kempe", "serve", "--worker", "--timeout", fmt::format("{}", most_seconds)};
  std::array<char*, 6> arguments{};
  for (std::size_t i = 0; i < words.size(); ++i) arguments.at(i) = words.at(i).data();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, socket, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, socket, STDOUT_FILENO);
  posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
  const int error = posix_spawn(&process, "/proc/self/exe", &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

}  // namespace

Worker::Worker(double most_seconds) : most_seconds_(most_seconds) {
  std::array<int, 2> ends{};
  int error = socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) == 0 ? 0 : errno;
  if (error == 0) {
    error = spawn(process_, ends[1], most_seconds);
    close(ends[1]);
    if (error != 0) close(ends[0]);
  }
  if (error != 0) throw std::system_error(error, std::generic_category(), "a worker process cannot start");
  socket_ = ends[0];
}

Worker::~Worker() {
  kill(process_, SIGKILL);
  close(socket_);
  while (waitpid(process_, nullptr, 0) < 0 && errno == EINTR) continue;
}

void Worker::allow(double seconds) { answer_due_ = Deadline::after(seconds + kGraceSeconds); }

void Worker::ask(std::string_view route, std::string_view body) {
  owes_answer_ = true;
  allow(most_seconds_);
  const std::string call = fmt::format("{} {}\n{}", route, body.size(), body);
  for (std::string_view rest = call; !rest.empty();) {
    const ssize_t sent = send(socket_, rest.data(), rest.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return;  // listening will find that it has ended
    if (sent > 0) rest.remove_prefix(sent);
  }
}

std::optional<Reply> Worker::listen(std::chrono::milliseconds wait) {
  std::size_t end = received_.find('\n');
  while (end == std::string::npos) {
    if (answer_due_.passed()) return timeout_reply();
    if (!has_news(socket_, wait)) return std::nullopt;
    std::array<char, 1 << 16> buffer;
    const ssize_t count = recv(socket_, buffer.data(), buffer.size(), 0);
    if (count <= 0)
      return error_reply(500, "the worker process ended without an answer; it may have run out of memory");
    received_.append(buffer.data(), count);
    end = received_.find('\n', received_.size() - count);
  }
  const std::size_t space = received_.find(' ');
  Reply reply{std::stoi(received_.substr(0, space)), received_.substr(space + 1, end - space)};
  received_.erase(0, end + 1);
  if (reply.code == kBegun) allow(std::strtod(reply.text.c_str(), nullptr));
  owes_answer_ = !reply.is_answer();
  return reply;
}

bool Worker::is_ready() const { return !owes_answer_ && !has_news(socket_, {}); }

Workers::Workers(double most_seconds) : most_seconds_(most_seconds) {
  while (waiting_.size() < kFewestWaiting) waiting_.push_back(std::make_unique<Worker>(most_seconds));
}

std::shared_ptr<Worker> Workers::lend(Pace pace) {
  const std::scoped_lock lock(mutex_);
  int& lent = pace == Pace::kLong ? lent_long_ : lent_quick_;
  if (lent == (pace == Pace::kLong ? kMostLong : kMostQuick)) return nullptr;
  std::erase_if(waiting_, [](const std::unique_ptr<Worker>& worker) { return !worker->is_ready(); });
  // The last has run most recently, and a new one has until the next call to start.
  while (waiting_.size() < kFewestWaiting) waiting_.insert(waiting_.begin(), std::make_unique<Worker>(most_seconds_));
  Worker* worker = waiting_.back().release();
  waiting_.pop_back();
  ++lent;
  return {worker, [this, &lent](Worker* back) { take_back(std::unique_ptr<Worker>(back), lent); }};
}

void Workers::take_back(std::unique_ptr<Worker> worker, int& lent) {
  const std::scoped_lock lock(mutex_);
  --lent;
  if (worker->is_ready() && waiting_.size() < kMostWaiting) waiting_.push_back(std::move(worker));
}

}  // namespace kempe::workbench
