// The guards, and the life of long work, against the built program.

#include "support/server.hpp"

#include <algorithm>
#include <csignal>
#include <deque>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "kempe/app/workbench/workers.hpp"
#include "support/files.hpp"

namespace kempe::test {
namespace {

using testing::HasSubstr;
using testing::Not;

// Only its time limit ends this order: rules finish every 4x4.
constexpr const char* kEndless = R"({"geometry": "2x2", "level": "search", "progress": true, "timeout": 500})";
constexpr const char* kView = R"({"puzzle": "12343412214343.."})";

HttpAnswer get(const Server& server, const std::string& path, const std::string& host) {
  return server.send(fmt::format("GET {} HTTP/1.1\r\nHost: {}\r\n\r\n", path, host));
}

TEST(Server, ServesThePageFromItselfAndNoFileFromDisk) {
  const Server server;
  const HttpAnswer page = get(server, "/", server.host());
  EXPECT_EQ(page.status, 200);
  EXPECT_EQ(page.body, read_file(source_path("app/workbench/page/index.html")));
  EXPECT_THAT(page.head, HasSubstr("default-src 'self'"));
  EXPECT_THAT(get(server, "/main.js", server.host()).head, HasSubstr("text/javascript"));

  const Scratch scratch;
  const std::string file = scratch.write("own.js", "private");
  for (const std::string& path : {file, "/.." + file, "/%2e%2e/%2e%2e" + file, std::string("/CMakeCache.txt")}) {
    EXPECT_EQ(get(server, path, server.host()).status, 404) << path;
  }
}

TEST(Server, NeverTakesATextForTheNameOfAFile) {
  const Server server;
  const std::string puzzle = source_path("examples/closed-system.txt");
  const std::string houses = source_path("examples/corners.houses");
  EXPECT_EQ(server.post("view", fmt::format(R"({{"puzzle": "{}"}})", puzzle)).status, 400);
  EXPECT_THAT(server.post("read", fmt::format(R"({{"text": "{}"}})", puzzle)).body, Not(HasSubstr("3......58")));
  EXPECT_EQ(server.post("generate", fmt::format(R"({{"geometry": "{}"}})", houses)).status, 400);
  EXPECT_EQ(server.post("generate", R"({"geometry": "-"})").status, 400);
  for (const std::string& name : {source_path("examples/m-wing.rule").string(), std::string("library")}) {
    EXPECT_EQ(server.post("parse", fmt::format(R"({{"rule_text": "{}"}})", name)).status, 400) << name;
  }
}

TEST(Server, RefusesAForeignHostOrOrigin) {
  const Server server;
  for (const char* host : {"other.invalid", "127.0.0.1.invalid", "localhost.invalid:80", "localhost:1@x.invalid", ""}) {
    EXPECT_EQ(get(server, "/", host).status, 403) << host;
  }
  EXPECT_EQ(get(server, "/", "LocalHost:9000").status, 200);
  const auto from = [&](const std::string& origin) {
    return server.send(server.request("view", kView, "Origin: " + origin + "\r\n")).status;
  };
  for (const char* origin : {"http://other.invalid", "null", "http://127.0.0.1:1", "http://127.0.0.1"}) {
    EXPECT_EQ(from(origin), 403) << origin;
  }
  EXPECT_EQ(from("http://" + server.host()), 200);
}

TEST(Server, DoesNotTakeARefusedBodyForARequest) {
  const Server server;
  const std::string inner = std::string(8192, '\n') + server.request("view", kView);
  const HttpAnswer answer = server.send(server.request("view", inner, "Origin: http://other.invalid\r\n"));
  EXPECT_EQ(answer.status, 403);
  EXPECT_THAT(answer.head, HasSubstr("Connection: close"));
  EXPECT_THAT(answer.body, Not(HasSubstr("HTTP/1.1")));
}

TEST(Server, RefusesABodyThatIsTooLargeOrOfUnknownSize) {
  const Server server;
  std::string body = kView;
  body.resize(workbench::kLargestBody, ' ');
  EXPECT_EQ(server.post("view", body).status, 200);
  const HttpAnswer large = server.post("view", body + ' ');
  EXPECT_EQ(large.status, 413);
  EXPECT_THAT(large.body, HasSubstr("at most 1048576 bytes"));
  EXPECT_EQ(server.send(server.request("view", "", "Transfer-Encoding: chunked\r\n")).status, 411);
  EXPECT_EQ(server.send(server.request("view", "", "Content-Encoding: gzip\r\n")).status, 415);
}

TEST(Server, NamesWhatIsWrongWithARequest) {
  const Server server;
  const auto start = [&](const char* method) {
    return fmt::format("{} /api/view HTTP/1.1\r\nHost: {}\r\nContent-Length: 0\r\n\r\n", method, server.host());
  };
  EXPECT_THAT(server.send(start("POST")).body, HasSubstr("application/json"));
  EXPECT_EQ(server.send(start("GET")).status, 405);
  EXPECT_EQ(server.send(start("DELETE")).status, 405);
  EXPECT_THAT(server.post("vew", "{}").body, HasSubstr("no such route; /api/ has about"));
  EXPECT_THAT(server.send("hello\r\n\r\n").body, HasSubstr("not valid HTTP"));
}

TEST(Server, SaysThatAPortIsInUse) {
  const Server server;
  const Ran second = kempe({"serve", "--port", std::to_string(server.port())});
  EXPECT_EQ(second.status, 2);
  EXPECT_THAT(second.err, HasSubstr(fmt::format("the port {} is in use", server.port())));
}

TEST(Server, KillsTheWorkOfAClientThatLeavesEvenInsideZ3) {
  const Server server;
  std::set<pid_t> workers;
  {
    Connection proof(server.port(), server.request("prove", R"({"size": 25, "progress": true, "timeout": 500,
        "rule_text": "rule set house h cells[12] cs digits[12] ds when cs within h and candidates(cs) within ds )"
                                                            R"(then remove ds from h - cs"})"));
    ASSERT_TRUE(proof.waits_for(R"({"progress":"set"})"));
    workers = server.workers();
    EXPECT_EQ(server.post("view", kView).status, 200);
    EXPECT_TRUE(std::ranges::all_of(workers, is_running));
  }
  EXPECT_TRUE(eventually([&] { return !std::ranges::all_of(workers, is_running); }));
}

TEST(Server, BoundsLongWorkAndStillAnswersQuickCalls) {
  const Server server;
  std::deque<Connection> calls;
  for (int i = 0; i < workbench::Workers::kMostLong; ++i) {
    ASSERT_TRUE(calls.emplace_back(server.port(), server.request("generate", kEndless)).waits_for("200 OK"));
  }
  EXPECT_EQ(server.post("next", kView).status, 503);
  EXPECT_EQ(server.post("view", kView).status, 200);
  calls.clear();
  EXPECT_TRUE(eventually([&] { return server.post("next", kView).status == 200; }));
}

TEST(Server, CapsTheTimeLimitOfACall) {
  const Server server({"--timeout", "0.5"});
  EXPECT_THAT(server.post("generate", kEndless).body, testing::EndsWith("{\"status\":\"timeout\"}\n"));
}

TEST(Server, EndsAWorkerThatOverrunsItsLimit) {
  const Server server;
  Connection call(server.port(), server.request("generate", R"({"geometry": "2x2", "level": "search", "timeout": 1})"));
  ASSERT_TRUE(call.waits_for("200 OK"));
  const std::set<pid_t> workers = server.workers();
  for (const pid_t worker : workers) kill(worker, SIGSTOP);
  EXPECT_THAT(call.answer().body, HasSubstr(R"({"status":"timeout"})"));
  for (const pid_t worker : workers) {
    if (is_running(worker)) kill(worker, SIGCONT);
  }
  EXPECT_EQ(server.post("view", kView).status, 200);
}

TEST(Server, OutlivesItsWorkersButTheyDoNotOutliveIt) {
  Server server;
  Connection lost(server.port(), server.request("generate", kEndless));
  ASSERT_TRUE(lost.waits_for("200 OK"));
  std::set<pid_t> workers = server.workers();
  for (const pid_t worker : workers) kill(worker, SIGKILL);
  EXPECT_THAT(lost.answer().body, HasSubstr("ended without an answer"));
  ASSERT_TRUE(eventually([&] { return server.post("view", kView).status == 200; }));

  Connection running(server.port(), server.request("generate", kEndless));
  ASSERT_TRUE(running.waits_for("200 OK"));
  workers = server.workers();
  ASSERT_FALSE(workers.empty());
  server.stop();
  EXPECT_TRUE(eventually([&] { return std::ranges::none_of(workers, is_running); }));
}

}  // namespace
}  // namespace kempe::test
