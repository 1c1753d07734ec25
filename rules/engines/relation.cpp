#include "kempe/rules/engines/relation.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdlib>
#include <limits>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "kempe/core/constraint_kinds.hpp"
#include "kempe/core/words.hpp"

namespace kempe {
namespace {

// The values that a part of a sum can take. They are known one by one while they lie close together, and else only by
// their bounds.
class SumRange {
 public:
  static SumRange only(int value) {
    SumRange reach;
    reach.least_ = reach.most_ = value;
    reach.bits_ = 1;
    return reach;
  }

  bool empty() const { return least_ > most_; }

  // `for_each` visits the values, and is called twice.
  template <class ForEach>
  static SumRange of(const ForEach& for_each) {
    SumRange reach;
    for_each([&](int value) {
      reach.least_ = std::min(reach.least_, value);
      reach.most_ = std::max(reach.most_, value);
    });
    if (reach.is_exact()) for_each([&](int value) { reach.bits_ |= Bits{1} << (value - reach.least_); });
    return reach;
  }

  SumRange operator+(const SumRange& other) const {
    SumRange sum;
    sum.least_ = least_ + other.least_;
    sum.most_ = most_ + other.most_;
    if (!sum.is_exact()) return sum;
    for (int above = 0; above <= other.most_ - other.least_; ++above) {
      if (((other.bits_ >> above) & 1U) != 0) sum.bits_ |= bits_ << above;
    }
    return sum;
  }

  bool may_meet(int least, int most) const {
    if (most < least_ || least > most_) return false;
    return least != most || !is_exact() || ((bits_ >> (least - least_)) & 1U) != 0;
  }

 private:
  __extension__ using Bits = unsigned __int128;

  bool is_exact() const { return !empty() && most_ - least_ < 128; }

