#include "kempe/picture/line_links.hpp"

#include <algorithm>
#include <utility>

#include "kempe/picture/premises.hpp"

namespace kempe {
namespace {

class LinkReader {
 public:
  LinkReader(const Geometry& geometry, const Step& step, const std::vector<LineLinks>& earlier)
      : geometry_(geometry), step_(step), earlier_(earlier), line_(step.argument[earlier.size()]) {}

  LineLinks read() && {
    find_citations();
    links_.is_count = is_count();
    if (links_.is_count) results_.clear();
    const bool is_one_link = find_members();
    for (const Candidate supposed : line_.supposed) strike_by({supposed});
    for (const int used : results_) strike_by_line(used);
    if (is_one_link) add_links(Arrow::Kind::kStrong, links_.struck, links_.left);
    return std::move(links_);
  }

 private:
  void find_citations() {
    for (const int place : line_.truths) {
      if (place >= 0 && place < std::ssize(step_.truths)) links_.truths.push_back(step_.truths[place]);
    }
    for (const int place : line_.closed) {
      if (place < 0 || place >= std::ssize(step_.closed)) continue;
      links_.closed.push_back(step_.closed[place]);
      const std::span<const Candidate> outside = step_.unless_of(place);
      links_.unless.emplace_back(outside.begin(), outside.end());
    }
    for (const int place : line_.constraints) {
      if (place >= 0 && place < std::ssize(step_.constraints)) links_.constraints.push_back(step_.constraints[place]);
    }
    for (const int place : line_.uses) {
      if (place < 0 || place >= std::ssize(earlier_)) continue;
      links_.uses.push_back(place);
      const ArgumentLine& used = step_.argument[place];
      const Candidates extra = all_but(used.supposed, line_.supposed);
      if (extra.empty() && !used.then.empty()) results_.push_back(place);
      if (extra.size() != 1) continue;
      if (used.then.empty()) {
        links_.refuted.push_back(extra.front());
      } else {
        links_.arrows.push_back({Arrow::Kind::kCause, extra, used.then});
      }
    }
  }

  bool is_count() const {
    if (links_.truths.size() > 1) return results_.size() > 1;
    return links_.truths.empty() && results_.size() > 2 && std::ranges::all_of(results_, [&](int used) {
             return earlier_[used].is_pattern() && !earlier_[used].is_count;
           });
  }

  // A chain so far joins its two ends by way of many links, so no arrow may stand for it.
  bool is_chain_so_far(int place) const {
    return step_.argument[place].supposed.empty() && !earlier_[place].uses.empty();
  }

  // Returns whether they are one link: one truth, or one lemma.
  bool find_members() {
    bool is_one_link = !links_.is_pattern();
    for (const Candidates& truth : links_.truths) {
      for (const Candidate member : all_but(truth, links_.members)) links_.members.push_back(member);
    }
    if (links_.truths.empty() && links_.closed.empty() && !results_.empty()) {
      // It narrows a line that leaves a choice: a lemma, or else one link, rather than the chain so far.
      const auto fitness = [&](int place) {
        const int choice = step_.argument[place].then.size() > 1 ? 4 : 0;
        return std::pair(choice + (is_chain_so_far(place) ? 0 : 2) + (earlier_[place].is_pattern() ? 1 : 0), place);
      };
      const int narrowed = std::ranges::max(results_, {}, fitness);
      std::erase(results_, narrowed);
      links_.members = step_.argument[narrowed].then;
      is_one_link = !is_chain_so_far(narrowed);
    }
    open_ = all_but(links_.members, line_.then);
    links_.left = all_but(links_.members, open_);
    open_ = all_but(open_, links_.refuted);
    return is_one_link;
  }

  // Of the used line's `then`, this line carries some on into its own, and the rest strike.
  void strike_by_line(int used) {
    const Candidates& then = step_.argument[used].then;
    const Candidates cause = all_but(then, line_.then);
    if (cause.empty()) return strike_by(then);  // the nodes of a chain can overlap
    // The first link of a chain strikes nothing, so only its use gives it a direction.
    if (cause.size() < then.size() && earlier_[used].uses.empty() && earlier_[used].struck.empty()) {
      links_.arrows.push_back({Arrow::Kind::kStrong, all_but(then, cause), cause, true});
    }
    strike_by(cause);
  }

  // One of `cause` holds.
  void strike_by(const Candidates& cause) {
    Candidates struck;
    for (const Candidate member : open_) {
      if (std::ranges::all_of(cause, [&](Candidate each) { return geometry_.conflict(each, member); })) {
        struck.push_back(member);
        links_.struck.push_back(member);
      }
    }
    open_ = all_but(open_, struck);
    add_links(Arrow::Kind::kWeak, struck, cause);
  }

  // A chain links whole groups. In a net, each struck member has an arrow of its own.
  void add_links(Arrow::Kind kind, const Candidates& struck, const Candidates& other) {
    const auto add = [&](const Candidates& end) {
      if (end.empty() || other.empty()) return;
      const bool is_weak = kind == Arrow::Kind::kWeak;
      links_.arrows.push_back({kind, is_weak ? other : end, is_weak ? end : other});
    };
    if (line_.supposed.empty() && !links_.is_pattern()) return add(struck);
    for (const Candidate member : struck) add({member});
  }

  const Geometry& geometry_;
  const Step& step_;
  const std::vector<LineLinks>& earlier_;
  const ArgumentLine& line_;
  LineLinks links_;
  std::vector<int> results_;  // the used lines whose `then` may strike
  Candidates open_;           // the members that are still to be accounted for
};

}  // namespace

std::vector<LineLinks> read_links(const Geometry& geometry, const Step& step) {
  std::vector<LineLinks> links;
  while (links.size() < step.argument.size()) links.push_back(LinkReader(geometry, step, links).read());
  return links;
}

}  // namespace kempe
