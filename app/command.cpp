#include "kempe/app/command.hpp"

#include <charconv>
#include <cmath>
#include <optional>
#include <type_traits>
#include <utility>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "kempe/core/text.hpp"
#include "kempe/core/types.hpp"

namespace kempe {
namespace {

// CLI11 reports an unknown command only as a missing one.
void reject_unknown_command(const CLI::App& app, int count, const char* const* arguments) {
  if (count < 2 || arguments[1][0] == '-') return;
  const auto is_named = [&](const CLI::App* command) { return command->get_name() == arguments[1]; };
  if (app.get_subcommands(is_named).empty()) {
    throw InputError(std::string("unknown command '") + arguments[1] + "'; `kempe --help` lists the commands");
  }
}

CommandInfo info_of(const CLI::App& app, const std::string& above) {
  CommandInfo info{above + app.get_name(), app.get_description(), app.get_footer()};
  for (const CLI::Option* option : app.get_options()) {
    if (option->get_group().empty()) continue;  // hidden
    CommandInfo::Parameter parameter{option->get_name(), option->get_description(), option->get_expected_min() > 0};
    // CLI11 keeps the words of one_of only as text, as in "TEXT:{auto,native,z3}".
    const std::string type = option->get_type_name();
    if (const std::size_t brace = type.find('{'); brace != std::string::npos) {
      for (const std::string_view word : tokens(std::string_view(type).substr(brace), "{,}"))
        parameter.choices.emplace_back(word);
    }
    info.parameters.push_back(std::move(parameter));
  }
  for (const CLI::App* below : app.get_subcommands([](const CLI::App* each) { return !each->get_group().empty(); })) {
    info.commands.push_back(info_of(*below, info.name + ' '));
  }
  return info;
}

// CLI11 would read 010 as octal, and 0x10 as hexadecimal. It gets the number written plainly.
template <class Number>
std::string as_decimal(std::string& text) {
  std::string_view figures = trim(text);
  if (figures.starts_with('+')) figures.remove_prefix(1);
  Number number{};
  const auto [end, error] = std::from_chars(figures.data(), figures.data() + figures.size(), number);
  if (error == std::errc::result_out_of_range) return fmt::format("'{}' is out of range", excerpt(text));
  if (error != std::errc() || end != figures.data() + figures.size() || std::isnan(number)) {
    return fmt::format("'{}' is not a {}decimal number", excerpt(text), std::is_integral_v<Number> ? "whole " : "");
  }
  text = fmt::to_string(number);
  return {};
}

}  // namespace

CommandInfo Command::info() const { return info_of(*app_, ""); }

CommandArgument& CommandArgument::required() {
  option_->required();
  return *this;
}

// CLI11's own validators print the limits of `double` in their messages.
CommandArgument& CommandArgument::positive() {
  option_->check(CLI::Validator(
      [](const std::string& text) {
        double value = 0;
        return CLI::detail::lexical_cast(text, value) && value > 0 ? "" : "'" + text + "' is not a number above 0";
      },
      ""));
  return *this;
}

CommandArgument& CommandArgument::between(long low, long high) {
  option_->check(CLI::Range(low, high));
  return *this;
}

CommandArgument& CommandArgument::one_of(const std::vector<std::string>& words) {
  option_->check(CLI::IsMember(words));
  return *this;
}

CommandArgument& CommandArgument::repeatable() {
  option_->allow_extra_args(false);
  return *this;
}

Command Command::add(const std::string& name, const std::string& summary, Run run) {
  Command command(*app_->add_subcommand(name, summary), *options_, *exit_);
  command.app_->callback([options = options_, exit = exit_, run = std::move(run)] { *exit = run(*options); });
  return command.flag("--json", options_->json, "Print one JSON object a line, and nothing else");
}

Command Command::add_group(const std::string& name, const std::string& summary) {
  return {*app_->add_subcommand(name, summary)->require_subcommand(1), *options_, *exit_};
}

template <class Value>
CommandArgument Command::takes(const std::string& name, Value& value, const std::string& help) {
  CLI::Option* option = app_->add_option(name, value, help);
  // An optional's optional is itself, so this is the type within.
  using Plain = typename decltype(std::optional(value))::value_type;
  if constexpr (std::is_arithmetic_v<Plain>) option->transform(CLI::Validator(as_decimal<Plain>, ""));
  return CommandArgument(option);
}
template CommandArgument Command::takes(const std::string&, std::string&, const std::string&);
template CommandArgument Command::takes(const std::string&, std::vector<std::string>&, const std::string&);
template CommandArgument Command::takes(const std::string&, std::optional<std::string>&, const std::string&);
template CommandArgument Command::takes(const std::string&, int&, const std::string&);
template CommandArgument Command::takes(const std::string&, long&, const std::string&);
template CommandArgument Command::takes(const std::string&, std::optional<int>&, const std::string&);
template CommandArgument Command::takes(const std::string&, std::optional<double>&, const std::string&);

Command& Command::flag(const std::string& name, bool& value, const std::string& help) {
  app_->add_flag(name, value, help);
  return *this;
}

Command& Command::hidden_flag(const std::string& name, bool& value) {
  app_->add_flag(name, value)->group("");
  return *this;
}

Command& Command::reads() {
  return reads("INPUT", "A file, - for standard input, or the puzzle itself").has_alphabet();
}

Command& Command::has_alphabet() {
  takes("--alphabet,--colours", options_->alphabet,
        "The input's digits in order, as in 1-9A-G, A-P or 0-F, or the number of a graph's colours; detected by "
        "default. Output uses 1-9A-Z");
  return *this;
}

Command& Command::reads(const std::string& name, const std::string& what, const std::string& timeout) {
  takes(name, options_->input, what).required();
  return has_geometry().has_limits(timeout);
}

Command& Command::has_geometry() {
  takes("--geometry", options_->geometry,
        "classic (the default), a block shape such as 2x3, latin, jigsaw:REGIONS, samurai, or a file of houses; "
        "each with any of +diagonals, +windoku, +disjoint, +anti-knight, +anti-king");
  return *this;
}

Command& Command::has_limits(const std::string& timeout) {
  takes("--threads", options_->threads,
        "Threads to use; by default all cores, within any CPU quota. The output is the same")
      .between(1, 4096);
  takes("--timeout", options_->timeout, timeout).positive();
  return *this;
}

Command& Command::selects_rules(const std::string& help) {
  takes("--rules", options_->rules, help);
  takes("--rule-file", options_->rule_files,
        "Add rules written as text: a file, a folder of them, library or library:NAME. May be repeated")
      .repeatable();
  return *this;
}

Command& Command::bounds_chains() {
  takes("--max-length", options_->max_length, "The most links of a whip or a braid; by default 10").between(1, 1000);
  return *this;
}

Command& Command::finds_steps() {
  flag("--no-check", options_->no_check, "Do not have Z3 check the steps");
  flag("--unbounded", options_->unbounded, "Lift the bounds of costly rules");
  return selects_rules().bounds_chains();
}

Command& Command::writes(const std::vector<std::string>& formats) {
  takes("--to", options_->format, "The format to write").required().one_of(formats);
  return *this;
}

Command& Command::shows(const std::vector<std::string>& examples) {
  std::string path;
  for (const CLI::App* app = app_; app != nullptr; app = app->get_parent()) path.insert(0, app->get_name() + ' ');
  std::string footer = "Examples:";
  for (const std::string& example : examples) footer.append("\n  ").append(path).append(example);
  app_->footer(footer);
  return *this;
}

Exit parse_and_run(int count, const char* const* arguments, const std::string& summary, const std::string& version,
                   const std::string& footer, const std::function<void(Command&)>& declare) {
  Options options;
  Exit exit = Exit::kYes;
  CLI::App app(summary, "kempe");
  app.footer(footer);
  app.require_subcommand(1);
  app.set_version_flag("--version", version);
  Command root(app, options, exit);
  declare(root);
  reject_unknown_command(app, count, arguments);
  try {
    app.parse(count, arguments);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? Exit::kYes : Exit::kBadInput;
  }
  return exit;
}

}  // namespace kempe
