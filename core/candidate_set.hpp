#pragma once

#include <array>

#include "kempe/core/geometry.hpp"

namespace kempe {

// A set of candidates, as a plane of cells for each digit.
template <class Cells>
class CandidateSet {
 public:
  static constexpr int kDigits = [] {
    int side = kMaxSize;
    while (side * side > Cells::kCapacity) --side;
    return side;
  }();

  Cells& operator[](Digit digit) { return planes_[digit]; }
  const Cells& operator[](Digit digit) const { return planes_[digit]; }

  bool contains(Candidate candidate) const { return planes_[candidate.digit].contains(candidate.cell); }
  void insert(Candidate candidate) { planes_[candidate.digit].insert(candidate.cell); }
  void erase(Candidate candidate) { planes_[candidate.digit].erase(candidate.cell); }

  // Keeps the candidates that conflict with this one: Geometry::conflict, for a whole plane at a time.
  void keep_conflicting(const Geometry& geometry, Candidate candidate) {
    const Cells own = Cells::of({candidate.cell});
    for (Digit digit = 0; digit < geometry.size(); ++digit) {
      planes_[digit] &= digit == candidate.digit ? geometry.masks<Cells>().peers[candidate.cell] : own;
    }
  }
  // Drops them.
  void erase_conflicting(const Geometry& geometry, Candidate candidate) {
    for (Digit digit = 0; digit < geometry.size(); ++digit) {
      if (digit != candidate.digit) planes_[digit].erase(candidate.cell);
    }
    planes_[candidate.digit] -= geometry.masks<Cells>().peers[candidate.cell];
  }
  // Other names for those two, which programs may rely on.
  void keep_rivals(const Geometry& geometry, Candidate candidate) { keep_conflicting(geometry, candidate); }
  void erase_rivals(const Geometry& geometry, Candidate candidate) { erase_conflicting(geometry, candidate); }

  bool any() const {
    Cells all;
    for (const Cells& plane : planes_) all |= plane;
    return all.any();
  }
  Candidates list() const {
    Candidates members;
    for (Digit digit = 0; digit < kDigits; ++digit) {
      for (const Cell cell : planes_[digit]) members.push_back({cell, digit});
    }
    return members;
  }

 private:
  std::array<Cells, kDigits> planes_{};
};

// Adds the digit in each of the cells to a list.
template <int Words>
void append(Candidates& list, Digit digit, const BitSet<Words>& cells) {
  for (const Cell cell : cells) list.push_back({cell, digit});
}

template <int Words>
Candidates candidates_at(Digit digit, const BitSet<Words>& cells) {
  Candidates list;
  append(list, digit, cells);
  return list;
}

inline Candidates candidates_in(Cell cell, DigitSet digits) {
  Candidates list;
  for (const Digit digit : digits) list.push_back({cell, digit});
  return list;
}

// Adds the truth of each of the cells to a list.
template <int Words>
void cite_cells(Truths& truths, const BitSet<Words>& cells) {
  for (const Cell cell : cells) truths.push_back(Truth::of_cell(cell));
}

}  // namespace kempe
