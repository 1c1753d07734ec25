#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "kempe/rules/language/text_rule.hpp"
#include "kempe/rules/language/tokens.hpp"

namespace kempe::language {

// Reads conditions, sets and numbers into the terms of a form, and checks their sorts. Throws InputError.
class TermParser {
 public:
  TermParser(Tokens& tokens, Form& form) : tokens_(tokens), form_(form) {}

  TermId condition();
  TermId set_of(Sort sort);
  // A sum of numbers and parameters.
  int number();

 private:
  // A term with the token where it starts, for messages.
  struct Operand {
    TermId id = kNoTerm;
    const Token* token = nullptr;
  };
  // count(set) + offset
  struct Count {
    TermId set = kNoTerm;
    int offset = 0;
  };

  Operand disjunction();
  Operand conjunction();
  Operand negation();
  Operand comparison();
  TermId count_comparison();
  Count count();
  Operand sum();
  Operand intersection();
  Operand atom();
  TermId list();
  TermId call(const Token& name);
  TermId distinct(const std::vector<Operand>& operands);
  TermId variable(const Token& name);
  std::optional<int> parameter_ahead() const;
  int simple_number();
  int sum_from(int value);

  TermId add(Op op, Sort sort, TermId left = kNoTerm, TermId right = kNoTerm, int number = 0);
  TermId add_condition(Op op, TermId left, TermId right = kNoTerm, int number = 0);
  TermId combine(Op op, Operand left, Operand right);
  TermId as(Sort sort, Operand operand);
  TermId cells_of(TermId houses);
  Sort sort_of(Operand operand) const { return form_.terms[operand.id].sort; }

  Tokens& tokens_;
  Form& form_;
  int depth_ = 0;
};

// Whether the word would be misread as the name of a variable.
bool is_reserved(std::string_view word);

}  // namespace kempe::language
