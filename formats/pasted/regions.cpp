#include "kempe/formats/pasted/regions.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "kempe/core/text.hpp"
#include "kempe/formats/pasted/line_fields.hpp"

namespace kempe {
namespace {

bool is_region_label(char symbol) {
  return (symbol >= '0' && symbol <= '9') || (symbol >= 'A' && symbol <= 'Z') || (symbol >= 'a' && symbol <= 'z');
}

}  // namespace

bool looks_like_regions(std::string_view labels) {
  const auto count = static_cast<int>(std::min<std::size_t>(labels.size(), 2UL * kMaxSize * kMaxSize));
  const auto size = static_cast<int>(std::lround(std::sqrt(count)));
  const int slips = std::abs(count - size * size);
  if (size < kMinSize || size > kMaxSize || slips > (size < 9 ? 0 : 2)) return false;
  std::array<int, 128> cells{};
  int like_left = 0;
  int like_above = 0;
  for (int at = 0; at < count; ++at) {
    if (!is_region_label(labels[at]) || ++cells.at(labels[at]) > size + size / 3) return false;
    like_left += at % size > 0 && labels[at] == labels[at - 1] ? 1 : 0;
    like_above += at >= size && labels[at] == labels[at - size] ? 1 : 0;
  }
  // A lost label shifts the rows below it.
  if (slips > 0) return 3 * like_left >= count;
  // Connected regions have size * (size - 1) such pairs at least.
  return like_left >= size && 4 * (like_left + like_above) >= 3 * size * (size - 1);
}

std::string take_regions(std::string& line) {
  for (std::size_t end = 0; end + kSmallestPuzzle <= line.size();) {
    std::size_t start = std::find_if(line.begin() + end, line.end(), is_region_label) - line.begin();
    end = std::find_if_not(line.begin() + start, line.end(), is_region_label) - line.begin();
    if (end - start < kSmallestPuzzle) continue;
    if (end == line.size() && start < end / 2 && end % 2 == 0 && exact_root(end / 2)) start = end / 2;  // no gap
    const std::string_view labels = std::string_view(line).substr(start, end - start);
    if (2 * labels.size() > line.size() || !looks_like_regions(labels)) continue;
    std::string regions(labels);
    line.erase(start, regions.size());
    return regions;
  }
  return {};
}

}  // namespace kempe
