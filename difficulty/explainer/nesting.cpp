#include "kempe/difficulty/explainer/nesting.hpp"

#include <algorithm>
#include <tuple>

namespace kempe::explainer {

void Nesting::restart(const Net& outer) {
  outer_ = &outer;
  board_ = outer.board();
  offs_applied_ = 0;
  since_ = board_->tick();
}

bool Nesting::extend(Trail& trail, Style style) {
  for (const Trail::Off& off : trail.offs().subspan(offs_applied_)) board_->remove(outer_->candidate(off.node));
  offs_applied_ = trail.offs().size();
  const auto has_grown = [&] { return trail.offs().size() > offs_applied_; };

  add_patterns(trail);
  if (has_grown() || style.nested == Nested::kPatterns) return has_grown();
  since_ = board_->tick();
  deadline_.throw_if_passed();
  net_.build(*board_);
  if (style.nested == Nested::kDynamic) {
    add_chains(trail, forcing_.find(net_, {Logic::kDynamic, style.inner}, Want::kEach));
    return has_grown();
  }
  add_chains(trail, chains_.find(net_, Want::kEach));
  if (!has_grown() && style.nested == Nested::kMultiple) {
    add_chains(trail, forcing_.find(net_, {Logic::kStatic}, Want::kEach));
  }
  return has_grown();
}

void Nesting::add_patterns(Trail& trail) {
  patterns_.clear();
  // Here Explainer takes the generalised forms wherever there are extra houses, whichever techniques are chosen.
  const bool generalises = board_->layout().has_extra_houses();
  if (generalises) {
    find_patterns(*board_, PatternKind::kGeneralisedLocked, 1, since_, patterns_);
  } else {
    find_patterns(*board_, PatternKind::kPointing, 1, since_, patterns_);
    find_patterns(*board_, PatternKind::kClaiming, 1, since_, patterns_);
  }
  const PatternKind naked = generalises ? PatternKind::kGeneralisedNaked : PatternKind::kNaked;
  for (const PatternKind kind : {PatternKind::kHidden, naked, PatternKind::kFish}) {
    if (patterns_.empty()) find_patterns(*board_, kind, 2, since_, patterns_);
  }
  for (const Pattern& pattern : patterns_) {
    for (int i = 0; i < pattern.size; ++i) {
      add_parents(pattern.bases[i], outer_->board().options(pattern.bases[i]) - pattern.base_options);
    }
    removals_.clear();
    pattern.each_victim(*board_, [&](Candidate victim) { removals_.push_back(victim); });
    add(trail, removals_, {});
  }
}

void Nesting::add_chains(Trail& trail, std::vector<Finding> findings) {
  for (Finding& finding : findings) {
    for (const int truth : finding.truths) add_parents(truth, outer_->board().options(truth) - board_->options(truth));
    add(trail, finding.move.removals, {finding.identity, finding.length});
  }
}

void Nesting::add_parents(int truth, Options options) {
  for (const int option : options) parents_.push_back(outer_->node(board_->layout().candidate(truth, option)));
}

// What holds without the assumption is no part of its trail.
void Nesting::add(Trail& trail, Candidates& removals, Trail::Nested nested) {
  if (parents_.empty()) return;
  // Explainer keeps a step's removals in a hash table of sixteen buckets, and takes them in that order.
  std::ranges::sort(removals, {},
                    [](Candidate victim) { return std::tuple(victim.cell % 16, victim.cell, victim.digit); });
  victims_.clear();
  for (const Candidate victim : removals) victims_.push_back(outer_->node(victim));
  trail.add_nested(parents_, victims_, nested);
  parents_.clear();
}

}  // namespace kempe::explainer
