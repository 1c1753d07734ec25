#pragma once

// The lemmas that the rules in use offer in a position. They are found afresh in each, so a pattern still serves after
// it has lost candidates, and its lemma has just the escapes that are left.

#include <functional>
#include <string>
#include <vector>

#include "kempe/rules/engines/network.hpp"
#include "kempe/rules/rule.hpp"

namespace kempe {

struct Lemmas {
  Lemmas(const Grid<NarrowCells>& grid, const StepSink& asking);
  Lemmas(const Grid<WideCells>& grid, const StepSink& asking);

  // Fewest escapes first, then fewest truths. None has all the escapes of another, or all the candidates of a truth.
  std::vector<LemmaPtr> all;
  bool was_cut_short = false;
  NetworkPtr network;  // once it is asked for
};

template <class Cells>
const std::vector<LemmaPtr>& lemmas_of(const Grid<Cells>& grid, StepSink& sink) {
  const Lemmas& lemmas = grid.template derived<Lemmas>(sink);
  if (lemmas.was_cut_short) sink.mark_cut_short();
  return lemmas.all;
}

// All the open truths and those lemmas. A deduction can keep it for its explanation.
template <class Cells>
NetworkPtr network_with_lemmas(const Grid<Cells>& grid, StepSink& sink) {
  const std::vector<LemmaPtr>& all = lemmas_of(grid, sink);
  NetworkPtr& network = grid.template derived<Lemmas>(sink).network;
  if (!network) network = all.empty() ? plain_network(grid) : std::make_shared<const Network>(grid.position(), all);
  return network;
}

// A lemma that one line states. `why` gives the words for what the truths cannot do without an escape.
Lemma one_line_lemma(std::string name, Candidates escapes, Truths truths, std::vector<Candidates> closed,
                     std::function<std::string(const Position&)> why);

// That of cells which these digits cannot fill. Their other candidates are its escapes.
Lemma unfillable_lemma(const Position& position, std::string name, const std::vector<Cell>& cells, DigitSet digits,
                       std::function<std::string(const Position&)> why);

// What a search does with each of its lemmas, so that one search serves both Rule::find and Rule::offer.
using LemmaUse = void (*)(const Position&, Lemma, StepSink&);
// Places a lone escape, or removes what conflicts with all of them.
void conclude_from_lemma(const Position& position, Lemma lemma, StepSink& sink);
void offer_lemma(const Position& position, Lemma lemma, StepSink& sink);

// "a tridagon", "an odd loop", "the 15 cage at r1c1"
std::string lemma_with_article(const Lemma& lemma);

// Adds its truths and closed entries to those of the deduction, unless they are there.
void cite_lemma(Deduction& deduction, const Lemma& lemma);

}  // namespace kempe
