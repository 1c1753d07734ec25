// Recursive descent. A bracket may open a condition or a set, so both share one grammar and the sorts tell them apart.

#include "kempe/rules/language/term_parser.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include <fmt/format.h>

#include "kempe/core/text.hpp"

namespace kempe::language {
namespace {

// Both keep the recursion of every later pass within the stack.
constexpr int kDeepest = 100;
constexpr std::size_t kMostTerms = 2000;

struct Function {
  std::string_view name;
  Op op;
  Sort result;
  Sort first;
  Sort second = Sort::kNothing;
};

constexpr std::array<Function, 7> kFunctions = {{{"candidates", Op::kCandidates, Sort::kDigits, Sort::kCells},
                                                 {"places", Op::kPlaces, Sort::kCells, Sort::kDigits, Sort::kCells},
                                                 {"peers", Op::kPeers, Sort::kCells, Sort::kCells},
                                                 {"overlap", Op::kOverlap, Sort::kCells, Sort::kHouses},
                                                 {"others", Op::kOthers, Sort::kDigits, Sort::kDigits},
                                                 {"open", Op::kOpen, Sort::kCondition, Sort::kCells},
                                                 {"sees", Op::kWithin, Sort::kCondition, Sort::kCells, Sort::kCells}}};

std::string_view sort_name(Sort sort) {
  constexpr std::array<std::string_view, 5> kNames = {"cells", "digits", "houses", "an empty set", "a condition"};
  return kNames.at(static_cast<std::size_t>(sort));
}

}  // namespace

bool is_reserved(std::string_view word) {
  constexpr std::array<std::string_view, 9> kWords = {"rule", "when",   "then", "and", "or",
                                                      "not",  "within", "from", "in"};
  return std::ranges::find(kWords, lower_case(word)) != kWords.end();
}

TermId TermParser::condition() { return as(Sort::kCondition, disjunction()); }

TermId TermParser::set_of(Sort sort) { return as(sort, sum()); }

TermParser::Operand TermParser::disjunction() {
  Operand left = conjunction();
  while (tokens_.at("or")) {
    const TermId first = as(Sort::kCondition, left);
    tokens_.take();
    left.id = add_condition(Op::kOr, first, as(Sort::kCondition, conjunction()));
  }
  return left;
}

TermParser::Operand TermParser::conjunction() {
  Operand left = negation();
  while (tokens_.at("and")) {
    const TermId first = as(Sort::kCondition, left);
    tokens_.take();
    left.id = add_condition(Op::kAnd, first, as(Sort::kCondition, negation()));
  }
  return left;
}

TermParser::Operand TermParser::negation() {
  const Token& start = tokens_.peek();
  bool negated = false;
  while (tokens_.accept("not")) negated = !negated;
  const bool has_not = &start != &tokens_.peek();
  const Operand operand = comparison();
  if (!has_not) return operand;
  const TermId inner = as(Sort::kCondition, operand);
  return {negated ? add_condition(Op::kNot, inner) : inner, &start};
}

TermParser::Operand TermParser::comparison() {
  const Token& start = tokens_.peek();
  if (start.type == Token::Type::kNumber || parameter_ahead() || (tokens_.at("count") && tokens_.at("(", 1))) {
    return {count_comparison(), &start};
  }
  const Operand left = sum();
  if (tokens_.accept("within")) return {combine(Op::kWithin, left, sum()), &start};
  const bool equal = tokens_.accept("=");
  if (!equal && !tokens_.accept("!=")) return left;
  const Operand right = sum();
  const TermId forth = combine(Op::kWithin, left, right);
  const TermId both = add_condition(Op::kAnd, forth, combine(Op::kWithin, right, left));
  return {equal ? both : add_condition(Op::kNot, both), &start};
}

TermId TermParser::count_comparison() {
  const Count left = count();
  const auto at_most = [&](Count less, Count more, int gap) {
    return add_condition(Op::kAtMost, less.set, more.set, more.offset - less.offset - gap);
  };
  if (tokens_.accept("<=")) return at_most(left, count(), 0);
  if (tokens_.accept("<")) return at_most(left, count(), 1);
  if (tokens_.accept(">=")) return at_most(count(), left, 0);
  if (tokens_.accept(">")) return at_most(count(), left, 1);
  const bool equal = tokens_.accept("=");
  if (!equal && !tokens_.accept("!=")) tokens_.fail_expecting("'=', '!=', '<', '<=', '>' or '>=' after a number");
  const Count right = count();
  const TermId forth = at_most(left, right, 0);
  const TermId both = add_condition(Op::kAnd, forth, at_most(right, left, 0));
  return equal ? both : add_condition(Op::kNot, both);
}

TermParser::Count TermParser::count() {
  if (!tokens_.at("count") || !tokens_.at("(", 1)) return {add(Op::kEmpty, Sort::kNothing), number()};
  tokens_.take();
  tokens_.take();
  const Operand set = sum();
  const TermId counted = as(sort_of(set) == Sort::kDigits ? Sort::kDigits : Sort::kCells, set);
  tokens_.expect(")");
  return {counted, sum_from(0)};
}

int TermParser::number() { return sum_from(simple_number()); }

int TermParser::sum_from(int value) {
  while (tokens_.at("+") || tokens_.at("-")) {
    const int sign = tokens_.take().text == "+" ? 1 : -1;
    value += sign * simple_number();
    if (std::abs(value) > kLargestNumber) {
      tokens_.fail(tokens_.last_taken(), fmt::format("expected a sum from -{0} to {0}", kLargestNumber));
    }
  }
  return value;
}

int TermParser::simple_number() {
  const std::optional<int> value = parameter_ahead();
  if (!value && tokens_.peek().type != Token::Type::kNumber) tokens_.fail_expecting("a number or a parameter of `for`");
  if (!value) return tokens_.take_number();
  tokens_.take();
  return *value;
}

std::optional<int> TermParser::parameter_ahead() const {
  for (const auto& [name, value] : form_.parameters) {
    if (name == tokens_.peek().text) return value;
  }
  return std::nullopt;
}

TermParser::Operand TermParser::sum() {
  Operand left = intersection();
  while (tokens_.at("+") || tokens_.at("-")) {
    const Op op = tokens_.take().text == "+" ? Op::kUnion : Op::kDifference;
    left.id = combine(op, left, intersection());
  }
  return left;
}

TermParser::Operand TermParser::intersection() {
  Operand left = atom();
  while (tokens_.accept("&")) left.id = combine(Op::kIntersection, left, atom());
  return left;
}

TermParser::Operand TermParser::atom() {
  const Token& start = tokens_.peek();
  if (++depth_ > kDeepest) tokens_.fail(start, fmt::format("expected at most {} levels of brackets", kDeepest));
  TermId id = kNoTerm;
  if (tokens_.accept("(")) {
    id = disjunction().id;
    tokens_.expect(")");
  } else if (tokens_.accept("{")) {
    id = list();
  } else if (start.type == Token::Type::kWord && !is_reserved(start.text)) {
    tokens_.take();
    id = tokens_.accept("(") ? call(start) : variable(start);
  } else {
    tokens_.fail_expecting(start.type == Token::Type::kNumber ? "a variable, since rules name no fixed digit"
                                                              : "a variable, a function, '{' or '('");
  }
  --depth_;
  return {id, &start};
}

TermId TermParser::list() {
  if (tokens_.accept("}")) return add(Op::kEmpty, Sort::kNothing);
  Operand all = sum();
  if (sort_of(all) == Sort::kCondition) tokens_.fail(*all.token, "expected a set, found a condition");
  while (tokens_.accept(",")) all.id = combine(Op::kUnion, all, sum());
  if (!tokens_.accept("}")) tokens_.fail_expecting("',' or '}'");
  return all.id;
}

TermId TermParser::call(const Token& name) {
  const std::string lower = lower_case(name.text);
  if (lower == "distinct") {
    std::vector<Operand> operands = {sum()};
    tokens_.expect(",");
    operands.push_back(sum());
    while (tokens_.accept(",")) operands.push_back(sum());
    if (!tokens_.accept(")")) tokens_.fail_expecting("',' or ')'");
    return distinct(operands);
  }
  if (lower == "count") tokens_.fail(name, "expected a set, found a number");
  const auto* const function = std::ranges::find(kFunctions, lower, &Function::name);
  if (function == kFunctions.end()) {
    tokens_.fail(name,
                 fmt::format("expected candidates, places, peers, overlap, others, count, distinct, sees or open, "
                             "found '{}'",
                             excerpt(name.text)));
  }
  const TermId first = set_of(function->first);
  TermId second = kNoTerm;
  if (function->second != Sort::kNothing) {
    tokens_.expect(",");
    second = set_of(function->second);
  }
  tokens_.expect(")");
  if (lower == "sees") second = add(Op::kPeers, Sort::kCells, second);
  return add(function->op, function->result, first, second);
}

TermId TermParser::distinct(const std::vector<Operand>& operands) {
  TermId all = kNoTerm;
  for (std::size_t i = 1; i < operands.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const TermId pair = combine(Op::kDiffer, operands[j], operands[i]);
      all = all == kNoTerm ? pair : add_condition(Op::kAnd, all, pair);
    }
  }
  return all;
}

