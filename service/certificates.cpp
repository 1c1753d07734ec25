#include "kempe/service/certificates.hpp"

#include <array>
#include <map>
#include <mutex>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "kempe/core/words.hpp"
#include "kempe/encodings/step_certificate.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/service/json_parts.hpp"
#include "kempe/service/output_folder.hpp"
#include "kempe/service/prove.hpp"

namespace kempe::service {
namespace {

constexpr int kCertificateVersion = 1;

constexpr std::array kTrustedOfRules = {
    "The clauses labelled definition say what the rule's text says: of a solved grid, its candidates, starting marks "
    "and "
    "givens, the variables, each set and condition, and a conclusion that the solution contradicts. kempe's parser, "
    "its "
    "expansion of quantifiers and its circuits wrote them.",
    "The clauses labelled symmetry keep at least one of each family of counterexamples that differ only by a renaming "
    "of "
    "the digits or a symmetry of the geometry. For a diagram they also say that its cells are one of its images. They "
    "are "
    "not proved.",
    "Each clause labelled lemma is among those whose failure the file of lemmas refutes, or follows from the total of "
    "a count, or rests on there being one solution. That these cover them all is kempe's bookkeeping.",
    "In a count, entry k of a tally holds just if k or more of its literals do. Its rows are refuted with the lemmas, "
    "and its total can be checked by adding.",
    "Under `assume unique`, the first lemmas rest on there being one solution. Each denies a listed swap, whose two "
    "fillings leave each house the same digits, as can be checked by eye, unless a cell outside holds a digit that "
    "the second filling sees and the first does not. Or else it says that some grid which the "
    "definitions make from the solution is no second one.",
    "That a sound rule has a match, and so is not vacuous, has no certificate."};

constexpr std::array kTrustedOfSolves = {
    "The clauses labelled truth are all the candidates of a cell, or all the places of a digit in a house, in the "
    "position that the puzzle and the earlier steps leave. kempe's checker confirmed that, and the comments name each "
    "variable.",
    "Each clause labelled conflict joins two digits of one cell, or one digit in two cells that share a house. The "
    "clause "
    "labelled denial says that a conclusion is wrong, or for the puzzle that a solution differs from the listed one.",
    "A closed entry avoids the givens, and its other filling leaves each house the same digits within the starting "
    "marks. "
    "That can be checked by eye. With one solution, the entry then cannot hold.",
    "Each row of a sum is such a clause, or says that at most one of some conflicting candidates holds, or that a "
    "candidate is not negative. The total can be checked by adding.",
    "The words and the lines of an argument have no certificate."};

// For a manifest with a puzzle that has more than houses.
constexpr std::array kTrustedBeyondHouses = {
    "A conflict also joins one digit in two cells that must differ for another reason: a cage, a move or an edge.",
    "The clauses labelled constraint say that the sums and tables of the cited constraints hold, through gates that "
    "have no name. kempe wrote them from the definitions. Each clause labelled cell says that a cell of those has some "
    "digit.",
    "A closed entry's other filling also keeps each conflict and constraint, unless a candidate of its `unless` holds. "
    "kempe's checker confirmed that. Its clause says that if the entry holds, so does one of those."};

Json inequality_json(const Inequality& row, const auto& literals) {
  Json json;
  json["plus"] = literals(row.plus);
  json["minus"] = literals(row.minus);
  json["at_least"] = row.at_least;
  return json;
}

Json sum_json(const Sum& sum, const auto& literals) {
  Json json;
  json["rows"] = Json::array();
  for (const Inequality& row : sum.rows) json["rows"].emplace_back(inequality_json(row, literals))["times"] = row.times;
  json["total"] = inequality_json(sum.total, literals);
  return json;
}

std::string counts_text(const std::vector<CountCertificate>& counts) {
  Json list = Json::array();
  for (const CountCertificate& count : counts) {
    Json& json = list.emplace_back(sum_json(count.sum, [](const Bits& bits) { return Json(bits); }));
    json["guard"] = count.guard;
    json["minus_tally"] = count.few_tally;
    json["plus_tally"] = count.many_tally;
  }
  return json_line(list);
}

std::string sums_text(const Geometry& geometry, const StepCertificate& certificate) {
  const auto names = [&](const Bits& bits) {
    Candidates named(bits.size());
    for (std::size_t i = 0; i < bits.size(); ++i) named[i] = certificate.variables[bits[i] - 1];
    return candidates_json(geometry, named);
  };
  Json list = Json::array();
  for (const Sum& sum : certificate.sums) list.push_back(sum_json(sum, names));
  return json_line(list);
}

Json swap_json(const Geometry& geometry, const Candidates& own, const Candidates& other) {
  Json json;
  json["entry"] = candidates_json(geometry, own);
  json["other_filling"] = candidates_json(geometry, other);
  return json;
}

}  // namespace

class Certificates::State {
 public:
  State(const std::string& folder, Of kind) : folder_(folder), kind_(kind) {}

