#include "kempe/app/workbench/call.hpp"

#include <algorithm>
#include <sstream>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "kempe/app/workbench/wire.hpp"
#include "kempe/core/text.hpp"
#include "kempe/core/words.hpp"
#include "kempe/formats/exact/geometries.hpp"
#include "kempe/solver/rule_files.hpp"

namespace kempe::workbench {
namespace {

constexpr double kUsualSeconds = 60;
constexpr int kUsualSize = 9;
constexpr std::chrono::milliseconds kBetweenReports(100);

InputError must_be(const char* field, std::string_view kind) {
  return InputError{fmt::format("`{}` must be {}", field, kind)};
}

bool is_between(const Json& value, long low, long high) {
  return value.is_number_unsigned() && value.get<double>() >= static_cast<double>(low) &&
         value.get<double>() <= static_cast<double>(high);
}

}  // namespace

const Json* Call::find(const char* field) const {
  const auto found = body_.find(field);
  return found == body_.end() || found->is_null() ? nullptr : &*found;
}

std::string Call::text(const char* field) const {
  const Json* value = find(field);
  if (value == nullptr) throw InputError(fmt::format("`{}` is missing", field));
  if (!value->is_string()) throw must_be(field, "a text");
  return value->get<std::string>();
}

std::string Call::text(const char* field, std::string_view fallback) const {
  return find(field) == nullptr ? std::string(fallback) : text(field);
}

bool Call::flag(const char* field, bool fallback) const {
  const Json* value = find(field);
  if (value == nullptr) return fallback;
  if (!value->is_boolean()) throw must_be(field, "true or false");
  return value->get<bool>();
}

long Call::integer(const char* field, long low, long high, long fallback) const {
  const Json* value = find(field);
  if (value == nullptr) return fallback;
  if (!is_between(*value, low, high)) throw must_be(field, fmt::format("a whole number from {} to {}", low, high));
  return value->get<long>();
}

const Json& Call::list(const char* field) const {
  static const Json kEmpty = Json::array();
  const Json* value = find(field);
  if (value != nullptr && !value->is_array()) throw must_be(field, "a list");
  return value == nullptr ? kEmpty : *value;
}

std::vector<std::string> Call::texts(const char* field) const {
  std::vector<std::string> all;
  for (const Json& each : list(field)) {
    if (!each.is_string()) throw must_be(field, "a list of texts");
    all.push_back(each.get<std::string>());
  }
  return all;
}

DigitSet Call::digits(const char* field, const Geometry& geometry) const {
  DigitSet set;
  for (const Json& each : list(field)) {
    if (!is_between(each, 1, geometry.size())) {
      throw must_be(field, fmt::format("a list of digits from 1 to {}", geometry.size()));
    }
    set.insert(each.get<int>() - 1);
  }
  return set;
}

GeometrySpec Call::geometry() const {
  const std::string spec(trim(text("geometry", "classic")));
  if (spec.find('\n') == std::string::npos) return GeometrySpec(spec);
  std::istringstream houses(spec);
  return read_houses(houses);
}

GeometryPtr Call::sized_geometry() const {
  const GeometrySpec spec = geometry();
  const auto size = static_cast<int>(integer("size", kMinSize, kMaxSize, spec.size().value_or(kUsualSize)));
  if (size == spec.size().value_or(size)) return spec.build(size);
  throw InputError(fmt::format("the size {} does not fit this geometry, which has {} digits", size, *spec.size()));
}

std::vector<language::TextRule> Call::written_rules() const {
  std::istringstream stream(text("rule_text"));
  return read_rules(stream, "rule_text");
}

RuleSet Call::rules() const {
  if (find("rule_text") == nullptr) return select_rules(text("rules", "all"));
  return select_rules(text("rules", "all"), written_rules());
}

Deadline Call::begin() {
  double seconds = std::min(kUsualSeconds, context_.most_seconds);
  if (const Json* timeout = find("timeout")) {
    if (!timeout->is_number() || timeout->get<double>() <= 0) throw must_be("timeout", "a number of seconds above 0");
    seconds = std::min(timeout->get<double>(), context_.most_seconds);
  }
  const auto now = std::chrono::steady_clock::now();
  quiet_until_ = flag("progress") ? now : std::chrono::steady_clock::time_point::max();
  context_.send(kBegun, fmt::format("{}\n", seconds));
  return Deadline::after(seconds);
}

void Call::progress(const std::string& words, std::optional<double> share) {
  const auto now = std::chrono::steady_clock::now();
  if (now < quiet_until_) return;
  // Without a share, the words name a stage, and would be wrong if the next ones were held back.
  if (share) quiet_until_ = now + kBetweenReports;
  Json report = {{"progress", words}};
  if (share) report["share"] = *share;
  context_.send(kProgress, json_line(report));
}

Cell cell_named(const Geometry& geometry, std::string_view name) {
  const auto [row, column] = parse_row_column(name);
  return checked_cell(geometry.size(), row, column);
}

std::vector<std::string> cell_names(const Geometry& geometry, const std::vector<Cell>& cells) {
  std::vector<std::string> names(cells.size());
  std::ranges::transform(cells, names.begin(), [&](Cell cell) { return cell_name(geometry, cell); });
  return names;
}

}  // namespace kempe::workbench
