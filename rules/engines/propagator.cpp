#include "kempe/rules/engines/propagator.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace kempe {

Propagator::Propagator(const Position& position, const Network& network, Trail& trail, RelationList relations)
    : position_(position),
      network_(network),
      trail_(trail),
      relations_(std::move(relations)),
      relations_of_(position.geometry().cell_count()),
      is_waiting_(relations_.size()) {
  for (int index = 0; index < std::ssize(relations_); ++index) {
    for (const Cell cell : relations_[index]->cells()) relations_of_[cell].push_back(index);
  }
  for (Cell cell = 0; cell < position.geometry().cell_count(); ++cell) digits_.push_back(position.candidates(cell));
}

void Propagator::notice_changes() {
  for (const int changed : trail_.since(noticed_)) {
    if (trail_.is_true(changed)) continue;
    const auto [cell, digit] = network_.candidate(changed);
    digits_[cell].erase(digit);
    for (const int index : relations_of_[cell]) {
      if (std::exchange(is_waiting_[index], 1) == 0)
        waiting_[relations_[index]->house_sum() == nullptr ? 0 : 1].push_back(index);
    }
  }
  noticed_ = trail_.time();
}

bool Propagator::follow() {
  while (trail_.follow_singles()) {
    notice_changes();
    std::deque<int>& queue = waiting_[waiting_[0].empty() ? 1 : 0];
    if (queue.empty()) return true;
    const int index = queue.front();
    queue.pop_front();
    is_waiting_[index] = 0;
    if (!ask(index)) return false;
  }
  return false;
}

void Propagator::undo(int time) {
  for (const int changed : trail_.since(time)) {
    digits_[network_.candidate(changed).cell].insert(network_.candidate(changed).digit);
  }
  noticed_ = std::min(noticed_, time);
  while (!findings_.empty() && findings_.back().time >= time) findings_.pop_back();
  for (std::deque<int>& queue : waiting_) {
    for (const int index : queue) is_waiting_[index] = 0;
    queue.clear();
  }
  is_broken_ = false;
  trail_.undo(time);
}

int Propagator::add_finding(Finding finding) {
  finding.time = trail_.time();
  findings_.push_back(finding);
  return Trail::kChosen - static_cast<int>(findings_.size());
}

const Propagator::Finding* Propagator::finding_of(int candidate) const {
  const int cause = trail_.cause(candidate);
  return cause < Trail::kChosen ? &findings_[Trail::kChosen - cause - 1] : nullptr;
}

Candidates Propagator::candidates_of(const Finding& finding) const {
  Candidates candidates;
  for (const int place : finding.places) {
    for (const Digit digit : finding.digits)
      candidates.push_back({relation_of(finding)->cells()[finding.first + place], digit});
  }
  return candidates;
}

// A placement changes the other cells, so the relation stops there, and is asked again after the singles.
bool Propagator::ask(int index) {
  const Relation& relation = *relations_[index];
  const std::vector<Cell>& cells = relation.cells();
  ++work_;
  left_.resize(cells.size());
  held_.resize(relation.groups().size());
  std::ranges::transform(cells, left_.begin(), [&](Cell cell) { return digits_[cell]; });
  if (!relation.narrow(left_, held_)) {
    add_finding({index});
    is_broken_ = true;
    return false;
  }
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (left_[i] != digits_[cells[i]] && !narrow_cell(index, i)) return true;
  }
  // It has nothing to learn from its own removals.
  is_waiting_[index] = 1;
  notice_changes();
  is_waiting_[index] = 0;
  for (std::size_t i = 0; i < held_.size(); ++i) {
    for (const Digit digit : held_[i]) {
      if (!hold_digit(index, relation.groups()[i], digit)) return true;
    }
  }
  return true;
}

// These two return whether the relation may go on.
bool Propagator::narrow_cell(int index, std::size_t place) {
  const Cell cell = relations_[index]->cells()[place];
  const DigitSet left = left_[place];
  const int cause = add_finding({.relation = index, .digits = left, .first = place, .places = BitSet<1>::of({0})});
  if (left.size() == 1) {
    trail_.place(network_.number({cell, left.front()}), cause);
    return false;
  }
  for (const Digit digit : digits_[cell] - left) trail_.remove(network_.number({cell, digit}), cause);
  return !trail_.emptied();
}

bool Propagator::hold_digit(int index, const Relation::Group& group, Digit digit) {
  const std::span<const Cell> cells = relations_[index]->cells(group);
  if (cells.size() > BitSet<1>::kCapacity) return true;
  Finding finding{.relation = index, .digits = DigitSet::of({digit}), .first = group.first};
  for (int place = 0; place < std::ssize(cells); ++place) {
    if (digits_[cells[place]] == finding.digits) return true;
    if (digits_[cells[place]].contains(digit)) finding.places.insert(place);
  }
  if (finding.places.empty()) return true;
  const int first = network_.number({cells[finding.places.front()], digit});
  if (finding.places.size() == 1) {
    trail_.place(first, add_finding(finding));
    return false;
  }
  std::optional<int> cause;
  for (const int other : network_.conflicts(first)) {
    if (!trail_.is_open(other)) continue;
    const auto is_hit = [&](int place) {
      return network_.geometry().conflict({cells[place], digit}, network_.candidate(other));
    };
    if (!std::ranges::all_of(finding.places, is_hit)) continue;
    if (!cause) cause = add_finding(finding);
    trail_.remove(other, *cause);
  }
  return !trail_.emptied();
}

}  // namespace kempe
