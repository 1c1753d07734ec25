#include "kempe/solver/play.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "kempe/core/clashes.hpp"
#include "kempe/core/text.hpp"
#include "kempe/core/words.hpp"
#include "kempe/solver/engine.hpp"

namespace kempe {

Play::Play(const Position& position) : start_(position.start()) {
  for (Cell cell = 0; cell < geometry().cell_count(); ++cell) {
    if (position.is_filled(cell) && !position.is_given(cell))
      moves_.push_back({true, {cell, position.filling()[cell]}});
  }
  for (const Candidate candidate : position.deleted()) {
    if (start_.has(candidate)) moves_.push_back({false, candidate});
  }
}

void Play::make(std::string_view move) {
  const std::size_t at = move.find_first_of("=-+");
  const std::optional<int> number = at == std::string_view::npos ? std::nullopt : parse_int(move.substr(at + 1));
  if (!number) throw InputError("expected a form such as r5c6=3, r5c6=0, r5c6-3 or r5c6+3");
  const bool enters = move[at] == '=';
  const Candidate candidate{parse_cell(geometry(), move.substr(0, at)), *number - 1};
  if (*number < (enters ? 0 : 1) || *number > geometry().size()) {
    throw InputError(fmt::format("the digit is outside 1 to {}", geometry().size()));
  }
  if (start_.is_given(candidate.cell)) throw InputError("its cell holds a given");
  std::erase_if(moves_, [&](const Move& old) {
    return old.enters == enters && (enters ? old.candidate.cell == candidate.cell : old.candidate == candidate);
  });
  if (move[at] != '+' && candidate.digit != kBlank) moves_.push_back({enters, candidate});
}

Position Play::after(const std::vector<Move>& moves) const {
  Position position = start_;
  for (const auto& [enters, candidate] : moves) {
    if (enters) {
      position.place(candidate);
    } else {
      position.remove(candidate);
    }
  }
  return position;
}

bool Play::is_beyond_marks(const Move& move) const {
  return move.enters && !start_.starting_marks(move.candidate.cell).contains(move.candidate.digit);
}

std::optional<Candidate> Play::entry_beyond_marks() const {
  const auto found = std::ranges::find_if(moves_, [&](const Move& move) { return is_beyond_marks(move); });
  return found == moves_.end() ? std::nullopt : std::optional(found->candidate);
}

std::vector<Cell> Play::clashes() const {
  const Filling filling = position().filling();
  const WideCells clashing = clashing_cells(geometry(), filling);
  std::vector<Cell> cells;
  for (Cell cell = 0; cell < geometry().cell_count(); ++cell) {
    if (filling[cell] == kBlank) continue;
    if (clashing.contains(cell) || is_beyond_marks({true, {cell, filling[cell]}})) {
      cells.push_back(cell);
    }
  }
  return cells;
}

std::vector<DigitSet> Play::struck() const {
  const Position now = position();
  const Position unstruck(now.shared_geometry(), now.filling());
  std::vector<DigitSet> digits(geometry().cell_count());
  for (Cell cell = 0; cell < geometry().cell_count(); ++cell) {
    digits[cell] = (unstruck.candidates(cell) & now.starting_marks(cell)) - now.candidates(cell);
  }
  return digits;
}

// Each move only takes solutions away, so a binary search finds the one that takes the last.
std::optional<Play::Move> Play::first_mistake(const Deadline& deadline) const {
  const Position now = position();
  std::vector<Move> shown = moves_;
  std::erase_if(shown, [&](const Move& move) { return !move.enters && now.is_filled(move.candidate.cell); });
  const auto first = std::partition_point(shown.begin(), shown.end(), [&](const Move& last) {
    const std::vector<Move> made(shown.begin(), shown.begin() + (&last - shown.data()) + 1);
    if (std::ranges::any_of(made, [&](const Move& move) { return is_beyond_marks(move); })) return false;
    return count_solutions(after(made), 1, Engine::kAutomatic, deadline).count > 0;
  });
  return first == shown.end() ? std::nullopt : std::optional(*first);
}

std::string Play::name_of(const Move& move) const {
  return fmt::format("{}{}{}", cell_name(geometry(), move.candidate.cell), move.enters ? '=' : '-',
                     move.candidate.digit + 1);
}

}  // namespace kempe