TermId TermParser::variable(const Token& name) {
  const auto found = std::ranges::find(form_.variables, name.text, &Variable::name);
  if (found == form_.variables.end()) {
    tokens_.fail(name, fmt::format("expected a declared variable, found '{}'", excerpt(name.text)));
  }
  return add(Op::kVariable, found->sort(), kNoTerm, kNoTerm, static_cast<int>(found - form_.variables.begin()));
}

TermId TermParser::add(Op op, Sort sort, TermId left, TermId right, int number) {
  const Term term{op, sort, left, right, number};
  const auto id = static_cast<TermId>(std::ranges::find(form_.terms, term) - form_.terms.begin());
  if (id == std::ssize(form_.terms)) form_.terms.push_back(term);
  if (form_.terms.size() > kMostTerms) {
    tokens_.fail(tokens_.peek(), fmt::format("expected a rule of at most {} terms", kMostTerms));
  }
  return id;
}

TermId TermParser::add_condition(Op op, TermId left, TermId right, int number) {
  return add(op, Sort::kCondition, left, right, number);
}

// Houses stay houses only where they are gathered or told apart. Elsewhere they stand for their cells.
TermId TermParser::combine(Op op, Operand left, Operand right) {
  Sort sort = sort_of(left) == Sort::kNothing ? sort_of(right) : sort_of(left);
  const bool keeps_houses = (op == Op::kUnion || op == Op::kDiffer) && sort_of(right) != Sort::kCells;
  if (sort == Sort::kCondition || (sort == Sort::kHouses && !keeps_houses)) sort = Sort::kCells;
  const TermId first = as(sort, left);
  const TermId second = as(sort, right);
  return add(op, op == Op::kWithin || op == Op::kDiffer ? Sort::kCondition : sort, first, second);
}

TermId TermParser::as(Sort sort, Operand operand) {
  const Sort own = sort_of(operand);
  if (own == sort) return operand.id;
  if (sort == Sort::kCondition) tokens_.fail_expecting("'within', '=' or '!=' after a set");
  if (own == Sort::kNothing) return operand.id;
  if (own == Sort::kHouses && sort == Sort::kCells) return cells_of(operand.id);
  tokens_.fail(*operand.token, fmt::format("expected {}, found {}", sort_name(sort), sort_name(own)));
}

TermId TermParser::cells_of(TermId houses) {
  const Term term = form_.terms[houses];
  if (term.sort == Sort::kNothing) return houses;
  if (term.op == Op::kVariable) return add(Op::kCellsOf, Sort::kCells, houses);
  const TermId left = cells_of(term.left);
  return add(Op::kUnion, Sort::kCells, left, cells_of(term.right));
}

}  // namespace kempe::language
