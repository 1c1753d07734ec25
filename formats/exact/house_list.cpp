#include "kempe/formats/exact/house_list.hpp"

#include <optional>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "kempe/core/text.hpp"
#include "kempe/core/words.hpp"
#include "kempe/formats/text/decoder.hpp"
#include "kempe/formats/text/line_source.hpp"
#include "kempe/formats/text/plain_text.hpp"

namespace kempe {
namespace {

constexpr std::size_t kLongestHouseLine = 1 << 16;
constexpr std::size_t kLargestList = 1 << 20;  // the cells of far more houses than a geometry may have
constexpr int kHousesVersion = 1;

class HouseFile {
 public:
  void read_line(std::string_view raw) {
    // A list has no blank cells, so a character that was lost can only have been a space.
    const std::string plain = plain_text(replaced(raw.substr(0, raw.find('#')), kReplacement, " "));
    const std::string_view line = trim(plain);
    const std::vector<std::string_view> words = tokens(line, " \t,;\"");
    if (words.empty()) return;
    if (lower_case(words.front()) == "version") {
      if (words.size() != 2 || parse_int(words[1]) != kHousesVersion) {
        throw InputError(fmt::format("this program reads house lists of version {}", kHousesVersion));
      }
    } else if (base_.empty() && houses_.empty() && GeometrySpec::is_spec(words.front())) {
      base_ = GeometrySpec(words.size() == 1 ? words.front() : line).name();
    } else {
      read_house(tokens(line.substr(line.find(':') + 1), " \t,;\""));
    }
  }

  GeometrySpec spec() const {
    if (houses_.empty() && base_.empty()) throw InputError("it lists no house");
    if (houses_.empty()) return GeometrySpec(base_);
    return GeometrySpec(fmt::format("{}{}houses:{}", base_, base_.empty() ? "" : "+", fmt::join(houses_, ";")));
  }

 private:
  void read_house(const std::vector<std::string_view>& cells) {
    if (houses_.empty()) size_ = cells.size();
    const std::string found = count_of(std::ssize(cells), "cell");
    if (size_ < kMinSize) throw InputError(fmt::format("{}, expected at least {}", found, kMinSize));
    if (cells.size() != size_) throw InputError(fmt::format("{}, expected {}", found, size_));
    for (const std::string_view cell : cells) {
      const auto [row, column] = parse_row_column(cell);
      checked_cell(static_cast<int>(size_), row, column);
    }
    if (houses_.size() * size_ > kLargestList) throw InputError("the list has too many houses");
    houses_.push_back(fmt::format("{}", fmt::join(cells, ",")));
  }

  std::string base_;
  std::vector<std::string> houses_;
  std::size_t size_ = 0;
};

}  // namespace

GeometrySpec read_houses(std::istream& stream) {
  LineSource lines(stream, kLongestHouseLine);
  HouseFile file;
  try {
    while (const std::optional<Line> line = lines.next()) file.read_line(line->text);
  } catch (const InputError& error) {
    throw InputError(fmt::format("line {}: {}", lines.line_number(), error.what()));
  }
  return file.spec();
}

}  // namespace kempe
