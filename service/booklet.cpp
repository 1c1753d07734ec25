#include "kempe/service/booklet.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "kempe/picture/booklet.hpp"

namespace kempe::service {
namespace {

BookletPuzzle booklet_puzzle(const BookletEntry& entry) {
  constexpr std::array<const char*, kStrata.size()> kGrades = {"Easy", "Medium", "Hard"};
  if (const std::optional<std::string_view> level = entry.ratings.level) {
    const char* const grade = kGrades.at(*level == "singles" ? 0 : *level == "basics" ? 1 : 2);
    return {entry.position, entry.ratings.solution, grade, fmt::format("Level: {}", *level)};
  }
  const HumanPrediction human = entry.ratings.human.value_or(HumanPrediction());
  std::string ratings = "Explainer " + rating_text(entry.ratings.explainer.value_or(NamedRating()).er);
  // The seconds of a model that was fitted to labels only order the puzzles.
  if (!human.is_stuck && human.grade.empty())
    ratings += fmt::format(" · about {} min", std::max(1L, std::lround(human.seconds / 60)));
  return {entry.position, entry.ratings.solution,
          human.grade.empty() ? kGrades.at(static_cast<std::size_t>(human.stratum)) : human.grade, ratings};
}

}  // namespace

Booklet::Booklet(const BookletRequest& request)
    : title_(request.title),
      rating_({.scales = {.explainer = true, .human = true},
               .model = request.model,
               .marks = request.model && request.model->range.marks}),
      levels_({.scales = {.level = true}}) {}

BookletEntry Booklet::graded(const Position& position, const Deadline& deadline) const {
  Ratings ratings = (position.geometry().is_plain() ? rating_ : levels_).rate(position, deadline).ratings;
  if (!ratings.failure) return {position, std::move(ratings)};
  if (ratings.failure == Status::kTimeout) throw TimedOut();
  throw InputError(ratings.failure == Status::kNone ? "the puzzle has no solution"
                                                    : "the puzzle has several solutions");
}

std::string Booklet::html(const std::vector<BookletEntry>& entries) const {
  std::vector<BookletPuzzle> puzzles;
  puzzles.reserve(entries.size());
  for (const BookletEntry& entry : entries) puzzles.push_back(booklet_puzzle(entry));
  return booklet_page(title_, puzzles);
}

}  // namespace kempe::service
