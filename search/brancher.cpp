// Impact-based search (Refalo, 2004). Each candidate has a running mean of the share of the work that was left after it
// was tried: none at a dead end, and otherwise less the more candidates went. The branch is on the truth whose shares
// add up to least. Cells count for less the more relations they are in, and the fewer open cells those have.

#include "kempe/search/brancher.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace kempe {
namespace {

constexpr float kFirstShare = 0.3F;
constexpr float kLeastShare = 0.05F;
constexpr float kShareAfterOne = 0.97F;  // of the work, when one candidate goes
constexpr int kTriesRemembered = 8;
constexpr float kNoCost = std::numeric_limits<float>::max();

}  // namespace

Brancher::Brancher(const Geometry& geometry)
    : geometry_(geometry),
      quads_((geometry.size() + 3) / 4),
      shares_(geometry.cell_count() * quads_, Quad{} + kFirstShare),
      tries_(geometry.cell_count() * geometry.size(), 1),
      scales_(geometry.cell_count()),
      house_costs_(geometry.house_count() * quads_),
      share_after_{1} {
  while (share_after_.back() > kLeastShare / 100) share_after_.push_back(share_after_.back() * kShareAfterOne);
}

void Brancher::weigh_cells(const RelationPropagator& propagator) {
  std::ranges::fill(scales_, 1);
  for (int index = 0; index < std::ssize(propagator.relations()); ++index) {
    const SearchRelation& relation = propagator.relations()[index];
    if (propagator.fillings_left(index) == 1 || relation.is_inequality()) continue;
    int open = 0;
    for (const Cell cell : relation.cells) open += static_cast<int>(!is_single(propagator.candidates(cell)));
    const float weight = open < 2 ? 0 : 1 / static_cast<float>(open - 1);
    for (const Cell cell : relation.cells) scales_[cell] += weight;
  }
}

std::optional<Candidate> Brancher::choose(const RelationPropagator& propagator) {
  static const auto kBits = [] {
    std::array<Quad, 16> bits{};
    for (unsigned bit = 0; bit < 64; ++bit) bits[bit / 4][bit % 4] = static_cast<float>(bit / 4 >> bit % 4 & 1U);
    return bits;
  }();
  weigh_cells(propagator);
  std::ranges::fill(house_costs_, Quad{});
  Cell best = kNoCell;
  float least = kNoCost;
  candidate_count_ = propagator.candidate_count();
  const int quads = quads_;
  for (Cell cell = 0; cell < geometry_.cell_count(); ++cell) {
    const DigitWord digits = propagator.candidates(cell);
    if (is_single(digits)) continue;
    const float scale = scales_[cell] = 1 / scales_[cell];
    const std::vector<House>& houses = geometry_.houses_of(cell);
    Quad sums{};
    for (int quad = 0; quad < quads; ++quad) {
      const Quad costs = shares_[cell * quads + quad] * kBits[digits >> (4 * quad) & 15U] * scale;
      sums += costs;
      for (const House house : houses) house_costs_[house * quads + quad] += costs;
    }
    const float cost = sums[0] + sums[1] + sums[2] + sums[3];
    best = cost < least ? cell : best;
    least = std::min(cost, least);
  }
  if (best == kNoCell) return std::nullopt;
  if (const std::optional<Candidate> place = choose_place(propagator, least)) return place;
  // The candidate that leaves the most is the likeliest to lead to a solution.
  Candidate choice = {best, lowest_digit(propagator.candidates(best))};
  for (DigitWord digits = propagator.candidates(best); digits != 0; digits &= digits - 1) {
    const Candidate each = {best, lowest_digit(digits)};
    if (cost_of(each) > cost_of(choice)) choice = each;
  }
  return choice;
}

// The same for a digit in a house, if one costs less than `best`.
std::optional<Candidate> Brancher::choose_place(const RelationPropagator& propagator, float best) const {
  Quad lows = Quad{} + best;
  for (const Quad costs : house_costs_) lows = ((costs > 0) & (costs < lows)) ? costs : lows;
  const float least = std::min({lows[0], lows[1], lows[2], lows[3]});
  if (least >= best) return std::nullopt;
  int truth = 0;
  while (house_costs_[truth / 4][truth % 4] != least) ++truth;
  const Digit digit = truth % (4 * quads_);
  std::optional<Candidate> choice;
  for (const Cell cell : geometry_.cells(truth / (4 * quads_))) {
    const Candidate each = {cell, digit};
    if ((propagator.candidates(cell) >> digit & 1U) != 0 && (!choice || cost_of(each) > cost_of(*choice)))
      choice = each;
  }
  return choice;
}

float Brancher::cost_of(Candidate candidate) const {
  return shares_[candidate.cell * quads_ + candidate.digit / 4][candidate.digit % 4] * scales_[candidate.cell];
}

void Brancher::learn(Candidate choice, const RelationPropagator& propagator, bool is_alive) {
  const std::size_t removed = is_alive ? candidate_count_ - propagator.candidate_count() : share_after_.size();
  const float share = kLeastShare + share_after_[std::min(removed, share_after_.size() - 1)];
  int& tries = tries_[choice.cell * geometry_.size() + choice.digit];
  tries = std::min(tries + 1, kTriesRemembered);
  Quad& shares = shares_[choice.cell * quads_ + choice.digit / 4];
  shares[choice.digit % 4] += (share - shares[choice.digit % 4]) / static_cast<float>(tries);
}

}  // namespace kempe
