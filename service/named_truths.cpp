#include "kempe/service/named_truths.hpp"

#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "kempe/core/text.hpp"
#include "kempe/core/words.hpp"
#include "kempe/research/analysis/claim.hpp"
#include "kempe/solver/play.hpp"

namespace kempe::service {
namespace {

// "r5c6", or in Xsudo's notation "5n6" for that cell and "37r5" for the 3 and the 7 of row 5.
Truths truths_of_name(const Geometry& geometry, std::string_view written) {
  const std::string name = lower_case(trim(written));
  const std::size_t letter = name.find_first_not_of("0123456789");
  if (letter == 0 && name.find('=') == std::string::npos) return {Truth::of_cell(parse_cell(geometry, name))};
  const std::string_view after = letter == std::string::npos ? "" : std::string_view(name).substr(letter + 1);
  if (letter == 0 || !parse_int(after)) {
    throw InputError(fmt::format(R"('{}' is no truth; write a list of candidates, "r5c6", or "3r5" for the 3 of row 5)",
                                 excerpt(written)));
  }
  // Above 9x9 a number is one number, and otherwise a number for each figure.
  const auto numbers = [&](std::string_view figures) {
    return parse_digits(geometry, geometry.size() > 9 ? std::string(figures) + ',' : std::string(figures));
  };
  Truths truths;
  for (const int first : numbers(std::string_view(name).substr(0, letter))) {
    for (const int second : numbers(after)) {
      truths.push_back(
          name[letter] == 'n'
              ? Truth::of_cell(parse_cell(geometry, fmt::format("r{}c{}", first + 1, second + 1)))
              : Truth::of_house(parse_house(geometry, fmt::format("{}{}", name[letter], second + 1)), first));
    }
  }
  return truths;
}

Truth truth_of_object(const Geometry& geometry, const Json& object) {
  const auto text = [&](const char* field) {
    return object.contains(field) && object[field].is_string() ? object[field].get<std::string>() : std::string();
  };
  const Json digit = object.value("digit", Json());
  const bool is_digit = digit.is_number_unsigned() && digit <= kMaxSize;
  return truth_named(geometry, {text("cell"), text("house"), is_digit ? digit.get<int>() : 0});
}

}  // namespace

Truth truth_named(const Geometry& geometry, const NamedTruth& truth) {
  if (!truth.cell.empty()) return Truth::of_cell(parse_cell(geometry, truth.cell));
  if (truth.house.empty() || truth.digit < 1 || truth.digit > geometry.size()) {
    throw InputError(R"(each of `truths` must be like {"cell": "r5c6"} or {"house": "row 5", "digit": 3})");
  }
  return Truth::of_house(parse_house(geometry, truth.house), truth.digit - 1);
}

Step step_with_truths(const Position& start, const Position& position, Json json) {
  const Geometry& geometry = position.geometry();
  if (json.is_object() && json.contains("truths") && json["truths"].is_array()) {
    for (const Json& truth : std::exchange(json["truths"], Json::array())) {
      Truths named;
      if (truth.is_string()) {
        named = truths_of_name(geometry, truth.get_ref<const std::string&>());
      } else if (truth.is_object()) {
        named = {truth_of_object(geometry, truth)};
      } else {
        json["truths"].push_back(truth);
      }
      for (const Truth each : named) {
        if (position.candidates_of(each).empty())
          throw InputError(truth_name(geometry, each) + " has no candidate left");
        json["truths"].push_back(candidates_json(geometry, position.candidates_of(each)));
      }
    }
  }
  Step step = read_step(geometry, json);
  for (Candidates& truth : step.truths) {
    std::erase_if(truth, [&](Candidate each) { return start.has(each) && !position.has(each); });
  }
  return step;
}

}  // namespace kempe::service
