#pragma once

#include <cstddef>
#include <exception>
#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kempe/core/deadline.hpp"
#include "kempe/core/position.hpp"
#include "kempe/rules/explanation.hpp"
#include "kempe/rules/lemma.hpp"

namespace kempe {

struct Rule;

// What a rule found. The sink spells out the truths and appends the conclusion to the reason, so that the words of a
// step cannot drift from its proof.
struct Deduction {
  Candidates place;
  Candidates remove;
  Truths truths;
  std::vector<Candidates> closed;
  std::string reason;  // without a final stop
  std::string eureka;  // without the conclusion
  int rank = 0;        // the lowest goes first; 0 stands for the number of truths
  // Gives the words and the argument, in place of `reason` and `eureka`. It is called after the rule has returned, with
  // the position of the deduction, so it must own all else that it uses.
  std::function<Explanation(const Position&)> explain;
  std::vector<int> constraints;    // places in the puzzle's list
  std::vector<Candidates> unless;  // as in Step

  // The number of truths that its step will have. Two names for the same candidates count once.
  int size(const Position& position) const;
};

// The step that a deduction of the named rule makes in this position, with its words and its argument.
Step make_step(const Position& position, std::string_view rule, Deduction deduction);

// Thrown through a rule that has used up its effort.
class EffortSpent : public std::exception {};

// Collects the steps of one rule in one position.
class StepSink {
 public:
  enum class Want { kBest, kAll };

  struct Options {
    Want want = Want::kAll;
    bool unbounded = false;
    Deadline deadline;
    std::vector<std::string> rules_in_use;
    std::vector<const Rule*> offering;  // the rules whose lemmas chains may use
    std::optional<int> max_length;      // of a whip or a braid, if not their default
    bool has_one_solution = true;
    std::optional<Candidate> target;  // a rule that lists only its first few steps looks for one against this
  };

  // `effort` is the number of units that the rule may spend, or 0 for any number.
  StepSink(const Position& position, std::string_view rule, const Options& options, long effort = 0)
      : position_(position), rule_(rule), options_(options), effort_(options.unbounded ? 0 : effort) {}

  // Ignores a deduction that concludes nothing. Of two with the same conclusion, the lower rank stays.
  void add(Deduction deduction);
  // For Rule::offer. Ignores a lemma with no escape, or with more than kMostEscapes. Throws InputError if an escape is
  // no candidate of an open cell, or nothing states the lemma.
  void offer(Lemma lemma);

  // Whether a rule that meets its steps easiest first can stop.
  bool satisfied() const { return options_.want == Want::kBest && !found_.empty(); }
  // Whether a step of this rank could still be kept.
  bool wants(int rank) const { return rank < best_rank_; }
  bool wants_all() const { return options_.want == Want::kAll; }
  bool is_in_use(std::string_view rule) const;
  const Options& options() const { return options_; }
  // For work that does not count as effort.
  const Deadline& deadline() const { return options_.deadline; }

  // Every long loop calls this. Throws TimedOut or EffortSpent.
  void spend(long units = 1) {
    spent_ += units;
    if (spent_ >= next_look_) look_at_limits();
  }
  // Whether the rule may go on to a case that its default bound excludes. If not, the search counts as cut short.
  bool may_exceed_bound() {
    cut_short_ |= !options_.unbounded;
    return options_.unbounded;
  }
  void mark_cut_short() { cut_short_ = true; }
  bool was_cut_short() const { return cut_short_; }

  // By rank, then in the order found.
  std::vector<Deduction> take_deductions();
  std::vector<Step> take_steps();
  std::vector<Lemma> take_lemmas() { return std::exchange(offered_, {}); }

 private:
  void look_at_limits();

  const Position& position_;
  std::string_view rule_;
  const Options& options_;
  long effort_;
  int best_rank_ = std::numeric_limits<int>::max();  // stays there if all steps are wanted
  long spent_ = 0;
  long next_look_ = 0;
  bool cut_short_ = false;
  std::vector<Deduction> found_;
  std::vector<Lemma> offered_;
  std::map<std::pair<Candidates, Candidates>, std::size_t> by_conclusion_;
};

}  // namespace kempe