  int least_ = std::numeric_limits<int>::max();
  int most_ = std::numeric_limits<int>::min();
  Bits bits_ = 0;  // from the least value on
};

// Some sets of digits side by side.
__extension__ using Packed = unsigned __int128;

Packed packed(std::span<const DigitSet> sets, int size) {
  Packed all = 0;
  for (const DigitSet set : sets) all = all << size | std::bit_cast<std::uint64_t>(set);
  return all;
}

void unpack(Packed all, int size, std::span<DigitSet> sets) {
  const std::uint64_t one_set = (std::uint64_t{1} << size) - 1;
  for (std::size_t i = sets.size(); i-- > 0; all >>= size) {
    sets[i] = std::bit_cast<DigitSet>(static_cast<std::uint64_t>(all) & one_set);
  }
}

// Kept for their memory.
struct GroupWork {
  DigitSets sets;
  SumRange own;
  SumRange before;  // of all the earlier groups together
};

std::span<GroupWork> work_for(std::size_t groups) {
  thread_local std::vector<GroupWork> work;
  if (work.size() < groups) work.resize(groups);
  return work;
}

// Drops the sets that `allows` rejects, and narrows the cells to the others. Returns whether any is left.
template <class Allows>
bool keep_sets(DigitSets& sets, std::span<DigitSet> cells, DigitSet& held, const Allows& allows) {
  DigitSets::Set common = ~0U;
  sets.for_each([&](DigitSets::Set set) {
    if (allows(set)) {
      common &= set;
    } else {
      sets.erase(set);
    }
  });
  if (common == ~0U) return false;
  held = DigitSets::digits_of(common);
  sets.narrow(cells);
  return true;
}

}  // namespace

Relation::Relation(const Geometry& geometry, int constraint, const Linear& linear)
    : size_(geometry.size()), constraints_{constraint} {
  group_terms(geometry, linear);
}

Relation::Relation(const Geometry& geometry, HouseSum sum) : size_(geometry.size()), constraints_(sum.constraints) {
  group_terms(geometry, sum.equation);
  WideCells others;
  for (const std::vector<House>* houses : {&sum.added, &sum.taken}) {
    for (const House house : *houses) others |= WideCells::from(geometry.cells(house));
  }
  for (const int place : constraints_) others -= WideCells::from(cited_cells(geometry.definitions()[place]));
  other_cells_ = (others - WideCells::from(cells_)).list();
  sum_ = std::make_shared<const HouseSum>(std::move(sum));
}

Relation::Relation(const Geometry& geometry, int constraint, const FillingTable& table)
    : size_(geometry.size()),
      cells_(table.cells),
      groups_{{0, table.cells.size()}},
      constraints_{constraint},
      narrow_(table.in_any_order ? &Relation::narrow_sets : &Relation::narrow_rows) {
  const auto has_conflict = [&](const Filling& filling) {
    for (std::size_t one = 0; one < filling.size(); ++one) {
      for (std::size_t other = 0; other < one; ++other) {
        if (geometry.conflict({cells_[one], filling[one]}, {cells_[other], filling[other]})) return true;
      }
    }
    return false;
  };
  for (const Filling& filling : table.fillings) {
    if (table.in_any_order) {
      rows_.push_back(DigitSet::from(filling));
    } else if (!has_conflict(filling)) {
      for (const Digit digit : filling) rows_.push_back(DigitSet::of({digit}));
    }
  }
}

// Each group is the largest that one of the next few cells starts.
void Relation::group_terms(const Geometry& geometry, const Linear& linear) {
  constexpr std::size_t kMostStarts = 16;
  least_ = linear.least;
  most_ = linear.most;
  std::vector<Linear::Term> left = linear.terms;
  const auto group_from = [&](Linear::Term first, const auto& is_wanted) {
    std::vector<Cell> group = {first.cell};
    for (const auto [cell, weight] : left) {
      const auto sees = [&, own = cell](Cell member) { return geometry.sees(member, own); };
      if (weight == first.weight && is_wanted(cell) && std::ranges::all_of(group, sees)) group.push_back(cell);
    }
    return group;
  };
  while (!left.empty()) {
    std::vector<Cell> best = {left.front().cell};
    int weight = left.front().weight;
    const auto offer = [&](Linear::Term first, const auto& is_wanted) {
      std::vector<Cell> group = group_from(first, is_wanted);
      if (group.size() <= best.size()) return;
      best = std::move(group);
      weight = first.weight;
    };
    for (const Linear::Term first :
         std::span(left).first(size_ > DigitSets::kMostDigits ? 0 : std::min(left.size(), kMostStarts))) {
      offer(first, [](Cell /*cell*/) { return true; });
      for (const House house : geometry.houses_of(first.cell)) {
        offer(first, [&](Cell cell) { return geometry.contains(house, cell); });
      }
    }
    std::ranges::sort(best);
    groups_.push_back({cells_.size(), best.size(), weight});
    cells_.insert(cells_.end(), best.begin(), best.end());
    std::erase_if(left, [&](Linear::Term term) { return std::ranges::binary_search(best, term.cell); });
  }
}

// Suppositions differ in few cells, so most questions have been asked before.
bool Relation::narrow(Digits digits, Digits held) const {
  constexpr int kAnswerBits = 16;
  struct Answer {
    Packed asked = 0;
    Packed digits = 0;  // none if there is no filling
    Packed held = 0;
    std::uint64_t relation = 0;
  };
  thread_local std::vector<Answer> answers(std::size_t{1} << kAnswerBits);
  if (digits.empty() || digits.size() * size_ > 8 * sizeof(Packed)) return (this->*narrow_)(digits, held);
  const Packed asked = packed(digits, size_);
  constexpr std::uint64_t kMixer = 0x9E3779B97F4A7C15;
  const auto hash =
      ((static_cast<std::uint64_t>(asked >> 64U) + identity_) * kMixer + static_cast<std::uint64_t>(asked)) * kMixer;
  Answer& answer = answers[hash >> (64 - kAnswerBits)];
  if (answer.relation != identity_ || answer.asked != asked) {
    const bool has_filling = (this->*narrow_)(digits, held);
    answer = {asked, has_filling ? packed(digits, size_) : 0, has_filling ? packed(held, size_) : 0, identity_};
    return has_filling;
  }
  unpack(answer.digits, size_, digits);
  unpack(answer.held, size_, held);
  return answer.digits != 0;
}

std::uint64_t Relation::new_identity() {
  static std::atomic<std::uint64_t> last = 0;
  return ++last;
}

std::vector<DigitSets::Set> Relation::sets(std::vector<DigitSet> digits) const {
  std::vector<DigitSets::Set> left;
  DigitSet held;
  if (groups_.size() == 1 && cells_.size() > 1 && narrow_ != &Relation::narrow_rows &&
      size_ <= DigitSets::kMostDigits && (this->*narrow_)(digits, {&held, 1})) {
    work_for(1).front().sets.for_each([&](DigitSets::Set set) { left.push_back(set); });
  }
  return left;
}

bool Relation::narrow_sum(Digits digits, Digits held) const {
  const std::span<GroupWork> work = work_for(groups_.size());
  SumRange all = SumRange::only(0);
  for (std::size_t index = 0; index < groups_.size(); ++index) {
    const Group& group = groups_[index];
    GroupWork& own = work[index];
    if (group.count > 1) own.sets.fill(size_, digits.subspan(group.first, group.count));
    own.before = all;
    if (groups_.size() == 1) break;  // no other group asks for its values
    own.own = SumRange::of([&](const auto& visit) {
      if (group.count > 1)
        return own.sets.for_each([&](DigitSets::Set set) { visit(group.weight * DigitSets::sum_of(set)); });
      for (const Digit digit : digits[group.first]) visit(group.weight * (digit + 1));
    });
    if (own.own.empty()) return false;
    all = all + own.own;
  }
  if (groups_.empty()) return all.may_meet(least_, most_);
  SumRange after = SumRange::only(0);
  for (std::size_t index = groups_.size(); index-- > 0;) {
    const Group& group = groups_[index];
    const SumRange rest = work[index].before + after;
    const auto fits = [&](int sum) { return rest.may_meet(least_ - group.weight * sum, most_ - group.weight * sum); };
    const Digits own = digits.subspan(group.first, group.count);
    if (group.count > 1) {
      const auto allows = [&](DigitSets::Set set) { return fits(DigitSets::sum_of(set)); };
      if (!keep_sets(work[index].sets, own, held[index], allows)) return false;
    } else {
      for (const Digit digit : DigitSet(own.front())) {
        if (!fits(digit + 1)) own.front().erase(digit);
      }
      if (own.front().empty()) return false;
      held[index] = {};
    }
    if (index > 0) after = after + work[index].own;
  }
  return true;
}

bool Relation::narrow_rows(Digits digits, Digits held) const {
  thread_local std::vector<DigitSet> used;
  used.assign(cells_.size(), {});
  held.front() = DigitSet::below(size_);
  for (std::size_t first = 0; first < rows_.size(); first += cells_.size()) {
    std::size_t fitting = 0;
    while (fitting < cells_.size() && rows_[first + fitting].meets(digits[fitting])) ++fitting;
    if (fitting < cells_.size()) continue;
    DigitSet all;
    for (std::size_t cell = 0; cell < cells_.size(); ++cell) {
      used[cell] |= rows_[first + cell];
      all |= rows_[first + cell];
    }
    held.front() &= all;
  }
  std::ranges::copy(used, digits.begin());
  return used.front().any();
}

bool Relation::narrow_sets(Digits digits, Digits held) const {
  DigitSet used;
  held.front() = DigitSet::below(size_);
  for (const DigitSet row : rows_) {
    if (!std::ranges::all_of(digits, [&](DigitSet own) { return own.meets(row); })) continue;
    used |= row;
    held.front() &= row;
  }
  for (DigitSet& own : digits) own &= used;
  if (used.empty() || size_ > DigitSets::kMostDigits) return used.any();
  DigitSets& sets = work_for(1).front().sets;
  sets.fill(size_, digits);
  return keep_sets(sets, digits, held.front(),
                   [&](DigitSets::Set set) { return std::ranges::count(rows_, DigitSets::digits_of(set)) > 0; });
}

std::string Relation::name(const Geometry& geometry) const {
  if (sum_) return "the sum " + equation_words(geometry, sum_->equation);
  const std::string whole = constraint_name(geometry, constraints_.front());
  return geometry.constraints()[constraints_.front()].cells.empty() ? whole + " for " + cell_list(geometry, cells_)
                                                                    : whole;
}

std::string equation_words(const Geometry& geometry, const Linear& equation) {
  std::vector<std::string> left;
  std::vector<std::string> right;
  for (const auto [cell, weight] : equation.terms) {
    const std::string times = std::abs(weight) == 1 ? "" : fmt::format("{} ", std::abs(weight));
    (weight > 0 ? left : right).push_back(times + cell_name(geometry, cell));
  }
  if (equation.least < 0 && !right.empty()) {
    left.push_back(std::to_string(-equation.least));
  } else if (equation.least != 0 || right.empty()) {
    right.push_back(std::to_string(equation.least));
  }
  return fmt::format("{} = {}", fmt::join(left, " + "), fmt::join(right, " + "));
}

}  // namespace kempe
