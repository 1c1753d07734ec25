// The form grows a row at a time. Each way to begin it is kept for as long as no other has a lesser row, so the search
// is exact, and the ways that are left at the end are the symmetries of the givens.

#include "kempe/core/canonical.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <numeric>
#include <optional>
#include <tuple>

#include <fmt/format.h>

namespace kempe {
namespace {

constexpr int kLargest = 12;  // 16x16 has eight million orders of columns
constexpr std::size_t kMostWays = 4'000'000;
constexpr double kMostTies = 50'000;

using Strip = std::array<std::uint8_t, kLargest>;  // a value for each place along a row or column

struct Way {
  std::uint32_t columns = 0;  // an index into the orders of columns
  bool is_transposed = false;
  std::uint8_t named = 0;
  std::array<std::uint8_t, kLargest + 1> names{};  // of the digits from 1; 0 until it is met
  Strip rows{};
};

// Whether the line may come next, if lines stay in their groups of `group`.
bool may_follow(const Strip& lines, int count, int line, int group) {
  const auto* const end = lines.begin() + count;
  if (count % group != 0) return line / group == lines[count - 1] / group && std::find(lines.begin(), end, line) == end;
  return std::none_of(lines.begin(), end, [&](int earlier) { return earlier / group == line / group; });
}

void add_orders(std::vector<Strip>& orders, Strip lines, int count, int size, int group) {
  if (count == size) return orders.push_back(lines);
  for (int line = 0; line < size; ++line) {
    lines[count] = line;
    if (may_follow(lines, count, line, group)) add_orders(orders, lines, count + 1, size, group);
  }
}

const std::vector<Strip>& column_orders(int size, int group) {
  thread_local std::map<std::pair<int, int>, std::vector<Strip>> known;
  std::vector<Strip>& orders = known[{size, group}];
  if (orders.empty()) add_orders(orders, {}, 0, size, group);
  return orders;
}

class Search {
 public:
  explicit Search(const Position& position)
      : position_(position),
        size_(position.geometry().size()),
        blocks_(position.geometry().blocks()),
        orders_(column_orders(size_, blocks_.columns)),
        deleted_(position.deleted()) {
    for (Cell cell = 0; cell < size_ * size_; ++cell) {
      givens_[0][cell / size_][cell % size_] = givens_[1][cell % size_][cell / size_] = position.givens()[cell] + 1;
    }
    for (int side = 0; side < (blocks_.rows == blocks_.columns ? 2 : 1); ++side) {
      for (std::uint32_t order = 0; order < orders_.size(); ++order) ways_.push_back({order, side == 1});
      for (int row = 0; row < size_; ++row) {
        for (int above = row - row % blocks_.rows; above < row; ++above) {
          if (are_alike(side == 1, above, row)) twin_.at(side)[row] = above + 1;
        }
      }
    }
  }

  void add_row(int count) {
    std::vector<Way> longer;
    Strip least;
    least.fill(kLargest + 1);
    for (const Way& way : ways_) {
      const int band = count % blocks_.rows == 0 ? -1 : way.rows[count - 1] / blocks_.rows * blocks_.rows;
      for (int row = std::max(band, 0); row < (band < 0 ? size_ : band + blocks_.rows); ++row) {
        if (is_open(way, count, row)) extend(way, count, row, least, longer);
      }
      if (longer.size() > kMostWays) throw InputError("the puzzle has too few givens for a canonical form");
    }
    ways_ = std::move(longer);
  }

  Position best(const Deadline& deadline) const {
    if (position_.filling() == position_.givens() && deleted_.empty()) return built(image(ways_.front()));
    auto ties = static_cast<double>(ways_.size());
    for (int unnamed = size_ - ways_.front().named; unnamed > 1; --unnamed) ties *= unnamed;
    if (ties > kMostTies) throw InputError("too few givens fix the marks or the progress for a canonical form");
    std::optional<Image> least;
    for (Way way : ways_) {
      deadline.throw_if_passed();
      std::vector<int> unnamed;
      for (int digit = 1; digit <= size_; ++digit) {
        if (way.names[digit] == 0) unnamed.push_back(digit);
      }
      do {
        for (std::size_t i = 0; i < unnamed.size(); ++i) way.names[unnamed[i]] = way.named + i + 1;
        if (Image next = image(way); !least || next < *least) least = std::move(next);
      } while (std::next_permutation(unnamed.begin(), unnamed.end()));
    }
    return built(*least);
  }

