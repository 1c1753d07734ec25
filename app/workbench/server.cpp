// HTTP, and nothing of Sudoku. Any page in the user's browser can send requests here, so every one passes the guards.

#include "kempe/app/workbench/server.hpp"

#include <cerrno>
#include <csignal>
#include <cstring>
#include <future>
#include <map>
#include <system_error>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <httplib.h>

#include "kempe/app/workbench/workers.hpp"
#include "kempe/core/text.hpp"
#include "kempe/core/words.hpp"
#include "kempe/service/view.hpp"

namespace kempe::workbench {
namespace {

using httplib::Request;
using httplib::Response;
using Handling = httplib::Server::HandlerResponse;

constexpr const char* kAddress = "127.0.0.1";
constexpr const char* kJson = "application/json";
constexpr std::string_view kApi = "/api/";
constexpr std::chrono::milliseconds kHeartbeat(100);

// An idle connection holds its thread for seconds, so enough of them would fill a pool of any size.
class ThreadForEach : public httplib::TaskQueue {
 public:
  // Nothing in older versions of the library, and in newer ones whether the connection was taken.
  using Taken = decltype(std::declval<httplib::TaskQueue>().enqueue({}));

  Taken enqueue(std::function<void()> connection) override {
    std::erase_if(threads_, [](const std::future<void>& thread) {
      return thread.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    });
    try {
      threads_.push_back(std::async(std::launch::async, connection));
    } catch (const std::system_error&) {
      connection();  // the system has no thread left, so the next connections wait
    }
    return static_cast<Taken>(true);
  }

  void shutdown() override { threads_.clear(); }

