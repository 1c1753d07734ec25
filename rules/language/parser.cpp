// The statements of a rule file. The body of a rule is read once for each value of its parameters, so that a form
// holds only plain numbers.

#include "kempe/rules/language/parser.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "kempe/core/text.hpp"
#include "kempe/rules/language/term_parser.hpp"

namespace kempe::language {
namespace {

using Parameters = std::vector<std::pair<std::string, int>>;

constexpr std::size_t kMostParameters = 16;
constexpr std::size_t kMostRules = 4096;
constexpr std::size_t kLongestRule = 1 << 16;  // bytes, with its comment

constexpr std::array<std::string_view, 8> kKindNames = {"cell",   "digit", "house", "row",
                                                        "column", "block", "band",  "stack"};

// All that follows the first line of a rule, for one value of its parameters.
class BodyParser {
 public:
  BodyParser(Tokens& tokens, TextRule& rule, Form& form)
      : tokens_(tokens), rule_(rule), form_(form), terms_(tokens, form) {}

  void read() {
    while (!tokens_.at("when") && !tokens_.at("then")) read_statement();
    while (tokens_.at("when")) {
      const Token& start = tokens_.take();
      add_conditions(terms_.condition());
      if (form_.conditions.size() > kMostConditions) {
        tokens_.fail(start, fmt::format("expected at most {} conditions", kMostConditions));
      }
    }
    if (!tokens_.accept("then")) tokens_.fail_expecting("'and', 'or' or 'then'");
    do {
      read_conclusion();
    } while (tokens_.accept("and") || tokens_.accept("then"));
  }

 private:
  void read_statement() {
    if (tokens_.accept("assume")) {
      tokens_.expect("unique");
      form_.assumes_unique = true;
    } else if (tokens_.at("before") || tokens_.at("after")) {
      if (std::exchange(has_place_, true)) tokens_.fail(tokens_.peek(), "expected only one 'before' or 'after'");
      std::string& neighbour = lower_case(tokens_.take().text) == "before" ? rule_.before : rule_.after;
      neighbour = lower_case(tokens_.take_name("the name of a rule or group"));
    } else if (tokens_.at("diagram")) {
      read_diagram();
    } else {
      read_declaration();
    }
  }

  void read_declaration() {
    std::string word = lower_case(tokens_.peek().text);
    const bool is_set = word.ends_with('s');
    if (is_set) word.pop_back();
    const auto* const kind = std::ranges::find(kKindNames, word);
    if (kind == kKindNames.end()) {
      tokens_.fail_expecting("a declaration such as 'cell a' or 'digits[2] ds', 'assume unique', 'diagram' or 'when'");
    }
    tokens_.take();
    const int size = is_set ? read_size() : 1;
    do {
      declare(tokens_.peek(), {"", static_cast<Kind>(kind - kKindNames.begin()), size, is_set});
      tokens_.take();
    } while (tokens_.accept(","));
  }

  int read_size() {
    tokens_.expect("[");
    const Token& start = tokens_.peek();
    const int size = terms_.number();
    if (size < 0) tokens_.fail(start, fmt::format("expected a size of 0 or more, found {}", size));
    tokens_.expect("]");
    return size;
  }

  void declare(const Token& name, Variable variable) {
    if (name.type != Token::Type::kWord || is_reserved(name.text)) tokens_.fail_expecting("the name of a variable");
    if (std::ranges::count(form_.variables, name.text, &Variable::name) > 0 ||
        std::ranges::count(form_.parameters, name.text, &Parameters::value_type::first) > 0) {
      tokens_.fail(name, fmt::format("expected a new name, found '{}', which is declared already", name.text));
    }
    if (form_.variables.size() == kMostVariables) {
      tokens_.fail(name, fmt::format("expected at most {} variables", kMostVariables));
    }
    variable.name = name.text;
    form_.variables.push_back(std::move(variable));
  }

  void read_diagram() {
    if (!form_.diagram.empty()) tokens_.fail(tokens_.peek(), "expected only one diagram");
    const Token& start = tokens_.take();
    DrawnCell at;
    while (!tokens_.accept("end")) {
      if (tokens_.at("-") || tokens_.at("+")) {
        skip_line_between_bands(at);
      } else {
        read_diagram_row(at);
        ++at.row;
      }
    }
    if (form_.diagram.empty()) tokens_.fail(start, "expected a diagram with a named cell");
  }

  void skip_line_between_bands(DrawnCell& at) {
    const int line = tokens_.peek().line;
    while (tokens_.peek().line == line && (tokens_.at("-") || tokens_.at("+") || tokens_.at("|"))) tokens_.take();
    if (at.row > 0) at = {.band = at.band + 1};
  }

  void read_diagram_row(DrawnCell at) {
    for (const int line = tokens_.peek().line; tokens_.peek().line == line; tokens_.take()) {
      const Token& token = tokens_.peek();
      if (tokens_.at("|")) {
        if (std::exchange(at.column, 0) > 0) ++at.stack;
      } else if (tokens_.at(".") || tokens_.at("..")) {
        at.column += static_cast<int>(token.text.size());
      } else if (token.type == Token::Type::kWord && !is_reserved(token.text) && !tokens_.at("end")) {
        at.variable = drawn_variable(token);
        form_.diagram.push_back(at);
        ++at.column;
      } else {
        tokens_.fail_expecting("a name, '.', '|', a line of '-', or 'end' on a line of its own");
      }
    }
  }