 private:
  using Image = std::tuple<Filling, Filling, Candidates>;  // the givens, the filling and the deleted candidates

  Cell cell_at(bool is_transposed, int row, int column) const {
    return is_transposed ? column * size_ + row : row * size_ + column;
  }

  bool are_alike(bool is_transposed, int one, int other) const {
    const auto content = [&](int row, int column) {
      const Cell cell = cell_at(is_transposed, row, column);
      return std::tuple(position_.givens()[cell], position_.filling()[cell], position_.candidates(cell));
    };
    for (int column = 0; column < size_; ++column) {
      if (content(one, column) != content(other, column)) return false;
    }
    return true;
  }

  // Of two rows of a band that are alike, the upper goes first: the other order would give nothing new.
  bool is_open(const Way& way, int count, int row) const {
    const int twin = twin_.at(way.is_transposed ? 1 : 0)[row];
    const auto* const end = way.rows.begin() + count;
    return may_follow(way.rows, count, row, blocks_.rows) &&
           (twin == 0 || std::find(way.rows.begin(), end, twin - 1) != end);
  }

  void extend(Way way, int count, int row, Strip& least, std::vector<Way>& longer) const {
    const Strip& givens = givens_[way.is_transposed ? 1 : 0][row];
    const Strip& columns = orders_[way.columns];
    bool is_less = false;
    for (int column = 0; column < size_; ++column) {
      const int given = givens[columns[column]];
      if (given > 0 && way.names[given] == 0) way.names[given] = ++way.named;
      if (!is_less && way.names[given] > least[column]) return;
      is_less |= way.names[given] < least[column];
      least[column] = way.names[given];
    }
    if (is_less) longer.clear();
    way.rows[count] = row;
    longer.push_back(way);
  }

  Image image(const Way& way) const {
    std::vector<Cell> moved(position_.givens().size());
    for (Cell cell = 0; cell < std::ssize(moved); ++cell) {
      moved[cell_at(way.is_transposed, way.rows[cell / size_], orders_[way.columns][cell % size_])] = cell;
    }
    const auto renamed = [&](const Filling& filling) {
      Filling result(filling.size());
      for (Cell cell = 0; cell < std::ssize(moved); ++cell) result[moved[cell]] = way.names[filling[cell] + 1] - 1;
      return result;
    };
    Candidates deleted;
    for (const auto [cell, digit] : deleted_) deleted.push_back({moved[cell], way.names[digit + 1] - 1});
    std::ranges::sort(deleted);
    return {renamed(position_.givens()), renamed(position_.filling()), deleted};
  }

  Position built(const Image& image) const {
    const auto& [givens, filling, deleted] = image;
    Position position(position_.shared_geometry(), givens);
    for (Cell cell = 0; cell < std::ssize(filling); ++cell) {
      if (filling[cell] != givens[cell]) position.place({cell, filling[cell]});
    }
    for (const Candidate candidate : deleted) position.remove(candidate);
    if (position_.has_marks()) position.adopt_progress_as_marks();
    return position;
  }

  const Position& position_;
  int size_;
  BlockShape blocks_;
  const std::vector<Strip>& orders_;
  Candidates deleted_;
  std::array<std::array<Strip, kLargest>, 2> givens_{};  // from 1; as they are, and transposed
  std::array<Strip, 2> twin_{};                          // for each row, 1 + the last one above it that is alike
  std::vector<Way> ways_;
};

}  // namespace

Position canonical_form(const Position& position, const Deadline& deadline) {
  const Geometry& geometry = position.geometry();
  require_plain(geometry, "the canonical form");
  const BlockShape blocks = geometry.blocks();
  if (std::min(blocks.rows, blocks.columns) < 2 || geometry.house_count() != 3 * geometry.size()) {
    throw InputError("only a grid of rows, columns and rectangular blocks has a canonical form");
  }
  if (geometry.size() > kLargest || blocks.columns > 5) {
    throw InputError(fmt::format("a canonical form needs a grid of up to {0}x{0}, with blocks up to 5 wide", kLargest));
  }
  Search search(position);
  for (int count = 0; count < geometry.size(); ++count) {
    deadline.throw_if_passed();
    search.add_row(count);
  }
  return search.best(deadline);
}

}  // namespace kempe
