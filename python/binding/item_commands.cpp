#include <limits>
#include <memory>
#include <mutex>
#include <utility>

#include <fmt/format.h>

#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/formats/text/output_file.hpp"
#include "kempe/python/binding/commands.hpp"
#include "kempe/service/backdoors.hpp"
#include "kempe/service/booklet.hpp"
#include "kempe/service/certificates.hpp"
#include "kempe/service/check.hpp"
#include "kempe/service/claim.hpp"
#include "kempe/service/convert.hpp"
#include "kempe/service/count.hpp"
#include "kempe/service/draw.hpp"
#include "kempe/service/eliminate.hpp"
#include "kempe/service/encode.hpp"
#include "kempe/service/notices.hpp"
#include "kempe/service/pattern.hpp"
#include "kempe/service/solve_html.hpp"
#include "kempe/service/why.hpp"

namespace kempe::python {
namespace {

// What the turns of one call leave for its end, in the order of their numbers.
template <class Part>
class Gathered {
 public:
  void add(long number, Part part) {
    const std::scoped_lock lock(mutex_);
    parts_.emplace(number, std::move(part));
  }
  std::map<long, Part> take() { return std::exchange(parts_, {}); }

 private:
  std::mutex mutex_;
  std::map<long, Part> parts_;
};

std::shared_ptr<const service::OutputFolder> out_folder(Keywords& keywords) {
  const std::optional<std::string> path = keywords.path("out");
  return path ? std::make_shared<const service::OutputFolder>(*path) : nullptr;
}

Work bind_read(Keywords& keywords) {
  return for_each(keywords, {.puzzle = [](const Position& position, const Turn& /*turn*/) {
                    return Answer{position_text(position)};
                  }});
}

service::SolveRequest solve_request(Keywords& keywords) {
  return {.rules = keywords.rules(),
          .search = keywords.flag("search", true),
          .check = keywords.flag("check", true),
          .unbounded = keywords.flag("unbounded"),
          .minimise = keywords.text("minimise"),
          .profile = keywords.path("profile"),
          .max_truths = keywords.whole("max_truths", 0, 100'000),
          .effort = keywords.number("effort"),
          .finishing = keywords.text("finishing")};
}

Work bind_solve(Keywords& keywords) {
  const service::SolveRequest request = solve_request(keywords);
  const service::Solving solving(request);
  std::optional<service::Certificates> certificates;
  if (const std::optional<std::string> folder = keywords.path("certificate")) {
    if (!request.check) throw InputError("--certificate rests on the checker, and does not go with --no-check");
    certificates.emplace(*folder, service::Certificates::Of::kPuzzles);
  }
  const std::optional<std::string> html = keywords.path("html");
  const auto page = html ? std::make_shared<OutputFile>(*html) : nullptr;
  const auto sections = std::make_shared<Gathered<std::string>>();
  const auto solve = [=](const Position& position, const Turn& turn) {
    const service::SolveResult result = solving.solve(position, turn.deadline);
    Answer answer = answer_of(result);
    if (page) sections->add(turn.number, service::html_section(turn.number, result.outcome));
    if (certificates && !certificates->add(turn.number, result, turn.deadline)) {
      answer.warnings.emplace_back("the time limit was reached before every certificate was written");
    }
    return answer;
  };
  const bool keeps_errors = keywords.flag("keeps_errors");
  return [=, work = for_each(keywords, {.puzzle = solve})](const Items& items, Call& call) {
    work(items, call);
    call.deadline().throw_if_passed();
    // A call that raises leaves an earlier page and manifest as they are.
    for (const Failure& failure : page || certificates ? call.failures() : std::vector<Failure>()) {
      if (!keeps_errors) return;
      sections->add(failure.number, service::html_unreadable_section(failure.number, failure.line, failure.cause));
    }
    if (certificates) certificates->finish();
    if (!page) return;
    page->write(service::html_start("kempe solves"));
    for (const auto& [number, section] : sections->take()) page->write(section);
    page->write(service::html_end());
    page->commit();
  };
}

Work bind_steps(Keywords& keywords) {
  const service::Solving solving(solve_request(keywords));
  return for_each(keywords, {.puzzle = [=](const Position& position, const Turn& turn) {
                    return answer_of(solving.steps(position, turn.deadline));
                  }});
}

Work bind_backdoors(Keywords& keywords) {
  const service::BackdoorFinding finding({keywords.rules(service::BackdoorsRequest().rules.list)});
  return for_each(keywords, {.puzzle = [=](const Position& position, const Turn& turn) {
                    return answer_of(finding.find(position, turn.deadline));
                  }});
}

Work bind_check(Keywords& keywords) {
  const service::Checking checking({keywords.geometry()});
  return for_each(keywords, {.record = [=](const JsonEntry& entry, const Turn& turn) {
                    const service::CheckResult result = checking.check(entry, turn.deadline);
                    return Answer{.lines = to_json(result), .warnings = result.warnings};
                  }});
}

Work bind_eliminate(Keywords& keywords) {
  const service::Eliminating eliminating(keywords.geometry());
  return for_each(keywords, {.record = [=](const JsonEntry& entry, const Turn& turn) {
                    const service::EliminateResult result = eliminating.eliminate(entry, turn.deadline);
                    return Answer{.lines = to_json(result), .warnings = result.warnings};
                  }});
}

Work bind_count(Keywords& keywords) {
  const service::CountRequest usual;
  const service::Counting counting(
      {keywords.whole("limit", 1, std::numeric_limits<long>::max() / 2).value_or(usual.limit),
       keywords.text("engine").value_or(usual.engine)});
  const std::optional<double> seconds = keywords.timeout();
  const auto count = [=](const Position& position, const Turn& turn) {
    return answer_of(counting.count(position, turn.deadline));
  };
  const auto takes_lists = [=](const Geometry& geometry) { return counting.takes_lists(geometry, seconds); };
  const auto count_list = [=](const GeometryPtr& geometry, std::string_view lines, const Call& call) {
    Answer answer;
    answer.lines.reserve(3 * lines.size());
    counting.count_list(
        geometry, lines, [&] { return call.deadline(seconds); },
        [&](const service::CountResult& result) { append_json(answer.lines, result); });
    return answer;
  };
  return for_each(keywords, {.puzzle = count, .takes_lists = takes_lists, .list = count_list});
}

Work bind_encode(Keywords& keywords) {
  const std::string format = keywords.required("to");
  const auto folder = out_folder(keywords);
  return for_each(keywords, {.puzzle = [=](const Position& position, const Turn& turn) {
                    return answer_of(service::encode(position, {format, folder.get(), turn.number}, turn.deadline));
                  }});
}

Work bind_convert(Keywords& keywords) {
  const service::ConvertRequest request{keywords.text("to").value_or(""), keywords.flag("canonical"),
                                        keywords.geometry()};
  format_of(request);
  return for_each(
      keywords, {.puzzle = [=](const Position& position, const Turn& turn) {
        const service::Written written = service::convert(position, request, turn.deadline);
        Answer answer = answer_of(written);
        if (!written.loss.empty()) answer.warnings.push_back(written.loss);
        if (written.needs_geometry) {
          answer.warnings.emplace_back("this format does not hold the houses; read it back with the same geometry");
        }
        return answer;
      }});
}

Work bind_pattern(Keywords& keywords) {
  return for_each(keywords, {.diagram = [](const Diagram& diagram, const Turn& turn) {
                    return answer_of(service::pattern(diagram, {}, turn.deadline));
                  }});
}

Work bind_claim(Keywords& keywords) {
  const service::ClaimRequest request{keywords.required("kind"), keywords.required("house"),
                                      keywords.required("digits")};
  return for_each(keywords, {.puzzle = [=](const Position& position, const Turn& turn) {
                    return answer_of(service::claim(position, request, turn.deadline));
                  }});
}

Work bind_why(Keywords& keywords) {
  const service::WhyRequest request{keywords.required("candidate"), keywords.flag("assume_unique"),
                                    keywords.flag("unbounded")};
  return for_each(keywords, {.puzzle = [=](const Position& position, const Turn& turn) {
                    return answer_of(service::why(position, request, turn.deadline));
                  }});
}

Work bind_rate(Keywords& keywords) {
  service::RateRequest request{.rules = keywords.rules(),
                               .model = keywords.model(),
                               .marks = keywords.flag("marks"),
                               .features = keywords.flag("features"),
                               .profile = keywords.path("profile"),
                               .effort = keywords.number("effort")};
  if (request.profile) request.scales = {};
  if (const std::optional<std::string> scale = keywords.text("scale")) request.scales = service::scales_named({*scale});
  refuse_idle_choices(request, request.model.has_value());
  const service::Rating rating(request);
  return for_each(keywords, {.puzzle = [=](const Position& position, const Turn& turn) {
                    return answer_of(rating.rate(position, turn.deadline));
                  }});
}

// A booklet with a gap in its numbers is of no use, so a puzzle that fails leaves none.
Work bind_booklet(Keywords& keywords) {
  const service::Booklet booklet({keywords.text("title").value_or(service::BookletRequest().title), keywords.model()});
  const auto graded = std::make_shared<Gathered<service::BookletEntry>>();
  const auto grade = [=](const Position& position, const Turn& turn) {
    graded->add(turn.number, booklet.graded(position, turn.deadline));
    return Answer();
  };
  const Work work = for_each(keywords, {.puzzle = grade});
  keywords.forbid_reuse();
  return [=](const Items& items, Call& call) {
    work(items, call);
    std::vector<service::BookletEntry> entries;
    for (auto& [number, entry] : graded->take()) entries.push_back(std::move(entry));
    call.give({service::document_json("html", booklet.html(entries))});
  };
}

Work bind_draw(Keywords& keywords) {
  const service::DrawRequest usual;
  const service::Drawing drawing({.step = keywords.text("step").value_or(""),
                                  .line = keywords.text("line").value_or(""),
                                  .open = keywords.flag("open"),
                                  .format = keywords.text("to").value_or(usual.format),
                                  .theme = keywords.text("theme").value_or(usual.theme),
                                  .marks = keywords.text("marks").value_or(usual.marks),
                                  .highlight = keywords.text("highlight").value_or(""),
                                  .bare = keywords.flag("bare"),
                                  .check = keywords.flag("check", true),
                                  .unbounded = keywords.flag("unbounded"),
                                  .rules = keywords.rules(),
                                  .geometry = keywords.geometry()});
  const auto draw = [=, folder = out_folder(keywords)](const auto& item, const Turn& turn) {
    const service::DrawResult result = drawing.draw(item, turn.deadline, {folder.get(), turn.number});
    Answer answer = answer_of(result);
    if (!result.reason.empty()) answer.warnings.push_back(result.reason);
    return answer;
  };
  return for_each(keywords, {.puzzle = draw, .record = draw});
}

}  // namespace

CommandTable item_commands() {
  return {{"backdoors", bind_backdoors}, {"booklet", bind_booklet},     {"check", bind_check},
          {"claim", bind_claim},         {"convert", bind_convert},     {"count", bind_count},
          {"draw", bind_draw},           {"eliminate", bind_eliminate}, {"encode", bind_encode},
          {"pattern", bind_pattern},     {"rate", bind_rate},           {"read", bind_read},
          {"solve", bind_solve},         {"steps", bind_steps},         {"why", bind_why}};
}

}  // namespace kempe::python
