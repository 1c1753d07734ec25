#include "support/server.hpp"

#include <array>
#include <chrono>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <thread>

#include <arpa/inet.h>
#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "kempe/core/text.hpp"

namespace kempe::test {
namespace {

std::string without_chunks(const std::string& chunked) {
  std::string body;
  for (std::size_t at = 0; at < chunked.size();) {
    const std::size_t size = std::stoul(chunked.substr(at, 16), nullptr, 16);
    at = chunked.find('\n', at) + 1;
    body += chunked.substr(at, size);
    at += size + 2;
  }
  return body;
}

// Zero if the process has ended.
pid_t parent_of(pid_t process) {
  std::ifstream file(fmt::format("/proc/{}/stat", process));
  std::string line;
  std::getline(file, line);
  std::istringstream fields(line.substr(line.rfind(')') + 1));
  char state = 'Z';
  pid_t parent = 0;
  fields >> state >> parent;
  return state == 'Z' ? 0 : parent;
}

}  // namespace

Connection::Connection(int port, const std::string& request) : socket_(socket(AF_INET, SOCK_STREAM, 0)) {
  const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
  if (connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
    throw std::runtime_error("cannot connect to the server");
  }
  ::send(socket_, request.data(), request.size(), MSG_NOSIGNAL);
}

Connection::~Connection() { close(socket_); }

bool Connection::receive() {
  std::array<char, 1 << 14> buffer{};
  const ssize_t count = recv(socket_, buffer.data(), buffer.size(), 0);
  if (count > 0) received_.append(buffer.data(), count);
  return count > 0;
}

bool Connection::waits_for(const std::string& text) {
  while (received_.find(text) == std::string::npos) {
    if (!receive()) return false;
  }
  return true;
}

HttpAnswer Connection::answer() {
  while (receive()) continue;
  const std::size_t gap = received_.find("\r\n\r\n");
  if (gap == std::string::npos) throw std::runtime_error("no answer came: " + received_);
  HttpAnswer answer{std::stoi(received_.substr(received_.find(' '))), received_.substr(0, gap),
                    received_.substr(gap + 4)};
  if (answer.head.find("chunked") != std::string::npos) answer.body = without_chunks(answer.body);
  return answer;
}

Server::Server(const std::vector<std::string>& flags) {
  std::vector<std::string> words = {KEMPE_PROGRAM, "serve", "--json", "--port", "0"};
  words.insert(words.end(), flags.begin(), flags.end());
  std::vector<char*> arguments(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0 || (process_ = fork()) < 0) throw std::runtime_error("cannot start the server");
  if (process_ == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(ends[1], STDOUT_FILENO);
    execv(arguments[0], arguments.data());
    _exit(127);
  }
  close(ends[1]);
  std::string line;
  for (char symbol = 0; read(ends[0], &symbol, 1) == 1 && symbol != '\n';) line += symbol;
  close(ends[0]);
  port_ = std::stoi(line.substr(line.rfind(':') + 1));
}

std::string Server::request(const std::string& route, const std::string& body, const std::string& headers) const {
  return fmt::format(
      "POST /api/{} HTTP/1.1\r\nHost: {}\r\nContent-Type: application/json\r\n{}"
      "Content-Length: {}\r\n\r\n{}",
      route, host(), headers, body.size(), body);
}

std::set<pid_t> Server::workers() const {
  std::set<pid_t> children;
  for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
    const std::optional<int> process = parse_int(entry.path().filename().string());
    if (process && parent_of(*process) == process_) children.insert(*process);
  }
  return children;
}

void Server::stop() {
  if (process_ <= 0) return;
  kill(process_, SIGKILL);
  waitpid(process_, nullptr, 0);
  process_ = 0;
}

bool is_running(pid_t process) { return parent_of(process) != 0; }

bool eventually(const std::function<bool()>& holds) {
  for (int round = 0; round < 3000; ++round) {
    if (holds()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  return false;
}

}  // namespace kempe::test
