#include "kempe/formats/exact/geometries.hpp"

#include <cmath>
#include <filesystem>
#include <fstream>
#include <iostream>

#include <fmt/format.h>

#include "kempe/core/text.hpp"
#include "kempe/core/words.hpp"
#include "kempe/formats/text/line_source.hpp"
#include "kempe/formats/text/plain_text.hpp"

namespace kempe {
namespace {

constexpr std::size_t kLongestHouseLine = 1 << 16;
constexpr std::size_t kLargestList = 1 << 20;  // the cells of far more houses than a geometry may have
constexpr int kHousesVersion = 1;

// The size that a wrong number of cells was most likely meant to have.
int likely_size(std::size_t cells) {
  const long nearest = std::lround(std::sqrt(static_cast<double>(cells)));
  for (const int common : {4, 6, 16, 25}) {
    if (nearest == common) return common;
  }
  return cells > 130 && nearest <= kMaxSize ? static_cast<int>(nearest) : 9;
}

class HouseFile {
 public:
  void read_line(std::string_view raw) {
    const std::string plain = plain_text(raw.substr(0, raw.find('#')));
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

const GeometryPtr& Geometries::of_size(int size) {
  auto known = built_.find(size);
  if (known == built_.end()) known = built_.emplace(size, spec_.build(size)).first;
  return known->second;
}

const GeometryPtr& Geometries::with_cells(std::size_t cells) {
  const std::optional<int> size = exact_root(cells);
  if (size && *size >= kMinSize) return of_size(*size);
  const int expected = spec_.size().value_or(likely_size(cells));
  throw InputError(fmt::format("{}, expected {}", count_of(static_cast<long>(cells), "cell"), expected * expected));
}

bool is_default(const Geometry& geometry) {
  static const GeometrySpec kDefault;
  return geometry.name() == kDefault.name();
}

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

GeometrySpec load_geometry(const std::string& argument) {
  if (argument == "-") return read_houses(std::cin);
  if (GeometrySpec::is_spec(argument)) return GeometrySpec(argument);
  // A file's name may hold a '+' itself, so the longest name wins.
  for (std::size_t end = argument.size(); end != std::string::npos && end > 0; end = argument.rfind('+', end - 1)) {
    const std::string path = argument.substr(0, end);
    std::error_code ignored;
    if (!std::filesystem::exists(path, ignored) || std::filesystem::is_directory(path, ignored)) continue;
    try {
      std::ifstream file(path, std::ios::binary);
      if (!file) throw InputError("it cannot be opened");
      return GeometrySpec(read_houses(file).name() + argument.substr(end));
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", path, error.what()));
    }
  }
  return GeometrySpec(argument);
}

}  // namespace kempe