 private:
  std::vector<std::future<void>> threads_;
};

void respond(Response& response, const Reply& reply) {
  response.status = reply.code;
  response.set_content(reply.text, kJson);
}

// A foreign Host is a name that was pointed at this machine, and a foreign Origin is another site's page. The port in
// Host may be any, so that a tunnel works.
std::optional<Reply> refusal(const Request& request) {
  const std::string host = lower_case(request.get_header_value("Host"));
  const std::size_t colon = host.find(':');
  const std::string name = host.substr(0, colon);
  const bool has_plain_port = colon == std::string::npos || parse_int(host.substr(colon + 1));
  if ((name != kAddress && name != "localhost") || !has_plain_port) {
    return error_reply(403, "the Host must be 127.0.0.1 or localhost");
  }
  if (request.has_header("Origin") && lower_case(request.get_header_value("Origin")) != "http://" + host) {
    return error_reply(403, "the Origin must be this server");
  }
  if (request.method == "GET" || request.method == "HEAD") return std::nullopt;
  if (request.method != "POST") return error_reply(405, "the method must be GET or POST");
  // The library bounds neither a body in chunks nor one that it unpacks.
  if (!request.has_header("Content-Length") || request.has_header("Transfer-Encoding")) {
    return error_reply(411, "the body must have a Content-Length, and not come in chunks");
  }
  if (request.has_header("Content-Encoding")) return error_reply(415, "the body must not be compressed");
  if (!lower_case(request.get_header_value("Content-Type")).starts_with(kJson)) {
    return error_reply(415, "the Content-Type must be application/json");
  }
  return std::nullopt;
}

Handling guard(const Request& request, Response& response) {
  // The library has no switch for these. Its Brotli takes longer than any step, and it trusts ranges.
  auto& own = const_cast<Request&>(request);
  own.headers.erase("Accept-Encoding");
  own.ranges.clear();
  const std::optional<Reply> reply = refusal(request);
  if (reply) respond(response, *reply);
  return reply ? Handling::Handled : Handling::Unhandled;
}

// For the errors that the library finds.
Handling explain(const Request& /*request*/, Response& response) {
  if (!response.body.empty()) return Handling::Handled;
  const std::string cause = response.status == 413 ? fmt::format("the body must have at most {} bytes", kLargestBody)
                                                   : std::string("the request is not valid HTTP");
  respond(response, error_reply(response.status, cause));
  return Handling::Handled;
}

const std::map<std::string, std::string>& page_files() {
  static const std::map<std::string, std::string> kFiles = {
      {"/picture.css", service::view_style()},
#include "page.inc"
  };
  return kFiles;
}

void get_file(const Request& request, Response& response) {
  static const std::map<std::string, std::string> kTypes = {
      {".html", "text/html"}, {".css", "text/css"}, {".js", "text/javascript"}, {".svg", "image/svg+xml"}};
  if (request.path.starts_with(kApi)) return respond(response, error_reply(405, "the API takes POST"));
  const auto file = page_files().find(request.path == "/" ? "/index.html" : request.path);
  if (file == page_files().end()) return respond(response, error_reply(404, "there is no such page"));
  response.status = 200;
  response.set_content(file->second, kTypes.at(file->first.substr(file->first.rfind('.'))) + "; charset=utf-8");
}

Reply no_route() {
  std::vector<std::string> names;
  for (const Route& route : routes()) names.emplace_back(route.name);
  return error_reply(404, fmt::format("there is no such route; {} has {}", kApi, join_words(names)));
}

// Spaces, which JSON allows before a value, fill the silence. A write fails once the client has left.
bool relay(std::shared_ptr<Worker>& worker, httplib::DataSink& sink) {
  const std::optional<Reply> reply = worker->listen(kHeartbeat);
  if (!reply) return sink.write(" ", 1);
  if (reply->is_answer()) worker.reset();
  if (!sink.write(reply->text.data(), reply->text.size())) return false;
  if (reply->is_answer()) sink.done();
  return true;
}

void post_call(Workers& workers, const Request& request, Response& response) {
  const Route* route = request.path.starts_with(kApi) ? route_named(request.path.substr(kApi.size())) : nullptr;
  if (route == nullptr) return respond(response, no_route());
  std::shared_ptr<Worker> worker = workers.lend(route->pace);
  if (!worker) return respond(response, error_reply(503, "too many calls are running; wait for one, or cancel it"));
  worker->ask(route->name, request.body);
  std::optional<Reply> first;
  while (!first) first = worker->listen(kHeartbeat);
  if (first->is_answer()) return respond(response, *first);
  response.status = 200;
  response.set_chunked_content_provider(
      kJson, [worker](std::size_t /*offset*/, httplib::DataSink& sink) mutable { return relay(worker, sink); });
}

// Returns the port.
int bind_port(httplib::Server& server, int port) {
  // The library's own options would let two servers share a port.
  const auto listener = std::make_shared<int>(-1);
  server.set_socket_options([listener](int socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    *listener = socket;
  });
  if (port == 0) {
    port = server.bind_to_any_port(kAddress);
    if (port < 0) throw InputError(fmt::format("no port of {} can be opened: {}", kAddress, std::strerror(errno)));
  } else if (!server.bind_to_port(kAddress, port)) {
    const std::string cause = errno == EADDRINUSE ? "is in use" : fmt::format("is barred: {}", std::strerror(errno));
    throw InputError(fmt::format("the port {} {}; name another with --port, or 0 for a free one", port, cause));
  }
  // Its queue of five is shorter than a browser's burst of connections.
  listen(*listener, SOMAXCONN);
  return port;
}

}  // namespace

void serve(int port, double most_seconds, const std::function<void(const std::string& url, int port)>& announce) {
  std::signal(SIGPIPE, SIG_IGN);
  httplib::Server server;
  port = bind_port(server, port);
  Workers workers(most_seconds);

  server.new_task_queue = [] { return new ThreadForEach; };
  // One request on each connection, or the unread body of a refused one would be taken for the next.
  server.set_keep_alive_max_count(1);
  server.set_payload_max_length(kLargestBody);
  server.set_tcp_nodelay(true);
  server.set_default_headers({
      {"Content-Security-Policy", "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
      {"Cross-Origin-Resource-Policy", "same-origin"},
      {"X-Content-Type-Options", "nosniff"},
      {"Referrer-Policy", "same-origin"},
      {"Cache-Control", "no-store"},
  });
  server.set_pre_routing_handler(guard);
  server.set_error_handler(httplib::Server::HandlerWithResponse(explain));
  server.Get(".*", get_file);
  server.Post(".*", [&](const Request& request, Response& response) {
    try {
      post_call(workers, request, response);
    } catch (const std::exception& error) {
      respond(response, error_reply(500, error.what()));
    }
  });
  announce(fmt::format("http://{}:{}/", kAddress, port), port);
  if (!server.listen_after_bind()) throw std::runtime_error("the server cannot accept connections");
}

}  // namespace kempe::workbench
