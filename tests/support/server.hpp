#pragma once

// The built program as a server on a free port, and a client that sends just what it is told to.

#include <functional>
#include <set>
#include <string>
#include <vector>

#include <sys/types.h>

namespace kempe::test {

struct HttpAnswer {
  int status = 0;
  std::string head;
  std::string body;
};

class Connection {
 public:
  Connection(int port, const std::string& request);
  ~Connection();
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  // Reads until the text has come, and returns whether it did.
  bool waits_for(const std::string& text);
  // Reads to the end.
  HttpAnswer answer();

 private:
  bool receive();

  int socket_;
  std::string received_;
};

class Server {
 public:
  explicit Server(const std::vector<std::string>& flags = {});
  ~Server() { stop(); }
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;

  int port() const { return port_; }
  std::string host() const { return "127.0.0.1:" + std::to_string(port_); }
  // The text of a call. Each of the headers ends with CR LF.
  std::string request(const std::string& route, const std::string& body, const std::string& headers = "") const;
  HttpAnswer send(const std::string& text) const { return Connection(port_, text).answer(); }
  HttpAnswer post(const std::string& route, const std::string& body) const { return send(request(route, body)); }

  std::set<pid_t> workers() const;
  // With no chance to clean up.
  void stop();

 private:
  pid_t process_ = 0;
  int port_ = 0;
};

bool is_running(pid_t process);
// Waits for it far longer than it should ever take.
bool eventually(const std::function<bool()>& holds);

}  // namespace kempe::test
