#include "kempe/service/prove.hpp"

#include <set>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "kempe/encodings/prove/provable.hpp"
#include "kempe/service/certificates.hpp"
#include "kempe/service/output_folder.hpp"
#include "kempe/service/pictures.hpp"
#include "kempe/service/rule_match_json.hpp"
#include "kempe/service/selection.hpp"
#include "kempe/solver/in_order.hpp"
#include "kempe/solver/rule_files.hpp"

namespace kempe::service {
namespace {

void write_advice(Json& json, const ProveResult& result) {
  if (const std::optional<SpareConditions>& spare = result.spare) {
    json["spare"] = spare->together;
    if (!spare->instead.empty()) json["spare_instead"] = spare->instead;
    if (!spare->unknown.empty()) json["spare_unknown"] = spare->unknown;
  }
  if (const std::optional<Mends>& mends = result.mends) {
    json["mends"] = mends->conditions;
    json["mended"] = mends->mended.empty() ? Json() : Json(mends->mended);
    if (mends->was_cut_short) json["mends_cut_short"] = true;
  }
}

Json viewable_counterexample(const ProveResult& result) {
  const RuleMatch match = result.match();
  const std::string text = fmt::format("{}, it {}, but a solution {}.", binding_words(match), conclusion_words(match),
                                       solution_words(match));
  return viewable_json(match, {step_of(match, result.rule, text), {Verdict::kRefuted}});
}

}  // namespace

class Proving::State {
 public:
  explicit State(const ProveRequest& request)
      : request_(request),
        board_(std::make_shared<const language::Board>(sized_geometry(request.geometry, request.size))) {
    require_provable(geometry());
    for (const std::string& file : request.rules.files) {
      try {
        add(load_rules(file));
      } catch (const InputError& error) {
        tasks_.push_back({{.fault = Fault{error.what(), fault_of(error).line.value_or(0)}}});
      }
    }
    add(written_rules({.text = request.rules.text, .mixed = request.rules.mixed}));
  }

  const Geometry& geometry() const { return board_->geometry(); }

  void prove(const std::function<void(const ProveResult&)>& take, const Deadline& deadline,
             const Progress& progress) const {
    std::vector<ProveResult> results(tasks_.size());
    std::optional<Certificates> certificates;
    if (!request_.certificate.empty()) certificates.emplace(request_.certificate, Certificates::Of::kRules);
    const auto limited = [&] { return request_.seconds ? deadline.at_most(*request_.seconds) : deadline; };
    const auto work = [&](std::size_t i) {
      ProveResult& result = results[i] = tasks_[i].open;
      if (result.fault) return;
      if (progress) progress(result.title, std::nullopt);
      decide(result, tasks_[i].stem, limited());
      if (certificates) certificates->add(static_cast<long>(i), tasks_[i].stem, tasks_[i].rule->text, result);
      result.proof.certificate.reset();
      advise(result, tasks_[i], limited());
    };
    for_each_in_order(request_.threads, tasks_.size(), work,
                      [&](std::size_t i) { take(std::exchange(results[i], {})); });
    if (certificates) certificates->finish();
  }

 private:
  // One verdict to reach.
  struct Task {
    ProveResult open;
    std::string stem;  // of its files
    std::shared_ptr<const language::TextRule> rule;
    std::size_t place = 0;  // of the form in it
  };

  void add(const std::vector<language::TextRule>& written) {
    for (const language::TextRule& rule : written) {
      const auto shared = std::make_shared<const language::TextRule>(rule);
      for (std::size_t place = 0; place < rule.forms.size(); ++place) {
        const language::Form& form = rule.forms[place];
        tasks_.push_back({{.rule = rule.name, .title = form_title(rule, form), .form = form, .board = board_},
                          unused_stem(rule, form),
                          shared,
                          place});
      }
    }
  }

