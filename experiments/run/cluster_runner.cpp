// A worker speaks first and then waits, and the coordinator answers each message once:
//
//   nothing, at the start        the script
//   nothing, or a chunk's rows   a chunk
//   a fault
//
// The answer is nothing, which ends the worker, once the work is done or anyone has failed.

#include <algorithm>
#include <exception>

#include <fmt/format.h>

#include "kempe/experiments/kinds/measuring.hpp"
#include "kempe/experiments/run/machine.hpp"
#include "kempe/experiments/run/runner.hpp"
#include "kempe/experiments/run/wire.hpp"

namespace kempe::experiment {
namespace {

// Differs if a machine has another program, or other rule files under the same names.
std::string fingerprint(const Experiment& experiment) {
  std::string text = built_commit();
  for (const Source& source : experiment.plan.sources()) text += source.sha256;
  return text;
}

Rows rows_of(const Experiment& experiment) {
  const Script& script = experiment.definition.script;
  const auto absolute = [](const std::filesystem::path& path) {
    return (std::filesystem::current_path() / path).string();
  };
  return {{"script",
           {script.name, script.text, absolute(script.folder), script.corpora.empty() ? "" : absolute(script.corpora),
            script.timeout, fingerprint(experiment)}}};
}

void serve(Cluster& cluster, int threads) {
  const auto exchange = [&](const Rows& rows) {
    cluster.send(0, encoded(rows));
    return decoded(cluster.receive().bytes);
  };
  const Rows first = exchange({});
  if (first.empty()) return;
  try {
    const Values& script = first.front().values;
    const Experiment experiment({script[0].text(), script[1].text(), script[2].text(), script[3].text(),
                                 script[4].is_null() ? std::nullopt : std::optional(script[4].real())});
    if (script[5] != fingerprint(experiment))
      throw InputError("its program or its rule files differ from the coordinator's");
    ChunkWorker worker(experiment, threads);
    for (Rows chunk = exchange({}); !chunk.empty();) chunk = exchange(worker.work(chunk_of(chunk)));
  } catch (const std::exception& error) {
    exchange({{"fault", {error.what()}}});
  }
}

// The workers that are still waiting for answers. However the run ends, each is sent home.
class Crew {
 public:
  explicit Crew(std::unique_ptr<Cluster> cluster) : cluster_(std::move(cluster)), present_(cluster_->size() - 1) {}
  ~Crew() {
    if (asking_ > 0) answer({});
    while (present_ > 0) {
      asking_ = cluster_->receive().sender;
      answer({});
    }
  }
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;

  const Cluster& cluster() const { return *cluster_; }

  void lead(Coordinator& coordinator, const Rows& script) {
    std::vector<bool> is_briefed(cluster_->size());
    while (present_ > 0) {
      const Cluster::Message message = cluster_->receive();
      asking_ = message.sender;
      if (!is_briefed[asking_]) {
        is_briefed[asking_] = true;
        answer(script);
        continue;
      }
      // The worker gets its next chunk before its rows are written, so it does not wait for the log.
      std::optional<Chunk> chunk = coordinator.next();
      const Stopwatch watch;
      Rows rows = decoded(message.bytes);
      if (!rows.empty() && rows.front().table == "fault") {
        throw InputError(fmt::format("process {}: {}", asking_, rows.front().values.front().text()));
      }
      answer(chunk ? rows_of(*chunk) : Rows());
      coordinator.charge(watch.seconds());
      if (!rows.empty()) coordinator.record(std::move(rows));
    }
  }

 private:
  void answer(const Rows& rows) {
    cluster_->send(std::exchange(asking_, 0), encoded(rows));
    if (rows.empty()) --present_;
  }

  std::unique_ptr<Cluster> cluster_;
  int present_;
  int asking_ = 0;  // the worker whose message has no answer yet
};

}  // namespace

std::optional<Results> run_on_cluster(std::unique_ptr<Cluster> cluster, const std::function<Script()>& read,
                                      const RunOptions& options) {
  if (cluster->rank() > 0) {
    serve(*cluster, std::max(1, options.threads));
    return std::nullopt;
  }
  Crew crew(std::move(cluster));
  const Experiment experiment(read());
  Coordinator coordinator(experiment, options, crew.cluster().size() - 1, crew.cluster().library());
  crew.lead(coordinator, rows_of(experiment));
  return coordinator.finish();
}

}  // namespace kempe::experiment
