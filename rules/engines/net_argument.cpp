#include "kempe/rules/engines/net_argument.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include <fmt/format.h>

#include "kempe/core/argument.hpp"
#include "kempe/core/conflicts.hpp"
#include "kempe/core/sort_unique.hpp"
#include "kempe/core/words.hpp"
#include "kempe/rules/engines/candidate_words.hpp"
#include "kempe/rules/engines/lemmas.hpp"

namespace kempe {
namespace {

// "3 or 5" for candidates of a cell, and "r1c1 or r1c2" for places in a house.
std::string option_list(const Geometry& geometry, Truth truth, const Candidates& members) {
  return truth.is_cell() ? digit_list(digits_of(members), "or") : cell_list(geometry, cells_of(members), "or");
}

bool has_candidate(const Candidates& list, Candidate candidate) {
  return std::ranges::find(list, candidate) != list.end();
}

}  // namespace

void NetWriter::end_case() {
  supposed_.pop_back();
  told_ = std::min(told_, supposed_.size());
}

// States the suppositions that no line has stated yet.
int NetWriter::add_line(Inference line) {
  constexpr std::size_t kMostSentences = 3;
  std::string words;
  if (told_ == 0 && supposed_.size() > kMostSentences) {
    words = fmt::format("Suppose {}. ", candidate_list(position_.geometry(), supposed_));
    told_ = supposed_.size();
  }
  for (; told_ < supposed_.size(); ++told_) {
    words +=
        fmt::format("Suppose {}{}. ", told_ > 0 ? "also " : "", candidate_name(position_.geometry(), supposed_[told_]));
  }
  line.text = words + line.text;
  return explanation_.add(std::move(line));
}

std::string NetWriter::closing() const {
  return fmt::format("So {} is not {}", cell_name(position_.geometry(), supposed_.back().cell),
                     supposed_.back().digit + 1);
}

int NetWriter::add_single(Candidate candidate, Truth truth, std::vector<int> uses) {
  const Geometry& geometry = position_.geometry();
  Candidates members = position_.candidates_of(truth);
  Candidates others = members;
  std::erase(others, candidate);
  std::string why;
  if (position_.is_filled(candidate.cell)) {
    why = position_.is_given(candidate.cell) ? " is given" : " is placed, not given";
  } else if (truth.is_cell()) {
    why = others.empty() ? ", its only candidate" : ", as it is not " + option_list(geometry, truth, others);
  } else if (others.empty()) {
    why = ", its only place in " + house_name(geometry, truth.index);
  } else {
    why = fmt::format(", as {} is not in {}", truth_name(geometry, truth), option_list(geometry, truth, others));
  }
  std::string text = candidate_name(geometry, candidate) + why;
  if (!supposed_.empty() || !uses.empty()) text = (supposed_.empty() ? "So " : "Then ") + text;
  return add_in_parts({supposed_, {candidate}, {truth}, {}, std::move(uses), std::move(text)}, std::move(members));
}

int NetWriter::add_group(Candidates group, Truth truth, std::vector<int> uses) {
  const Geometry& geometry = position_.geometry();
  Candidates members = position_.candidates_of(truth);
  Candidates others = members;
  std::erase_if(others, [&](Candidate member) { return has_candidate(group, member); });
  std::string text = fmt::format("Then {}, as {} is not in {}", one_holds_words(geometry, group),
                                 truth_name(geometry, truth), option_list(geometry, truth, others));
  return add_in_parts({supposed_, std::move(group), {truth}, {}, std::move(uses), std::move(text)}, std::move(members));
}

int NetWriter::state(const Lemma& lemma) {
  if (!stated_.contains(&lemma)) {
    assert(supposed_.empty());
    lemma.state(position_, explanation_);
    stated_[&lemma] = static_cast<int>(explanation_.lines.size()) - 1;
  }
  return stated_[&lemma];
}

int NetWriter::add_escapes(Candidates left, const Lemma& lemma, std::vector<int> uses) {
  static_assert(kMostEscapes < kMostCitations);
  const Geometry& geometry = position_.geometry();
  const bool is_constraint = !lemma.constraints.empty();
  std::string text;
  if (left.empty()) {
    text = is_constraint ? fmt::format("Then the {} cannot be filled. {}", lemma.name, closing())
                         : fmt::format("Then no escape of the {} is left. {}", lemma.name, closing());
  } else {
    text = fmt::format("{} {}, {}", supposed_.empty() ? "So" : "Then",
                       left.size() == 1 ? candidate_name(geometry, left.front()) : one_holds_words(geometry, left),
                       is_constraint ? "by the " + lemma.name : "as no other escape of the " + lemma.name + " is left");
  }
  uses.push_back(stated_.at(&lemma));
  return add_line({supposed_, std::move(left), {}, {}, std::move(uses), std::move(text)});
}

int NetWriter::add_emptied(Truth truth, std::vector<int> uses) {
  const Geometry& geometry = position_.geometry();
  Candidates members = position_.candidates_of(truth);
  std::string text = fmt::format("Then {} cannot be {}{}, and has no {} left. {}", truth_name(geometry, truth),
                                 truth.is_cell() ? "" : "in ", option_list(geometry, truth, members),
                                 truth.is_cell() ? "digit" : "place", closing());
  return add_in_parts({supposed_, {}, {truth}, {}, std::move(uses), std::move(text)}, std::move(members));
}

int NetWriter::add_narrowing(const Derivation::Narrowing& narrowing, std::vector<int> uses) {
  const Geometry& geometry = position_.geometry();
  const std::string name = narrowing.relation->name(geometry);
  std::string text = narrowing.left.empty()
                         ? fmt::format("Then {} cannot be filled. {}", name, closing())
                         : fmt::format("Then {}, by {}", one_holds_words(geometry, narrowing.left), name);
  return add_line({supposed_,
                   narrowing.left,
                   narrowing.truths,
                   {},
                   std::move(uses),
                   std::move(text),
                   narrowing.relation->constraints()});
}

int NetWriter::add_completed(const Candidates& entry, std::vector<int> uses) {
  if (entry.size() == 1) {
    std::string text = fmt::format("Then {} could take another digit, giving two solutions. {}",
                                   cell_name(position_.geometry(), entry.front().cell), closing());
    return add_line({supposed_, {}, {}, {entry}, std::move(uses), std::move(text)});
  }
  std::string text =
      fmt::format("Then {} hold {}, a closed system whose digits can change places, giving two solutions. {}",
                  cell_list(position_.geometry(), cells_of(entry)), filling_words(entry), closing());
  return add_in_parts({supposed_, {}, {}, {entry}, std::move(uses), std::move(text)}, entry);
}

int NetWriter::add_either_way(Truth truth, Candidates ends, std::vector<int> uses) {
  const Geometry& geometry = position_.geometry();
  Candidates members = position_.candidates_of(truth);
  sort_unique(ends);
  std::string text = fmt::format("{} is {}{}. So {}", truth_name(geometry, truth), truth.is_cell() ? "" : "in ",
                                 option_list(geometry, truth, members), one_holds_words(geometry, ends));
  return add_in_parts({supposed_, std::move(ends), {truth}, {}, std::move(uses), std::move(text)}, std::move(members));
}

// `members` are those of the truth or closed entry that the line cites. Each part settles some of them, and leaves the
// rest to the next: in its `then` for a truth, and in its `if` for a closed entry.
int NetWriter::add_in_parts(Inference line, Candidates members) {
  constexpr int kMostUses = kMostCitations - 1;
  const Geometry& geometry = position_.geometry();
  const bool is_closed = !line.closed.empty();
  std::vector<int> waiting = std::exchange(line.uses, {});
  while (std::ssize(waiting) > kMostUses) {
    Inference part = line;
    part.uses.insert(part.uses.end(), waiting.begin(), waiting.begin() + kMostUses);
    std::erase_if(members, [&](Candidate member) {
      const auto settles = [&](int used) {
        const Inference& earlier = explanation_.lines[used];
        if (is_closed) return earlier.then == Candidates{member};
        if (earlier.supposed.size() > line.supposed.size() || earlier.then.empty()) {
          return earlier.supposed.back() == member;
        }
        return conflicts_with_all(geometry, member, earlier.then);
      };
      const auto strikes = [&](Candidate each) { return is_closed ? each == member : geometry.conflict(each, member); };
      return std::ranges::any_of(line.supposed, strikes) ||
             std::any_of(waiting.begin(), waiting.begin() + kMostUses, settles);
    });
    waiting.erase(waiting.begin(), waiting.begin() + kMostUses);
    Candidates& rest = is_closed ? part.supposed : part.then;
    for (const Candidate member : members) {
      if (!has_candidate(rest, member)) rest.push_back(member);
    }
    part.text = is_closed ? fmt::format("Then {} would complete a closed system", candidate_list(geometry, members))
                          : "That leaves " + candidate_list(geometry, part.then, "or");
    line.truths.clear();
    line.closed.clear();
    line.uses = {add_line(std::move(part))};
  }
  line.uses.insert(line.uses.end(), waiting.begin(), waiting.end());
  assert(std::ssize(line.truths) + std::ssize(line.closed) + std::ssize(line.uses) <= kMostCitations);
  return add_line(std::move(line));
}

void NetWriter::state(const Network& network, const std::vector<int>& truths) {
  for (const int truth : truths) {
    if (const Lemma* lemma = network.lemma(truth)) state(*lemma);
  }
}

int NetWriter::add_either_way(const Network& network, int truth, Candidates ends, std::vector<int> uses) {
  const Lemma* lemma = network.lemma(truth);
  if (lemma == nullptr) return add_either_way(network.truth(truth), std::move(ends), std::move(uses));
  sort_unique(ends);
  std::string text = fmt::format("{}. So {}",
                                 lemma->constraints.empty() ? "an escape of the " + lemma->name + " holds"
                                                            : "the " + lemma->name + " leaves no other case",
                                 one_holds_words(network.geometry(), ends));
  uses.push_back(stated_.at(lemma));
  return add_line({supposed_, std::move(ends), {}, {}, std::move(uses), std::move(text)});
}

std::optional<int> NetWriter::add(const Network& network, const Derivation& derivation,
                                  const std::vector<Candidates>& closed) {
  line_of_.resize(network.size());
  const auto lines_of = [&](std::vector<int> because) {
    for (int& each : because) each = line_of_[each];
    return because;
  };
  if (derivation.supposed) suppose(network.candidate(*derivation.supposed));
  std::optional<int> last;
  for (const Derivation::Line& line : derivation.lines) {
    const Candidate candidate = network.candidate(line.candidate);
    if (line.refutation) {
      last = add(network, *line.refutation, closed);
    } else if (line.narrowing) {
      last = add_narrowing(*line.narrowing, lines_of(line.because));
      if (line.narrowing->left.empty()) break;
    } else if (const Lemma* lemma = network.lemma(line.truth)) {
      last = add_escapes({candidate}, *lemma, lines_of(line.because));
    } else {
      last = add_single(candidate, network.truth(line.truth), lines_of(line.because));
    }
    line_of_[line.candidate] = last.value();
  }
  if (derivation.emptied) {
    const Lemma* lemma = network.lemma(*derivation.emptied);
    last = lemma != nullptr ? add_escapes({}, *lemma, lines_of(derivation.because))
                            : add_emptied(network.truth(*derivation.emptied), lines_of(derivation.because));
  }
  if (derivation.completed) last = add_completed(closed[*derivation.completed], lines_of(derivation.because));
  if (derivation.supposed) end_case();
  return last;
}

void cite_network(Deduction& deduction, const Network& network, const std::vector<int>& truths) {
  for (const int truth : truths) {
    if (network.lemma(truth) == nullptr) deduction.truths.push_back(network.truth(truth));
  }
  for (const int truth : truths) {
    if (const Lemma* lemma = network.lemma(truth)) cite_lemma(deduction, *lemma);
  }
}

std::string each_member_words(const Network& network, int truth) {
  const Lemma* lemma = network.lemma(truth);
  return lemma != nullptr
             ? (lemma->constraints.empty() ? "each escape of " : "each case of ") + lemma_with_article(*lemma)
             : "each candidate for " + truth_name(network.geometry(), network.truth(truth));
}

}  // namespace kempe