  std::string unused_stem(const language::TextRule& rule, const language::Form& form) {
    std::string stem = rule.name;
    for (const auto& [name, value] : form.parameters) stem += fmt::format("-{}{}", name, value);
    if (form.is_transposed) stem += "-transposed";
    std::string numbered = stem;
    for (int copy = 2; !stems_.insert(numbered).second; ++copy) numbered = fmt::format("{}.{}", stem, copy);
    return numbered;
  }

  void decide(ProveResult& result, const std::string& stem, const Deadline& deadline) const {
    const ProofOptions options{deadline, result.title + " on " + geometry().name(), !request_.smt2.empty(),
                               !request_.certificate.empty()};
    const Proof& proof = result.proof = kempe::prove(result.form, *board_, options);
    if (!proof.smtlib.empty()) result.smt2_file = OutputFolder(request_.smt2).write(stem + ".smt2", proof.smtlib);
    if (request_.svg.empty() || !proof.counterexample) return;
    result.svg_file = OutputFolder(request_.svg).write(stem + ".svg", counterexample_picture(result));
  }

  void advise(ProveResult& result, const Task& task, const Deadline& deadline) const {
    const Proof& proof = result.proof;
    if (request_.spare) {
      result.spare =
          proof.verdict == Soundness::kSound ? spare_conditions(result.form, *board_, deadline) : SpareConditions();
    }
    if (request_.mend) {
      result.mends =
          proof.counterexample ? find_mends(*task.rule, task.place, *board_, *proof.counterexample, deadline) : Mends();
    }
  }

  ProveRequest request_;
  std::shared_ptr<const language::Board> board_;
  std::vector<Task> tasks_;
  std::set<std::string> stems_;
};

Proving::Proving(const ProveRequest& request) : state_(std::make_shared<const State>(request)) {}

const Geometry& Proving::geometry() const { return state_->geometry(); }

void Proving::prove(const std::function<void(const ProveResult&)>& take, const Deadline& deadline,
                    const Progress& progress) const {
  state_->prove(take, deadline, progress);
}

std::string form_title(const language::TextRule& rule, const language::Form& form) {
  const std::string words = form.parameter_words();
  return words.empty() ? rule.name : rule.name + " for " + words;
}

std::string counterexample_picture(const ProveResult& result) {
  return match_picture(result.match(), result.title + " is unsound",
                       "The solution " + solution_words(result.match()) + '.');
}

std::string to_json(const ProveResult& result) {
  if (result.fault) return to_json(*result.fault);
  const Proof& proof = result.proof;
  Json json;
  json["rule"] = result.rule;
  for (const auto& [name, value] : result.form.parameters) {
    if (name == "n") json["n"] = value;
    json["parameters"][name] = value;
  }
  if (result.form.is_transposed) json["transposed"] = true;
  json["geometry"] = result.board->geometry().name();
  json["verdict"] = soundness_name(proof.verdict);
  json["counterexample"] = proof.counterexample ? match_json(result.match()) : Json();
  if (!proof.reason.empty()) json["reason"] = proof.reason;
  if (!result.smt2_file.empty()) json["smt2"] = result.smt2_file;
  if (!result.svg_file.empty()) json["svg"] = result.svg_file;
  write_advice(json, result);
  return json_line(json);
}

std::string proofs_json(const Geometry& geometry, const std::vector<ProveResult>& results) {
  Json json;
  json["geometry"] = geometry.name();
  Json& proofs = json["proofs"] = Json::array();
  for (const ProveResult& result : results) {
    const Proof& proof = result.proof;
    Json& entry = proofs.emplace_back();
    entry["rule"] = result.rule;
    entry["title"] = result.title;
    entry["assumes_unique"] = result.form.assumes_unique;
    entry["verdict"] = soundness_name(proof.verdict);
    if (!proof.reason.empty()) entry["reason"] = proof.reason;
    if (proof.counterexample) entry["counterexample"] = viewable_counterexample(result);
    write_advice(entry, result);
  }
  return json_line(json);
}

}  // namespace kempe::service
