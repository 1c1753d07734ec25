#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace kempe::experiment {

// What a field of the log or of a table holds: nothing, a whole number, a real one, or text.
class Value {
 public:
  Value() = default;
  template <std::integral Whole>
  Value(Whole whole) : held_(static_cast<long>(whole)) {}
  // A number that is not finite is nothing.
  Value(double real);
  Value(std::string text) : held_(std::move(text)) {}
  Value(std::string_view text) : held_(std::string(text)) {}
  Value(const char* text) : held_(std::string(text)) {}
  template <class Held>
  Value(const std::optional<Held>& maybe) : Value(maybe ? Value(*maybe) : Value()) {}

  bool is_null() const { return std::holds_alternative<std::monostate>(held_); }
  bool is_whole() const { return std::holds_alternative<long>(held_); }
  bool is_real() const { return std::holds_alternative<double>(held_); }
  bool is_text() const { return std::holds_alternative<std::string>(held_); }

  // For anything but a number, these give 0 and NaN. So a sum over no rows is 0, and a mean stays undefined.
  long whole() const;
  double real() const;
  // Empty for nothing. A number reads back as itself.
  std::string text() const;

  bool operator==(const Value&) const = default;

  // For cereal, which sends values between processes.
  template <class Archive>
  void serialize(Archive& archive) {
    archive(held_);
  }

 private:
  std::variant<std::monostate, long, double, std::string> held_;
};

using Values = std::vector<Value>;

struct Sheet {
  std::vector<std::string> header;
  std::vector<Values> rows;
};

// To so many decimals, so that a summary does not show the order in which a sum was taken.
Value rounded(double real, int decimals = 4);

// With its line break. Text that a spreadsheet would run as a formula gets a ' in front.
std::string csv_line(const Values& values);
std::string csv_text(const Sheet& sheet);

}  // namespace kempe::experiment
