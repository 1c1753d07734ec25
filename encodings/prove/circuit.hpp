#pragma once

#include <map>
#include <string>
#include <vector>

#include "kempe/core/deadline.hpp"

namespace kempe {

using Bit = int;  // a variable, from 1, or its negation
using Bits = std::vector<Bit>;

// A Boolean formula that is built from gates and kept as clauses. Constants are folded, and equal gates are shared.
class Circuit {
 public:
  static constexpr Bit kTrue = 1;
  static constexpr Bit kFalse = -1;

  // All that adds to it throws TimedOut.
  explicit Circuit(const Deadline& deadline = {});

  Bit input(std::string name = {});
  Bit all_of(Bits bits);
  Bit any_of(Bits bits);
  Bit both(Bit one, Bit other) { return all_of({one, other}); }
  Bit either(Bit one, Bit other) { return any_of({one, other}); }
  // Entry k says that at least k of the bits hold, for k from 0 to `most`.
  Bits tally(const Bits& bits, int most);

  // One of the bits holds.
  void require(Bits clause);
  void require_exactly(const Bits& bits, int count);
  // Read as binary numbers, `first` is no smaller than `second`.
  void require_no_smaller(const Bits& first, const Bits& second);

  const std::vector<Bits>& clauses() const { return clauses_; }
  // For each variable. Gates and some inputs have none.
  const std::vector<std::string>& names() const { return names_; }

 private:
  DeadlinePoll poll_;
  std::vector<std::string> names_;
  std::vector<Bits> clauses_;
  std::map<Bits, Bit> gates_;
};

}  // namespace kempe
