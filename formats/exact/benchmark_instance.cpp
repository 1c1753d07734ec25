#include "kempe/formats/exact/benchmark_instance.hpp"

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "kempe/core/text.hpp"
#include "kempe/core/words.hpp"

namespace kempe {
namespace {

constexpr int kHole = -1;
constexpr std::string_view kBetweenNumbers = " \t,;";

struct Instance {
  int size = 0;
  int lowest = 0;  // the number of the first digit
  std::vector<std::vector<int>> rows;
};

// Empty unless the line has nothing else.
std::vector<int> instance_numbers(const Line* line) {
  std::vector<int> numbers;
  for (const std::string_view word : tokens(line == nullptr ? std::string_view() : line->text, kBetweenNumbers)) {
    const std::optional<int> number = word == "-1" ? kHole : parse_int(word);
    if (!number) return {};
    numbers.push_back(*number);
  }
  return numbers;
}

std::size_t past_empty_lines(const LinesAhead& lines, std::size_t at) {
  constexpr int kMostEmpty = 3;
  for (int empty = 0; empty < kMostEmpty && lines(at) != nullptr && tokens(lines(at)->text, kBetweenNumbers).empty();
       ++empty)
    ++at;
  return at;
}

// Returns the place after the rows. One too many is taken if it follows at once.
std::size_t take_instance_rows(const LinesAhead& lines, std::size_t end, Instance& instance) {
  constexpr std::size_t kMostRows = 1000;
  while (instance.rows.size() < kMostRows) {
    const std::size_t at = std::ssize(instance.rows) < instance.size ? past_empty_lines(lines, end) : end;
    std::vector<int> row = instance_numbers(lines(at));
    if (row.size() < 2) break;
    instance.rows.push_back(std::move(row));
    end = at + 1;
  }
  return end;
}

// The header alone could be a title, above a grid whose blank is 0.
bool is_instance(const Instance& instance) {
  std::vector<int> all;
  for (const std::vector<int>& row : instance.rows) all.insert(all.end(), row.begin(), row.end());
  const auto count = [&](int number) { return std::ranges::count(all, number); };
  return count(kHole) > 0 ||
         (instance.lowest == 0 && !all.empty() && count(0) == instance.size && count(instance.size) == 0);
}

// Throws InputError.
std::string instance_text(const Instance& instance) {
  const int size = instance.size;
  if (size < kMinSize || size > kMaxSize) {
    throw InputError(fmt::format("a grid has {} to {} digits, not {}", kMinSize, kMaxSize, size));
  }
  if (std::ssize(instance.rows) != size) {
    throw InputError(fmt::format("{}, expected {}", count_of(std::ssize(instance.rows), "row"), size));
  }
  std::vector<SavedCell> cells;
  for (int row = 0; row < size; ++row) {
    const std::vector<int>& numbers = instance.rows[row];
    if (std::ssize(numbers) != size) {
      throw InputError(fmt::format("row {} has {} cells, expected {}", row + 1, numbers.size(), size));
    }
    for (const int number : numbers) {
      if (number != kHole && (number < instance.lowest || number >= instance.lowest + size)) {
        throw InputError(fmt::format("row {} has {}, expected {} to {} or -1", row + 1, number, instance.lowest,
                                     instance.lowest + size - 1));
      }
      cells.push_back({number == kHole ? kBlank : number - instance.lowest, true});
    }
  }
  return saved_text(cells);
}

}  // namespace

std::optional<Document> read_benchmark_instance(const LinesAhead& lines) {
  constexpr std::size_t kLongestHeader = 60;  // a spreadsheet pads it with separators
  constexpr int kLargestBlock = 10;
  const Line& first = *lines(0);
  if (first.text.size() > kLongestHeader) return std::nullopt;
  const std::vector<std::string_view> words = tokens(first.text, kBetweenNumbers);
  const int order = words.empty() ? 0 : parse_int(words.back()).value_or(0);
  const bool is_latin = order > 0 && words.size() == 2 && lower_case(words[0]) == "order";
  if (!is_latin && (words.size() != 1 || order < 2 || order > kLargestBlock)) return std::nullopt;
  const std::size_t header = is_latin ? 0 : past_empty_lines(lines, 1);
  if (!is_latin && instance_numbers(lines(header)).size() != 1) return std::nullopt;

  Instance instance{is_latin ? order : order * order, is_latin ? 0 : 1};
  const std::size_t end = take_instance_rows(lines, header + 1, instance);
  if (!is_instance(instance)) return std::nullopt;
  try {
    return Document{{{.line = first.number,
                      .text = instance_text(instance),
                      .geometry = is_latin ? "latin" : "",
                      .alphabet = is_latin ? fmt::format("0-{}", instance.size - 1) : ""}},
                    end};
  } catch (const InputError& error) {
    return Document{{{first.number, "", error.what()}}, end};
  }
}

}  // namespace kempe
