#include "kempe/difficulty/explainer/trail.hpp"

#include <cassert>

namespace kempe::explainer {

void Trail::start(const Net& net, Literal source, Logic logic, std::vector<Tally>& tallies) {
  net_ = &net;
  places_.assign(2 * net.size(), 0);
  // Each join puts a candidate on or off. A contradiction is written just past the end.
  if (offs_.size() < net.size() + 2U) {
    joins_.resize(net.size() + 2);
    offs_.resize(net.size() + 2);
  }
  joins_[0] = {source.on ? source.node : -1};
  offs_[0] = {source.node, 0};
  join_count_ = 1;
  off_count_ = source.on ? 0 : 1;
  next_off_ = 0;
  places_[2 * source.node + static_cast<int>(source.on)] = 1;
  contradiction_.reset();
  nested_.clear();
  nested_parents_.clear();
  nested_ends_.assign(1, 0);
  is_measured_ = false;

  const std::size_t next_join = source.on ? 0 : 1;
  if (logic != Logic::kStatic) tallies = net.tallies();
  if (logic == Logic::kOneDigit) propagate<Logic::kOneDigit>(tallies, next_join);
  if (logic == Logic::kStatic) propagate<Logic::kStatic>(tallies, next_join);
  if (logic == Logic::kDynamic) propagate<Logic::kDynamic>(tallies, next_join);
}

void Trail::add_nested(std::span<const Node> parents, std::span<const Node> victims, Nested nested) {
  assert(!is_measured_ && !contradiction_);
  const std::size_t before = off_count_;
  for (const Node victim : victims) {
    if (place_of({victim, false}) != 0) continue;
    offs_[off_count_++] = {victim, static_cast<std::uint16_t>(join_count_)};
    places_[2 * victim] = off_count_;
  }
  if (off_count_ == before) return;
  joins_[join_count_++] = {-1, static_cast<int>(nested_.size())};
  nested_.push_back(nested);
  nested_parents_.insert(nested_parents_.end(), parents.begin(), parents.end());
  nested_ends_.push_back(nested_parents_.size());
}

void Trail::resume(std::vector<Tally>& tallies) { propagate<Logic::kDynamic>(tallies, join_count_); }

template <Logic kLogic>
inline bool Trail::turn_off_conflicting(std::size_t join) {
  const Node node = joins_[join].node;
  std::uint16_t* const places = places_.data();
  Off* const offs = offs_.data();
  std::size_t count = off_count_;
  for (const Node conflicting : kLogic == Logic::kOneDigit ? net_->house_conflicts(node) : net_->conflicts(node)) {
    if (places[2 * conflicting + 1] != 0) [[unlikely]] {
      off_count_ = count;
      contradiction_ = {event({conflicting, true}), {{conflicting, false}, static_cast<int>(join)}};
      return false;
    }
    // A processor cannot predict whether it is new, so no branch depends on that.
    const unsigned place = places[2 * conflicting];
    const auto is_new = static_cast<unsigned>(place == 0);
    offs[count] = {conflicting, static_cast<std::uint16_t>(join)};
    count += is_new;
    places[2 * conflicting] = place | (count & (0U - is_new));
  }
  off_count_ = count;
  return true;
}

// Each candidate that is on has its effect before the next one that is off.
template <Logic kLogic>
void Trail::propagate(std::vector<Tally>& tallies, std::size_t next_join) {
  for (;;) {
    for (; next_join < join_count_; ++next_join) {
      if (!turn_off_conflicting<kLogic>(next_join)) return;
    }
    if (next_off_ == off_count_) return;
    const Node node = offs_[next_off_++].node;
    for (const int truth : net_->truths(node).subspan(kLogic == Logic::kOneDigit ? 1 : 0)) {
      Tally rest = kLogic == Logic::kStatic ? net_->tallies()[truth] : tallies[truth];
      rest.drop(node);
      if (kLogic != Logic::kStatic) tallies[truth] = rest;
      const Node last = rest.is_single() ? rest.last() : node;
      if (static_cast<int>(last == node) + places_[2 * last + 1] != 0) continue;
      joins_[join_count_] = {last, truth};
      if (place_of({last, false}) != 0) {
        contradiction_ = {{{last, true}, static_cast<int>(join_count_)}, event({last, false})};
        return;
      }
      places_[2 * last + 1] = ++join_count_;
    }
  }
}

std::size_t Trail::measured_joins() const {
  return contradiction_ && contradiction_->first.join == static_cast<int>(join_count_) ? join_count_ + 1 : join_count_;
}

void Trail::measure() {
  if (is_measured_) return;
  is_measured_ = true;
  const std::size_t count = measured_joins();
  ancestors_.reset(count + 1, count + off_count_);
  lengths_.resize(count);
  if (!nested_.empty()) nested_lengths_.assign(count, 0);
  for (std::size_t join = 0; join < count; ++join) {
    const Join& own = joins_[join];
    const auto inherit = [&](Node parent) {
      if (parent == own.node) return;
      const int off = place_of({parent, false}) - 1;
      assert(off >= 0 && offs_[off].join < join);
      ancestors_.add(join, ancestors_.row(offs_[off].join));
      ancestors_.set(join, count + off);
    };
    if (own.node >= 0 || own.reason >= 0) ancestors_.set(join, join);
    if (own.node >= 0 && own.reason >= 0) net_->each_member(own.reason, inherit);
    if (own.node < 0 && own.reason >= 0) {
      ancestors_.set(count, join);
      for (auto i = nested_ends_[own.reason]; i < nested_ends_[own.reason + 1]; ++i) inherit(nested_parents_[i]);
    }
    lengths_[join] = ancestors_.count(join);
    if (nested_.empty()) continue;
    ancestors_.for_each_shared(join, ancestors_.row(count), [&](int ancestor) {
      --lengths_[join];
      nested_lengths_[join] += nested_[joins_[ancestor].reason].length;
    });
  }
}

void Trail::list_nested(Event event, std::vector<Nested>& list) const {
  assert(is_measured_);
  ancestors_.for_each_shared(event.join, ancestors_.row(measured_joins()),
                             [&](int ancestor) { list.push_back(nested_[joins_[ancestor].reason]); });
}

void Trail::explain(Event event, int branch, Finding& finding) const {
  assert(is_measured_);
  const int count = static_cast<int>(measured_joins());
  if (!event.literal.on) finding.add_to_identity(*net_, event.literal, branch);
  ancestors_.for_each(event.join, [&](int ancestor) {
    if (ancestor >= count) {
      finding.add_to_identity(*net_, {offs_[ancestor - count].node, false}, branch);
    } else if (const Join& join = joins_[ancestor]; join.node >= 0) {
      finding.add_to_identity(*net_, {static_cast<Node>(join.node), true}, branch);
      if (join.reason >= 0) finding.truths.push_back(join.reason);
    }
  });
}

}  // namespace kempe::explainer
