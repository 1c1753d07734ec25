#include "kempe/python/binding/batch.hpp"

#include <memory>
#include <sstream>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "kempe/formats/diagram_reader.hpp"
#include "kempe/formats/pasted/plain_line.hpp"
#include "kempe/python/binding/puzzle_texts.hpp"
#include "kempe/service/draw.hpp"
#include "kempe/service/notices.hpp"
#include "kempe/solver/in_order.hpp"

namespace kempe::python {
namespace {

constexpr long kMostJoinedLines = 512;

struct BatchSettings {
  Each each;
  PuzzleTexts puzzles;
  int threads = 0;
  std::optional<double> seconds;
};

// A reader gives at least one entry, which may be an error.
template <class Reader>
auto only_entry(Reader reader, std::string_view noun) {
  auto entry = reader.next().value();
  if (entry.error.empty() && reader.next()) throw InputError(fmt::format("more than one {}, expected one", noun));
  return entry;
}

class Batch {
 public:
  Batch(const BatchSettings& settings, Call& call) : settings_(settings), each_(settings.each), call_(call) {}

  void add_texts(const std::vector<std::string_view>& texts) {
    const PuzzleTexts& puzzles = settings_.puzzles;
    const bool joins = texts.size() > 1 && takes_lists(puzzles.plain_geometry());
    for (auto first = texts.begin(); first != texts.end();) {
      auto end = first;
      while (joins && end != texts.end() && end - first < kMostJoinedLines && puzzles.is_plain(*end)) ++end;
      if (end == first) {
        add(items_ + 1, 1, [this, text = &*first++](const Turn& turn) { return answer_text(*text, turn); });
        continue;
      }
      add(items_ + 1, end - first, [this, first, end](const Turn& /*turn*/) {
        std::string lines;
        lines.reserve((end - first) * kPlainCells);
        for (auto line = first; line != end; ++line) lines += *line;
        return each_.list(settings_.puzzles.plain_geometry(), lines, call_);
      });
      first = end;
    }
  }

  void add_file(std::string_view bytes) {
    std::istringstream stream{std::string(bytes)};
    if (each_.diagram) return add_diagrams(stream);
    if (!each_.record) return add_puzzles(stream);
    if (!each_.puzzle) return add_records(stream);
    const std::string text = LineSource(stream, JsonReader::kLargestObject).rest();
    std::istringstream decoded(text);
    service::has_steps(text) ? add_records(decoded) : add_puzzles(decoded);
  }

  void run() {
    if (jobs_.size() == 1) return call_.give(answer(jobs_.front()));
    call_.progress(0, items_);
    std::vector<std::unique_ptr<Answer>> answers(jobs_.size());
    for_each_in_order(
        settings_.threads, jobs_.size(),
        [&](std::size_t index) { answers[index] = std::make_unique<Answer>(answer(jobs_[index])); },
        [&](std::size_t index) {
          call_.give(std::move(*std::exchange(answers[index], nullptr)));
          call_.progress(jobs_[index].last, items_);
        });
  }

 private:
  struct Job {
    long line = 0;
    long last = 0;  // the number of its last item
    std::function<Answer(const Turn&)> work;
  };

  bool takes_lists(const GeometryPtr& geometry) const { return geometry && each_.list && each_.takes_lists(*geometry); }

  void add(long line, long items, std::function<Answer(const Turn&)> work) {
    poll_.tick();
    jobs_.push_back({line, items_ += items, std::move(work)});
  }

  Answer answer_entry(const PuzzleEntry& entry, const Turn& turn) const {
    if (!entry.position) throw InputError(entry.error);
    Answer answer = each_.puzzle(*entry.position, turn);
    if (!entry.warning.empty()) answer.warnings.push_back(entry.warning);
    return answer;
  }

  Answer answer_text(std::string_view text, const Turn& turn) const {
    if (each_.puzzle && !(each_.record && service::has_steps(std::string(text)))) {
      const PuzzleTexts& texts = settings_.puzzles;
      if (texts.is_plain(text)) return each_.puzzle(texts.read(text), turn);
      return answer_entry(read_entry(text, texts.spec(), texts.alphabet()), turn);
    }
    std::istringstream stream{std::string(text)};
    if (each_.record) return each_.record(only_entry(JsonReader(stream), "object"), turn);
    return answer_diagram(only_entry(DiagramReader(stream, settings_.puzzles.spec()), "diagram"), turn);
  }

  void add_puzzles(std::istream& stream) {
    PuzzleReader reader(stream, settings_.puzzles.spec(), settings_.puzzles.alphabet());
    for (;;) {
      if (add_plain_lines(reader)) continue;
      std::optional<PuzzleEntry> entry = reader.next();
      if (!entry) return;
      const long line = entry->line;
      add(line, 1, [this, own = std::move(*entry)](const Turn& turn) { return answer_entry(own, turn); });
    }
  }

  bool add_plain_lines(PuzzleReader& reader) {
    if (!takes_lists(reader.plain_geometry())) return false;
    std::string lines;
    long count = 0;
    for (std::optional<std::string_view> line; count < kMostJoinedLines && (line = reader.next_plain_cells());
         ++count) {
      if (count == 0) lines.reserve(kMostJoinedLines * kPlainCells);
      lines += *line;
    }
    if (count == 0) return false;
    add(0, count, [this, geometry = reader.plain_geometry(), all = std::move(lines)](const Turn& /*turn*/) {
      return each_.list(geometry, all, call_);
    });
    return true;
  }

  void add_records(std::istream& stream) {
    JsonReader reader(stream);
    while (std::optional<JsonEntry> entry = reader.next()) {
      const long line = entry->line;
      add(line, 1, [this, own = std::move(*entry)](const Turn& turn) { return each_.record(own, turn); });
    }
  }

  void add_diagrams(std::istream& stream) {
    DiagramReader reader(stream, settings_.puzzles.spec());
    while (std::optional<DiagramEntry> entry = reader.next()) {
      const long line = entry->line;
      add(line, 1, [this, own = std::move(*entry)](const Turn& turn) { return answer_diagram(own, turn); });
    }
  }

  Answer answer_diagram(const DiagramEntry& entry, const Turn& turn) const {
    if (!entry.diagram) throw InputError(entry.error);
    return each_.diagram(*entry.diagram, turn);
  }

  // The job is spent, since a million of them may hold a position each.
  Answer answer(Job& job) const {
    const auto failed = [&](const std::exception& error, bool is_timeout) {
      return Answer{.lines = to_json(service::Fault{error.what(), job.line}),
                    .failure = Failure{job.line, error.what(), is_timeout, job.last}};
    };
    call_.deadline().throw_if_passed();
    try {
      return std::exchange(job.work, nullptr)({job.last, call_.deadline(settings_.seconds)});
    } catch (const InputError& error) {
      return failed(error, false);
    } catch (const TimedOut& error) {
      return failed(error, true);
    }
  }

  const BatchSettings& settings_;
  const Each& each_;
  Call& call_;
  DeadlinePoll poll_{call_.deadline()};
  std::vector<Job> jobs_;
  long items_ = 0;
};

}  // namespace

Work for_each(Keywords& keywords, Each each) {
  const int threads = each.is_serial ? 1 : keywords.threads();
  const auto settings = std::make_shared<const BatchSettings>(
      BatchSettings{std::move(each), PuzzleTexts(keywords.notation()), threads, keywords.timeout()});
  return [settings](const Items& items, Call& call) {
    Batch batch(*settings, call);
    items.file ? batch.add_file(*items.file) : batch.add_texts(items.texts);
    batch.run();
  };
}

}  // namespace kempe::python
