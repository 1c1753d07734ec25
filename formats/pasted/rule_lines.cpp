#include "kempe/formats/pasted/rule_lines.hpp"

#include <cstddef>
#include <utility>

#include "kempe/core/text.hpp"
#include "kempe/formats/pasted/line_fields.hpp"
#include "kempe/formats/pasted/side_fields.hpp"

namespace kempe {
namespace {

constexpr std::size_t kMostKeyLines = 100;

}  // namespace

bool is_rule_line(std::string_view line, std::string_view error) {
  return !error.empty() && keyed_fault(trim(line)) == error && puzzle_fields(line).empty();
}

void hand_down_fault(LineQueue& lines, std::string fault) { lines.put_back({LineShape{.error = std::move(fault)}}); }

std::string take_fault_above(LineQueue& lines) {
  LineShape* const first = lines.peek(0);
  if (first == nullptr || first->kind != LineShape::Kind::kEmpty || first->error.empty()) return {};
  std::string fault = std::move(first->error);
  lines.drop();
  for (std::size_t at = 0; at < kMostKeyLines && lines.peek(at) != nullptr; ++at) {
    const LineShape& line = *lines.peek(at);
    if (line.kind == LineShape::Kind::kEmpty && trim(line.given).empty()) return {};
    if (line.kind != LineShape::Kind::kEmpty && line.kind != LineShape::Kind::kProse) break;
  }
  return fault;
}

std::string fault_below(LineQueue& lines) {
  for (std::size_t at = 0; at < kMostKeyLines && lines.peek_arrived(at) != nullptr; ++at) {
    const LineShape& line = *lines.peek(at);
    if (is_rule_line(line.given, line.error)) return line.error;
    if (line.kind != LineShape::Kind::kProse || line.text.find_first_of(":=") == std::string::npos) break;
  }
  return {};
}

}  // namespace kempe
