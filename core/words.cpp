#include "kempe/core/words.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <map>

#include <fmt/format.h>
#include <range/v3/range/conversion.hpp>
#include <range/v3/view/transform.hpp>

#include "kempe/core/text.hpp"

namespace kempe {
namespace {

std::string_view kind_name(HouseKind kind) {
  constexpr std::array<std::string_view, 7> kNames = {"block", "row", "column", "diagonal", "window", "group", "house"};
  return kNames.at(static_cast<std::size_t>(kind));
}

template <class Items, class Name>
std::string list_of(const Items& items, Name name, std::string_view last) {
  return join_words(items | ranges::views::transform(name) | ranges::to<std::vector>(), last);
}

}  // namespace

std::string cell_name(const Geometry& geometry, Cell cell) {
  if (geometry.is_graph()) return 'v' + std::to_string(cell + 1);
  const int row = geometry.row_of(cell) + 1;
  const int column = geometry.column_of(cell) + 1;
  // A plain solve spends a noticeable share of its time here.
  if (row <= 9 && column <= 9) return {'r', static_cast<char>('0' + row), 'c', static_cast<char>('0' + column)};
  return fmt::format("r{}c{}", row, column);
}

std::string candidate_name(const Geometry& geometry, Candidate candidate) {
  return cell_name(geometry, candidate.cell) + '=' + std::to_string(candidate.digit + 1);
}

std::string house_name(const HouseCells& house) { return fmt::format("{} {}", kind_name(house.kind), house.number); }

std::string house_name(const Geometry& geometry, House house) {
  const HouseCells& own = geometry.house(house);
  // Where grids overlap, one row of the outline holds several houses.
  const auto is_namesake = [&](const HouseName& name) {
    return name.kind == own.kind && name.number == own.number && name.house != house;
  };
  if (geometry.is_square() || std::ranges::none_of(geometry.house_names(), is_namesake)) return house_name(own);
  return fmt::format("{} from {}", house_name(own), cell_name(geometry, own.cells.front()));
}

std::string house_name(const HouseName& name) { return house_name(HouseCells{name.kind, name.number}); }

std::string truth_name(const Geometry& geometry, Truth truth) {
  if (truth.is_cell()) return cell_name(geometry, truth.index);
  return fmt::format("the {} of {}", truth.digit + 1, house_name(geometry, truth.index));
}

std::string join_words(const std::vector<std::string>& words, std::string_view last) {
  std::string text;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i > 0) text += i + 1 < words.size() ? ", " : fmt::format(" {} ", last);
    text += words[i];
  }
  return text;
}

std::string cell_list(const Geometry& geometry, const std::vector<Cell>& cells, std::string_view last) {
  return list_of(
      cells, [&](Cell cell) { return cell_name(geometry, cell); }, last);
}

std::string digit_list(DigitSet digits, std::string_view last) {
  return list_of(
      digits.list(), [](Digit digit) { return std::to_string(digit + 1); }, last);
}

std::string candidate_list(const Geometry& geometry, const Candidates& candidates, std::string_view last) {
  return list_of(
      candidates, [&](Candidate candidate) { return candidate_name(geometry, candidate); }, last);
}

std::string house_list(const Geometry& geometry, const std::vector<House>& houses, std::string_view last) {
  // If they are all of one kind, by whichever of their names, they go by their numbers in it.
  const std::vector<HouseName>& names = geometry.house_names();
  for (const HouseName& first : names) {
    if (houses.size() < 2 || !geometry.is_square() || first.house != houses.front()) continue;
    if (!std::ranges::all_of(houses, [&](House house) { return geometry.is(house, first.kind); })) continue;
    const auto number = [&](House house) {
      const auto is_own = [&](const HouseName& name) { return name.house == house && name.kind == first.kind; };
      return std::to_string(std::ranges::find_if(names, is_own)->number);
    };
    return fmt::format("{}s {}", kind_name(first.kind), list_of(houses, number, last));
  }
  return list_of(
      houses, [&](House house) { return house_name(geometry, house); }, last);
}

