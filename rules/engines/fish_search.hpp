#pragma once

// The search for fish: n base houses that each need the digit, and n cover houses that take all their places but the
// fins. It starts from a victim. With the victim placed, the fins and one cover house are gone, so the places left in
// the base fit in n - 1 houses. That leaves no choice of fins to branch on.
//
// Base houses may overlap, but a place in two of them would serve both, so it must be gone too: it counts as a fin.

#include <algorithm>
#include <functional>
#include <vector>

#include "kempe/rules/rule.hpp"

namespace kempe {

// Basic fish have rows against columns, franken fish add blocks to either side, and mutant fish take any houses.
enum class FishShape { kBasic, kFranken, kMutant };

// Whether a fish of this shape may have the house on the side of these lines.
inline bool may_stand_for(const Geometry& geometry, House house, HouseKind lines, FishShape shape) {
  return shape == FishShape::kMutant || geometry.is(house, lines) ||
         (shape == FishShape::kFranken && geometry.is(house, HouseKind::kBlock));
}

template <class Cells>
struct Fish {
  Digit digit = 0;
  std::vector<House> base;
  std::vector<House> cover;
  Cells fins;
  Cells victims;
};

template <class Cells>
class FishSearch {
 public:
  using Report = std::function<void(const Fish<Cells>&)>;

  FishSearch(const Grid<Cells>& grid, StepSink& sink, FishShape shape, int size, Report report)
      : grid_(grid), sink_(sink), shape_(shape), size_(size), report_(std::move(report)), barred_(grid.house_count()) {}

  // Reports fish of this shape or a simpler one that remove the victim and hold no smaller fish that does.
  void run(Candidate victim) {
    victim_ = victim;
    left_ = grid_.places(victim.digit) - grid_.peers(victim.cell);
    for (const HouseKind lines : {HouseKind::kRow, HouseKind::kColumn}) {
      base_lines_ = lines;
      options_.clear();
      for (House house = 0; house < grid_.house_count(); ++house) {
        const bool is_open = left_.meets(grid_.house(house)) && !grid_.house(house).contains(victim.cell);
        if (is_open && may_be(house, base_lines_)) options_.push_back(house);
      }
      add_base(0, {}, {});
      if (shape_ == FishShape::kMutant) break;
    }
  }

 private:
  bool may_be(House house, HouseKind lines) const { return may_stand_for(grid_.geometry(), house, lines, shape_); }
  bool may_cover(House house) const {
    return may_be(house, base_lines_ == HouseKind::kRow ? HouseKind::kColumn : HouseKind::kRow) &&
           std::ranges::find(base_, house) == base_.end();
  }

  void add_base(std::size_t from, const Cells& based, const Cells& covered) {
    for (std::size_t i = from; i + (size_ - base_.size()) <= options_.size(); ++i) {
      const House house = options_[i];
      const Cells places = left_ & grid_.house(house);
      if (places.meets(based) || std::ranges::find(cover_, house) != cover_.end()) continue;
      base_.push_back(house);
      add_cover(i + 1, based | places, covered);
      base_.pop_back();
    }
  }

  void add_cover(std::size_t from, const Cells& based, const Cells& covered) {
    sink_.spend();
    const Cells bare = based - covered;
    if (bare.empty()) {
      if (base_.size() == size_) return finish();
      if (cover_.size() >= base_.size()) add_base(from, based, covered);
      return;
    }
    if (cover_.size() + 1 == size_) return;
    // Later branches do without the houses of earlier ones, so that each cover comes up once.
    const std::vector<House>& houses = grid_.geometry().houses_of(bare.front());
    for (const House house : houses) {
      if (barred_[house]++ > 0 || !may_cover(house)) continue;
      cover_.push_back(house);
      add_cover(from, based, covered | grid_.house(house));
      cover_.pop_back();
    }
    for (const House house : houses) --barred_[house];
  }

  void finish() {
    if (cover_.size() + 1 != size_) return;
    for (const House last : grid_.geometry().houses_of(victim_.cell)) {
      if (!may_cover(last)) continue;
      Fish<Cells> fish{victim_.digit, base_, cover_, {}, {}};
      fish.cover.push_back(last);
      std::ranges::sort(fish.cover);
      const auto [in_base, in_two_bases] = places_in(fish.base);
      const auto [in_cover, in_two_covers] = places_in(fish.cover);
      fish.fins = (in_base - in_cover) | in_two_bases;
      fish.victims = ((in_cover - in_base) | in_two_covers) & grid_.common_peers(fish.fins);
      if (grid_.house(last).meets(in_base - fish.fins)) report_(fish);
    }
  }

  // The places in at least one of the houses, and in at least two.
  std::pair<Cells, Cells> places_in(const std::vector<House>& houses) const {
    Cells once;
    Cells twice;
    for (const House house : houses) {
      twice |= once & grid_.house(house);
      once |= grid_.places(victim_.digit, house);
    }
    return {once, twice};
  }

  const Grid<Cells>& grid_;
  StepSink& sink_;
  FishShape shape_;
  std::size_t size_;
  Report report_;
  Candidate victim_;
  Cells left_;  // the digit's places once the victim holds
  HouseKind base_lines_ = HouseKind::kRow;
  std::vector<House> options_;
  std::vector<House> base_;
  std::vector<House> cover_;
  std::vector<int> barred_;
};

}  // namespace kempe
