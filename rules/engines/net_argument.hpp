#pragma once

// Arguments that suppose a candidate and follow it.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "kempe/rules/engines/derivation.hpp"
#include "kempe/rules/step_sink.hpp"

namespace kempe {

// Writes the lines of such an argument, with their words. Each `add` returns the place of its line, and first adds
// others if that line would cite too much.
class NetWriter {
 public:
  NetWriter(const Position& position, Explanation& explanation) : position_(position), explanation_(explanation) {}

  // Opens a case inside the present one, or closes it.
  void suppose(Candidate candidate) { supposed_.push_back(candidate); }
  void end_case();

  // The lines in `uses` leave this one candidate of the truth.
  int add_single(Candidate candidate, Truth truth, std::vector<int> uses);
  // They leave these places of the truth, of which there are several.
  int add_group(Candidates group, Truth truth, std::vector<int> uses);
  // They leave none.
  int add_emptied(Truth truth, std::vector<int> uses);
  // They make the closed entry hold whole.
  int add_completed(const Candidates& entry, std::vector<int> uses);
  // They lead from each candidate of the truth to one of the ends, unless it is one itself.
  int add_either_way(Truth truth, Candidates ends, std::vector<int> uses);

  // Adds the lines of a lemma, once. Call it before the first supposition.
  int state(const Lemma& lemma);
  // The lines in `uses` leave these escapes of a lemma that has been stated, or none.
  int add_escapes(Candidates left, const Lemma& lemma, std::vector<int> uses);

  // The same for the truths and lemmas of a network, by their numbers. `state` passes over those that are truths.
  void state(const Network& network, const std::vector<int>& truths);
  int add_either_way(const Network& network, int truth, Candidates ends, std::vector<int> uses);
  // All the lines of a derivation, in a case of its own, once its lemmas have been stated. Returns the last, if there
  // is any.
  std::optional<int> add(const Network& network, const Derivation& derivation,
                         const std::vector<Candidates>& closed = {});

 private:
  int add_line(Inference line);
  int add_narrowing(const Derivation::Narrowing& narrowing, std::vector<int> uses);
  std::string closing() const;
  int add_in_parts(Inference line, Candidates members);

  const Position& position_;
  Explanation& explanation_;
  Candidates supposed_;
  std::size_t told_ = 0;      // how many of the suppositions the words have stated
  std::vector<int> line_of_;  // for each candidate of a network, the line that last decided it
  std::map<const Lemma*, int> stated_;
};

// Adds these truths of the network, and the premises of these lemmas, to those of the deduction.
void cite_network(Deduction& deduction, const Network& network, const std::vector<int>& truths);
// "each candidate for r1c1", or "each escape of a tridagon"
std::string each_member_words(const Network& network, int truth);

}  // namespace kempe