  Json write(const std::string& name, const Refutation& refutation) const {
    Json json;
    json["cnf"] = write(name + ".cnf", refutation.cnf);
    json["drat"] = write(name + ".drat", refutation.drat);
    for (const auto& [label, count] : refutation.clauses) json["clauses"][label] = count;
    return json;
  }

  std::string write(const std::string& name, const std::string& text) const {
    folder_.write(name, text);
    return name;
  }

  Json write_step(const std::string& name, const Position& position, const Step& step, const Deadline& deadline) const {
    const Geometry& geometry = position.geometry();
    const StepCertificate certificate = certify(position, step, fmt::format("{}: {}", name, step.rule), deadline);
    Json json = certificate.refutation ? write(name, *certificate.refutation)
                                       : Json{{"sums", write(name + ".sums.json", sums_text(geometry, certificate))}};
    for (std::size_t i = 0; i < step.closed.size(); ++i) {
      json["closed"].push_back(swap_json(geometry, step.closed[i], certificate.other_fillings[i]));
      if (!step.unless_of(i).empty()) json["closed"].back()["unless"] = candidates_json(geometry, step.unless[i]);
    }
    return json;
  }

  void list(long number, Json entry, bool is_beyond_houses = false) {
    const std::scoped_lock lock(guard_);
    has_more_than_houses_ |= is_beyond_houses;
    entries_[number] = std::move(entry);
  }

  void finish() {
    const std::scoped_lock lock(guard_);
    Json json;
    json["format"] = "kempe-certificates";
    json["version"] = kCertificateVersion;
    json["kempe"] = KEMPE_VERSION;
    json["trusted"] = kind_ == Of::kRules ? Json(kTrustedOfRules) : Json(kTrustedOfSolves);
    for (const char* more : kTrustedBeyondHouses) {
      if (has_more_than_houses_) json["trusted"].push_back(more);
    }
    Json& listed = json[kind_ == Of::kRules ? "rules" : "puzzles"] = Json::array();
    for (const auto& [number, entry] : entries_) listed.push_back(entry);
    folder_.write("manifest.json", json.dump(1, ' ', false, Json::error_handler_t::replace) + '\n');
  }

 private:
  OutputFolder folder_;
  Of kind_;
  std::mutex guard_;
  std::map<long, Json> entries_;
  bool has_more_than_houses_ = false;
};

Certificates::Certificates(const std::string& folder, Of kind) : state_(std::make_shared<State>(folder, kind)) {}

void Certificates::add(long number, const std::string& stem, const std::string& text, const ProveResult& result) const {
  const Geometry& geometry = result.board->geometry();
  Json json;
  json["rule"] = result.title;
  json["text"] = text;
  json["geometry"] = geometry.name();
  json["verdict"] = soundness_name(result.proof.verdict);
  if (const std::optional<RuleCertificate>& certificate = result.proof.certificate) {
    json["query"] = state_->write(stem, certificate->query);
    if (certificate->lemmas) json["lemmas"] = state_->write(stem + ".lemmas", *certificate->lemmas);
    if (!certificate->counts.empty())
      json["counts"] = state_->write(stem + ".counts.json", counts_text(certificate->counts));
    Json swaps = Json::array();
    for (const auto& [own, other] : certificate->swaps) swaps.push_back(swap_json(geometry, own, other));
    if (!swaps.empty()) json["swaps"] = state_->write(stem + ".swaps.json", json_line(swaps));
  }
  state_->list(number, std::move(json));
}

bool Certificates::add(long number, const SolveResult& result, const Deadline& deadline) const {
  const Outcome& outcome = result.outcome;
  const std::string stem = fmt::format("puzzle-{}", number);
  Json json = position_json(result.puzzle);
  json["status"] = status_name(outcome.status);
  json["complete"] = true;
  json["steps"] = Json::array();
  bool is_in_time = true;
  try {
    if (const std::optional<UniqueCertificate> unique = certify_unique(outcome.start, stem, deadline)) {
      json["solution"] = cells_line(unique->solution);
      json["unique"] = state_->write(stem + "-unique", unique->refutation);
    }
    Position position = outcome.start;
    for (const auto& [step, check] : outcome.steps) {
      const std::size_t count = json["steps"].size() + 1;
      Json own{{"step", count}, {"rule", step.rule}, {"check", verdict_name(check.verdict)}};
      if (check.verdict == Verdict::kProved || check.verdict == Verdict::kSearched) {
        own.update(state_->write_step(fmt::format("{}-step-{}", stem, count), position, step, deadline));
      } else {
        json["complete"] = false;
      }
      json["steps"].push_back(std::move(own));
      if (result.applied) position.apply(step);
    }
  } catch (const TimedOut&) {
    json["complete"] = is_in_time = false;
  }
  state_->list(number, std::move(json), !result.puzzle.geometry().is_plain());
  return is_in_time;
}

void Certificates::finish() const { state_->finish(); }

}  // namespace kempe::service
