#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "kempe/generator/digger.hpp"
#include "kempe/generator/order_judge.hpp"

namespace kempe {

class Planter;

struct Generated {
  Position puzzle;
  Filling solution;
  // It is proved that no given can go; under a symmetry, that none can go together with its images.
  bool is_minimal = false;
};

// The puzzles that were measured against an order and missed it.
struct Misses {
  long too_easy = 0;
  long too_hard = 0;
  long not_minimal = 0;
};

// Makes puzzles with one solution to an order. A puzzle depends only on the geometry, the order, the seed and its
// index. One for each thread. Everything here throws TimedOut.
class Generator {
 public:
  // Throws InputError if the geometry cannot be filled or the order is plainly impossible.
  explicit Generator(const GeometryPtr& geometry, const Order& order = {}, const Deadline& deadline = {});

  // The puzzle of the first round that succeeds. Only the deadline ends an order that cannot be met. On a tiny grid
  // two indices may give the same puzzle; generate_puzzles leaves such repeats out.
  Generated generate(std::uint64_t seed, std::uint64_t index, const Deadline& deadline = {});

  // One round of bounded length. It also ends, with nothing, once `is_wanted` says no.
  std::optional<Generated> attempt(std::uint64_t seed, std::uint64_t index, std::uint64_t round,
                                   const Deadline& deadline = {}, const std::function<bool()>& is_wanted = {});

  const Misses& misses() const { return misses_; }

 private:
  struct Round;

  Miss measure(const DugPuzzle& draft, const Deadline& deadline);
  std::optional<DugPuzzle> search(Round& round);
  bool climb(Round& round, int fresh_draws);
  bool plant(Round& round);
  std::optional<DugPuzzle> dig_to_order(Random& random, const Deadline& deadline);

  std::optional<Generated> make_killer(Round& round);
  bool meets_order(const Miss& miss);

  Order order_;
  OrderJudge judge_;
  Digger digger_;
  std::shared_ptr<Planter> planter_;  // made by the first round that plants
  Misses misses_;
};

}  // namespace kempe