  int drawn_variable(const Token& name) {
    const auto index = std::ranges::find(form_.variables, name.text, &Variable::name) - form_.variables.begin();
    if (index == std::ssize(form_.variables) || form_.variables[index].kind != Kind::kDrawn) {
      declare(name, {"", Kind::kDrawn, 0});
    }
    Variable& variable = form_.variables[index];
    variable.is_set = ++variable.size > 1;
    return static_cast<int>(index);
  }

  void add_conditions(TermId id) {
    const Term term = form_.terms[id];
    if (term.op == Op::kAnd) {
      add_conditions(term.left);
      add_conditions(term.right);
    } else if (std::ranges::count(form_.conditions, id) == 0) {
      form_.conditions.push_back(id);
    }
  }

  void read_conclusion() {
    Conclusion conclusion{.places = tokens_.accept("place")};
    if (!conclusion.places && !tokens_.accept("remove")) tokens_.fail_expecting("'remove' or 'place'");
    conclusion.digits = terms_.set_of(Sort::kDigits);
    tokens_.expect(conclusion.places ? "in" : "from");
    conclusion.cells = terms_.set_of(Sort::kCells);
    form_.conclusions.push_back(conclusion);
  }

  Tokens& tokens_;
  TextRule& rule_;
  Form& form_;
  TermParser terms_;
  bool has_place_ = false;
};

// Reads `n in 1..4`, and gives each of the choices so far with each value of n. A range may use earlier parameters.
std::vector<Parameters> read_range(Tokens& tokens, const std::vector<Parameters>& choices) {
  constexpr std::size_t kMostForms = 256;
  const Token& name = tokens.peek();
  if (name.type != Token::Type::kWord || is_reserved(name.text) ||
      std::ranges::count(choices.front(), name.text, &Parameters::value_type::first) > 0) {
    tokens.fail_expecting("the name of a new parameter");
  }
  if (choices.front().size() == kMostParameters) {
    tokens.fail(name, fmt::format("expected at most {} parameters", kMostParameters));
  }
  tokens.take();
  tokens.expect("in");
  const Token& first = tokens.peek();
  const std::size_t start = tokens.place();
  std::vector<Parameters> longer;
  for (const Parameters& choice : choices) {
    tokens.go_to(start);
    Form form{.parameters = choice};
    const int low = TermParser(tokens, form).number();
    tokens.expect("..");
    const int high = TermParser(tokens, form).number();
    for (int value = low; value <= high; ++value) {
      if (longer.size() == kMostForms) tokens.fail(first, fmt::format("expected at most {} values in all", kMostForms));
      longer.emplace_back(choice).emplace_back(name.text, value);
    }
  }
  if (longer.empty()) tokens.fail(first, "expected a range from low to high");
  return longer;
}

std::vector<Parameters> read_parameters(Tokens& tokens) {
  std::vector<Parameters> choices(1);
  if (!tokens.accept("for")) return choices;
  do {
    choices = read_range(tokens, choices);
  } while (tokens.accept(",") || tokens.accept("for"));
  // The cheapest forms go first.
  std::ranges::stable_sort(choices, {}, [](const Parameters& choice) {
    int sum = 0;
    for (const auto& [name, value] : choice) sum += value;
    return sum;
  });
  return choices;
}

// Keeps the lines from `first` to `last`, counted from 1, with the comment right above them.
void keep_source(TextRule& rule, const std::vector<std::string_view>& lines, int first, int last) {
  int top = first;
  while (top > 1 && trim(lines[top - 2]).starts_with('#')) --top;
  for (int line = top; line <= last; ++line) rule.text.append(lines[line - 1]).append("\n");
  for (int line = top; line < first; ++line) {
    rule.summary.append(rule.summary.empty() ? "" : " ").append(trim(trim(lines[line - 1]).substr(1)));
  }
}

TextRule read_rule(Tokens& tokens) {
  tokens.expect("rule");
  TextRule rule{.name = tokens.take_name("the name of the rule")};
  const std::vector<Parameters> choices = read_parameters(tokens);
  const std::size_t body = tokens.place();
  for (const Parameters& choice : choices) {
    tokens.go_to(body);
    Form form{.parameters = choice};
    BodyParser(tokens, rule, form).read();
    rule.forms.push_back(std::move(form));
  }
  return rule;
}

void read_version(Tokens& tokens) {
  if (!tokens.accept("version")) return;
  const Token& number = tokens.peek();
  const int version = tokens.take_number();
  if (version < 1 || version > kVersion) {
    tokens.fail(number,
                fmt::format("expected version {}, the newest that this kempe reads, found {}", kVersion, version));
  }
}

}  // namespace

std::vector<TextRule> parse_rules(std::string_view text, const std::string& file) {
  const std::vector<std::string_view> lines = split(text, "\n");
  Tokens tokens(text, file);
  std::vector<TextRule> rules;
  do {
    read_version(tokens);  // files that were joined have one at the start of each part
    if (!rules.empty() && !tokens.at("rule")) tokens.fail_expecting("'and', another rule or the end of the file");
    const Token& start = tokens.peek();
    if (rules.size() == kMostRules) tokens.fail(start, fmt::format("expected at most {} rules in a file", kMostRules));
    TextRule& rule = rules.emplace_back(read_rule(tokens));
    rule.origin = fmt::format("{}:{}", file, start.line);
    keep_source(rule, lines, start.line, tokens.last_taken().line);
    if (rule.text.size() > kLongestRule) {
      tokens.fail(start, fmt::format("expected a rule of at most {} bytes, with its comment", kLongestRule));
    }
  } while (tokens.peek().type != Token::Type::kEnd);
  return rules;
}

}  // namespace kempe::language
