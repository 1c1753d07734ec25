#include "kempe/core/position.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace kempe {

Position::Position(GeometryPtr geometry, const Filling& givens)
    : geometry_(std::move(geometry)),
      givens_(givens),
      filling_(givens),
      candidates_(givens.size(), geometry_->digits()) {
  if (std::ssize(givens) != geometry_->cell_count()) {
    throw InputError(fmt::format("{} cells, expected {}", givens.size(), geometry_->cell_count()));
  }
  for (Cell cell = 0; cell < geometry_->cell_count(); ++cell) {
    if (givens[cell] < kBlank || givens[cell] >= geometry_->size()) {
      throw InputError(fmt::format("the digit {} is outside 1 to {}", givens[cell] + 1, geometry_->size()));
    }
    if (!is_given(cell)) continue;
    for (const Cell peer : geometry_->peers(cell)) candidates_[peer].erase(givens[cell]);
  }
  // Last, so that givens that clash keep their digits.
  for (Cell cell = 0; cell < geometry_->cell_count(); ++cell) {
    if (is_given(cell)) candidates_[cell] = DigitSet::of({givens[cell]});
  }
}

Position Position::from_marks(GeometryPtr geometry, const std::vector<DigitSet>& marks) {
  Filling givens(marks.size());
  std::ranges::transform(marks, givens.begin(), [](DigitSet set) { return set.size() == 1 ? set.front() : kBlank; });
  Position position(std::move(geometry), givens);
  for (std::size_t cell = 0; cell < marks.size(); ++cell) position.candidates_[cell] &= marks[cell];
  position.adopt_progress_as_marks();
  return position;
}

DigitSet Position::starting_marks(Cell cell) const {
  if (is_given(cell)) return DigitSet::of({givens_[cell]});
  return has_marks() ? marks_[cell] : geometry_->digits();
}

Position Position::start() const {
  Position position(geometry_, givens_);
  position.marks_ = marks_;
  for (std::size_t cell = 0; cell < marks_.size(); ++cell) position.candidates_[cell] &= marks_[cell];
  return position;
}

bool Position::is_complete() const { return std::ranges::find(filling_, kBlank) == filling_.end(); }

Candidates Position::candidates_of(Truth truth) const {
  Candidates members;
  if (truth.is_cell()) {
    for (const Digit digit : candidates_[truth.index]) members.push_back({truth.index, digit});
    return members;
  }
  for (const Cell cell : geometry_->cells(truth.index)) {
    if (candidates_[cell].contains(truth.digit)) members.push_back({cell, truth.digit});
  }
  return members;
}

Candidates Position::deleted() const {
  const Position plain(geometry_, filling_);
  Candidates gone;
  for (Cell cell = 0; cell < geometry_->cell_count(); ++cell) {
    for (const Digit digit : plain.candidates(cell) - candidates(cell)) gone.push_back({cell, digit});
  }
  return gone;
}

void Position::place(Candidate candidate) {
  filling_[candidate.cell] = candidate.digit;
  candidates_[candidate.cell] = DigitSet::of({candidate.digit});
  for (const Cell peer : geometry_->peers(candidate.cell)) remove({peer, candidate.digit});
}

void Position::remove(Candidate candidate) {
  if (!is_filled(candidate.cell)) candidates_[candidate.cell].erase(candidate.digit);
}

void Position::apply(const Step& step) {
  for (const Candidate candidate : step.remove) remove(candidate);
  for (const Candidate candidate : step.place) place(candidate);
}

bool Position::has_same_puzzle(const Position& other) const {
  return givens_ == other.givens_ && marks_ == other.marks_ && geometry_->has_same_rules(*other.geometry_);
}

bool Position::operator==(const Position& other) const {
  return filling_ == other.filling_ && candidates_ == other.candidates_ && has_same_puzzle(other);
}

}  // namespace kempe