std::string truth_list(const Geometry& geometry, const Truths& truths) {
  std::map<Digit, std::vector<int>> by_digit;
  for (const Truth truth : truths) by_digit[truth.digit].push_back(truth.index);
  std::string text;
  for (auto& [digit, indices] : by_digit) {
    std::ranges::sort(indices);
    if (!text.empty()) text += digit == by_digit.rbegin()->first ? ", and " : ", ";
    text += digit == kBlank ? cell_list(geometry, indices)
                            : fmt::format("the {} of {}", digit + 1, house_list(geometry, indices));
  }
  return text;
}

std::string removal_list(const Geometry& geometry, const Candidates& candidates) {
  std::map<Digit, std::vector<Cell>> cells_of;
  for (const auto [cell, digit] : candidates) cells_of[digit].push_back(cell);
  std::vector<std::pair<DigitSet, std::vector<Cell>>> parts;
  for (const auto& [digit, cells] : cells_of) {
    auto part = std::ranges::find(parts, cells, &decltype(parts)::value_type::second);
    if (part == parts.end()) part = parts.insert(part, {DigitSet(), cells});
    part->first.insert(digit);
  }
  std::string text;
  for (const auto& [digits, cells] : parts) {
    text += fmt::format("{}{} from {}", text.empty() ? "" : "; ", digit_list(digits), cell_list(geometry, cells));
  }
  return text;
}

std::string count_of(long count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string capitalised(std::string text) {
  const bool starts_with_cell = text.size() > 1 && std::isdigit(static_cast<unsigned char>(text[1])) != 0;
  if (!text.empty() && !starts_with_cell)
    text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
  return text;
}

std::pair<int, int> parse_row_column(std::string_view name) {
  const std::size_t c = name.find_first_of("cC");
  if (c != std::string_view::npos && (name.front() == 'r' || name.front() == 'R')) {
    const std::optional<int> row = parse_int(name.substr(1, c - 1));
    const std::optional<int> column = parse_int(name.substr(c + 1));
    if (row && column) return {*row - 1, *column - 1};
  }
  throw InputError(fmt::format("'{}' is not a cell such as r5c7", excerpt(name)));
}

Cell checked_cell(int size, int row, int column) {
  if (row < 0 || row >= size || column < 0 || column >= size) {
    throw InputError(fmt::format("r{}c{} is outside the {}x{} grid", row + 1, column + 1, size, size));
  }
  return row * size + column;
}

Cell parse_cell(const Geometry& geometry, std::string_view name) {
  if (geometry.is_graph()) {
    const bool is_vertex = name.starts_with('v') || name.starts_with('V');
    const int number = is_vertex ? parse_int(name.substr(1)).value_or(0) : 0;
    if (number >= 1 && number <= geometry.cell_count()) return number - 1;
    throw InputError(fmt::format("'{}' is none of the cells v1 to v{}", excerpt(name), geometry.cell_count()));
  }
  const auto [row, column] = parse_row_column(name);
  if (geometry.is_square()) return checked_cell(geometry.size(), row, column);
  const Cell cell = geometry.find_cell(row, column);
  if (cell == kNoCell) throw InputError(fmt::format("r{}c{} is outside the grid", row + 1, column + 1));
  return cell;
}

Candidate parse_candidate(const Geometry& geometry, std::string_view name) {
  const std::vector<std::string_view> parts = split(name, "=");
  const std::optional<int> digit = parts.size() == 2 ? parse_int(trim(parts[1])) : std::nullopt;
  if (!digit) throw InputError(fmt::format("'{}' is not a candidate such as r5c7=3", excerpt(name)));
  if (*digit < 1 || *digit > geometry.size()) {
    throw InputError(fmt::format("'{}' has a digit outside 1 to {}", excerpt(name), geometry.size()));
  }
  return {parse_cell(geometry, trim(parts[0])), *digit - 1};
}

}  // namespace kempe
