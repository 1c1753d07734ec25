#include "kempe/experiments/report/value.hpp"

#include <cmath>

#include <fmt/format.h>

#include "kempe/core/text.hpp"
#include "kempe/formats/text/csv.hpp"

namespace kempe::experiment {
namespace {

std::string csv_field(const Value& value) {
  std::string text = value.text();
  if (!value.is_text()) return text;
  const std::string_view start = trim(text).substr(0, 1);
  if (start.find_first_of("=+-@") == 0 || text.find_first_of("\t\r") == 0) text.insert(0, "'");
  return as_csv_field(text);
}

}  // namespace

Value::Value(double real) {
  if (std::isfinite(real)) held_ = real;
}

long Value::whole() const {
  if (is_real()) return std::lround(std::get<double>(held_));
  return is_whole() ? std::get<long>(held_) : 0;
}

double Value::real() const {
  if (is_whole()) return static_cast<double>(std::get<long>(held_));
  return is_real() ? std::get<double>(held_) : std::nan("");
}

std::string Value::text() const {
  if (is_whole()) return std::to_string(whole());
  if (is_real()) return fmt::format("{}", real());
  return is_text() ? std::get<std::string>(held_) : "";
}

Value rounded(double real, int decimals) {
  const double scale = std::pow(10.0, decimals);
  return std::round(real * scale) / scale + 0.0;  // the sum turns -0 into 0
}

std::string csv_line(const Values& values) {
  std::string line;
  for (const Value& value : values) line.append(&value == values.data() ? "" : ",").append(csv_field(value));
  return line + '\n';
}

std::string csv_text(const Sheet& sheet) {
  std::string text = csv_line({sheet.header.begin(), sheet.header.end()});
  for (const Values& row : sheet.rows) text += csv_line(row);
  return text;
}

}  // namespace kempe::experiment
