// A model as JSON.

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "kempe/core/types.hpp"
#include "kempe/difficulty/human/model.hpp"
#include "kempe/formats/exact/step_json.hpp"
#include "kempe/formats/text/json_reader.hpp"
#include "kempe/formats/text/line_source.hpp"

namespace kempe {
namespace {

constexpr std::string_view kFormat = "kempe-human-model";

Json parse(std::istream& stream) {
  constexpr std::size_t kLongest = 1 << 20;
  const std::string text = LineSource(stream, kLongest).rest();
  const auto is_shallow = [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    if (depth <= JsonReader::kDeepestNesting) return true;
    throw InputError(fmt::format("the JSON is nested deeper than {}", JsonReader::kDeepestNesting));
  };
  try {
    return Json::parse(text, is_shallow, true, true);
  } catch (const Json::exception& error) {
    const std::string_view cause = error.what();
    throw InputError(fmt::format("a model of `kempe fit` is JSON, and this is not:{}", cause.substr(cause.find(' '))));
  }
}

template <class Value>
Value field(const Json& object, std::string_view name, std::string_view kind) {
  const auto found = object.find(name);
  if (found == object.end()) throw InputError(fmt::format("the model has no '{}'", name));
  try {
    return found->template get<Value>();
  } catch (const Json::exception&) {
    throw InputError(fmt::format("the model's '{}' must be {}", name, kind));
  }
}

Interval interval_field(const Json& object, std::string_view name) {
  constexpr std::string_view kKind = "two numbers from 0, the lower first";
  const auto ends = field<std::vector<double>>(object, name, kKind);
  if (ends.size() != 2 || ends[0] < 0 || ends[0] > ends[1]) {
    throw InputError(fmt::format("the model's '{}' must be {}", name, kKind));
  }
  return {ends[0], ends[1]};
}

void check_version(const Json& json) {
  if (!json.is_object() || json.value("format", Json()) != kFormat) {
    throw InputError(fmt::format("this is not a model of `kempe fit`: its 'format' is not '{}'", kFormat));
  }
  const auto version = field<double>(json, "version", "a number");
  if (version > HumanModel::kVersion) {
    throw InputError(
        fmt::format("the model has version {}, and this kempe reads up to {}: use a newer kempe, or fit again", version,
                    HumanModel::kVersion));
  }
  if (version != HumanModel::kVersion) throw InputError(fmt::format("no model has version {}", version));
}

FittedRange read_range(const Json& json) {
  FittedRange range{.geometries = field<std::vector<std::string>>(json, "geometries", "a list of names"),
                    .marks = field<bool>(json, "marks", "true or false"),
                    .open_cells = interval_field(json, "open_cells"),
                    .seconds = interval_field(json, "seconds")};
  const auto strata = field<Json>(json, "puzzles", "an object");
  for (const Stratum stratum : kStrata) {
    const auto count = field<double>(strata, stratum_name(stratum), "a number");
    if (count < 0 || count > 1e15) throw InputError(fmt::format("the model has {} puzzles of a kind", count));
    range.strata.at(static_cast<std::size_t>(stratum)) = static_cast<long>(count);
  }
  return range;
}

}  // namespace

std::string human_model_text(const HumanModel& model) {
  Json parameters;
  for (const HumanParameter& parameter : human_parameters()) {
    parameters[parameter.name] = model.parameters.*parameter.member;
  }
  const FittedRange& range = model.range;
  Json strata;
  for (const Stratum stratum : kStrata) strata[stratum_name(stratum)] = range.puzzles(stratum);
  const Json json = {{"format", kFormat},
                     {"version", HumanModel::kVersion},
                     {"parameters", parameters},
                     {"fitted", model.fitted},
                     {"singles_spread", {model.singles_spread.low, model.singles_spread.high}},
                     {"harder_spread", {model.harder_spread.low, model.harder_spread.high}},
                     {"range",
                      {{"geometries", range.geometries},
                       {"marks", range.marks},
                       {"puzzles", strata},
                       {"open_cells", {range.open_cells.low, range.open_cells.high}},
                       {"seconds", {range.seconds.low, range.seconds.high}}}}};
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

HumanModel read_human_model(std::istream& stream) {
  const Json json = parse(stream);
  check_version(json);
  HumanModel model{.fitted = field<std::vector<std::string>>(json, "fitted", "a list of names"),
                   .singles_spread = interval_field(json, "singles_spread"),
                   .harder_spread = interval_field(json, "harder_spread"),
                   .range = read_range(field<Json>(json, "range", "an object"))};
  const auto parameters = field<Json>(json, "parameters", "an object");
  if (!parameters.is_object()) throw InputError("the model's 'parameters' must be an object");
  for (const auto& item : parameters.items()) human_parameter(item.key());
  for (const HumanParameter& parameter : human_parameters()) {
    set_parameter(model.parameters, parameter.name, field<double>(parameters, parameter.name, "a number"));
  }
  return model;
}

}  // namespace kempe
