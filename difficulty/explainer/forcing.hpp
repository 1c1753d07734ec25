#pragma once

#include <memory>
#include <vector>

#include "kempe/core/deadline.hpp"
#include "kempe/difficulty/explainer/trail.hpp"

namespace kempe::explainer {

class Nesting;

// What a dynamic chain may use where its singles run out. Each has the patterns of size 1 and 2. kMultiple also has
// kChains.
enum class Nested { kNothing, kPatterns, kChains, kMultiple, kDynamic };

struct Style {
  Logic logic = Logic::kDynamic;
  Nested nested = Nested::kNothing;
  Nested inner = Nested::kNothing;  // what the nested dynamic chains nest in turn

  double base_score() const;
};

// Explainer's chains with branches: an assumption that contradicts itself, or a conclusion that follows from each
// candidate of a truth, or from a candidate being on and being off.
class Forcing {
 public:
  explicit Forcing(const Deadline& deadline);
  Forcing(const Forcing&) = delete;
  Forcing& operator=(const Forcing&) = delete;
  ~Forcing();

  // Best first. With Logic::kOneDigit, only the digits changed after `since` are tried.
  std::vector<Finding> find(const Net& net, Style style, Want want, Board::Time since = 0);

 private:
  struct Branch {
    Trail* trail = nullptr;
    Trail::Event end;
  };
  // The cases that are told apart: the candidates of a truth, or the two signs of the source.
  struct Split {
    Shape shape = Shape::kContradiction;
    Literal source;
    int truth = -1;
    std::uint64_t order = 0;
  };
  struct Chain {
    Split split;
    Literal conclusion;
  };

  Trail& trail(Literal source);
  void follow(Trail& trail, Literal source);
  void find_contradiction(Literal source);
  void split_on_truths(Node node);
  void find_shared(const Split& split);
  void open_branches(const Split& split);
  void enter(const Split& split, Literal conclusion, unsigned place);
  int nested_length();
  Finding finding_for(const Chain& chain, const Rank& rank);

  const Deadline& deadline_;
  const Net* net_ = nullptr;
  Style style_;
  Want want_ = Want::kBest;
  BestChains best_;
  std::vector<Chain> chains_;
  std::vector<Trail> trails_;      // two for each node
  std::vector<bool> is_followed_;  // for each of them
  std::vector<Tally> tallies_;
  std::vector<Branch> branches_;
  std::vector<Trail::Nested> nested_;
  std::uint64_t splits_ = 0;
  std::unique_ptr<Nesting> nesting_;
};

}  // namespace kempe::explainer
