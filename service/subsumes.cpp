#include "kempe/service/subsumes.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "kempe/core/words.hpp"
#include "kempe/encodings/prove/provable.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/service/prove.hpp"
#include "kempe/service/rule_match_json.hpp"
#include "kempe/service/selection.hpp"

namespace kempe::service {
namespace {

std::string rule_names(const std::vector<language::TextRule>& rules) {
  std::vector<std::string> names(rules.size());
  std::ranges::transform(rules, names.begin(), &language::TextRule::name);
  return join_words(names);
}

Json verdict_json(const SubsumesResult& result) {
  Json json;
  json["general"] = result.general;
  json["special"] = result.special;
  json["geometry"] = result.board->geometry().name();
  json["verdict"] = subsumes_name(result.verdict);
  json["witness"] = result.witness ? Json(position_line(result.witness->position)) : Json();
  if (!result.reason.empty()) json["reason"] = result.reason;
  return json;
}

}  // namespace

SubsumesResult subsumes(const SubsumesRequest& request, const Deadline& deadline) {
  const std::vector<language::TextRule> general = written_rules(request.general);
  const std::vector<language::TextRule> special = written_rules(request.special);
  SubsumesResult result{rule_names(general), rule_names(special),
                        std::make_shared<const language::Board>(sized_geometry(request.geometry, request.size))};
  require_provable(result.board->geometry());
  SubsumptionProof proof = kempe::subsumes(forms_of(general), forms_of(special), *result.board, deadline);
  result.verdict = proof.verdict;
  result.reason = proof.reason;
  result.witness = std::move(proof.witness);
  for (const language::TextRule& rule : special) {
    for (const language::Form& form : rule.forms) {
      if (&form != proof.special) continue;
      result.form = form;
      result.title = form_title(rule, form);
    }
  }
  return result;
}

std::string witness_words(const SubsumesResult& result) {
  return fmt::format("{}, {} {}. No step of {} gives that.", binding_words(result.match()), result.title,
                     conclusion_words(result.match()), result.general);
}

std::string to_json(const SubsumesResult& result) {
  Json json = verdict_json(result);
  if (result.witness) (json["missed"] = match_json(result.match()))["rule"] = result.title;
  return json_line(json);
}

std::string viewable_json(const SubsumesResult& result) {
  Json json = verdict_json(result);
  if (result.witness) {
    json["missed"] = viewable_json(result.match(),
                                   {step_of(result.match(), result.title, witness_words(result)), {Verdict::kSkipped}});
  }
  return json_line(json);
}

}  // namespace kempe::service
