// manual: the man page and the shell completion, written from the commands themselves so that they cannot drift.

#include <iostream>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "kempe/app/command.hpp"
#include "kempe/core/text.hpp"
#include "kempe/service/notices.hpp"
#include "kempe/service/rules.hpp"

namespace kempe {
namespace {

bool is_flag(const CommandInfo::Parameter& parameter) { return parameter.name.starts_with('-'); }

// Lines that roff prints as they are. It may break a list of choices after a bar.
std::string roff(std::string_view text) {
  std::string escaped;
  for (const std::string_view line : split(text, "\n")) {
    escaped += "\\&";
    for (const char letter : line) {
      if (letter == '\\') {
        escaped += "\\e";
      } else if (letter == '\'') {
        escaped += "\\(aq";
      } else if (letter == '|') {
        escaped += "|\\:";
      } else {
        escaped += letter == '-' ? "\\-" : std::string(1, letter);
      }
    }
    escaped += '\n';
  }
  return escaped;
}

std::string man_section(const CommandInfo& command) {
  std::string usage = command.name;
  std::string list;
  for (const CommandInfo::Parameter& parameter : command.parameters) {
    if (parameter.name == "--help") continue;
    std::string term = parameter.name;
    if (!is_flag(parameter)) {
      usage += ' ' + term;
    } else if (parameter.takes_value) {
      term += ' ' + (parameter.choices.empty() ? "VALUE" : fmt::format("{}", fmt::join(parameter.choices, "|")));
    }
    list += ".TP\n.B " + roff(term) + roff(parameter.help);
  }
  std::string text = ".SS " + roff(usage) + roff(command.summary + '.') + list;
  if (command.commands.empty() && !command.footer.empty()) text += ".PP\n.nf\n" + roff(command.footer) + ".fi\n";
  for (const CommandInfo& below : command.commands) text += man_section(below);
  return text;
}

std::string man_page(const CommandInfo& kempe) {
  std::string text = ".TH KEMPE 1 \"\" \"kempe " KEMPE_VERSION
                     "\"\n.ad l\n"
                     ".SH NAME\nkempe \\- explain Sudoku, and prove its rules\n"
                     ".SH SYNOPSIS\n.B kempe\n.I COMMAND\n.RI [ ARGUMENT ...]\n.SH DESCRIPTION\n" +
                     roff(kempe.summary) + ".PP\n.nf\n" + roff(kempe.footer) + ".fi\n.SH COMMANDS\n";
  for (const CommandInfo& command : kempe.commands) text += man_section(command);
  return text +
         ".SH FILES\nUnder the prefix of the installation, the manual is in\n.IR share/doc/kempe ,\n"
         "and the rule library and the examples are in\n.IR share/kempe .\n";
}

// The cases of the completion function: for the words so far, what may come next.
void add_cases(const CommandInfo& command, std::string& names, std::string& values, std::string& others) {
  std::vector<std::string> flags;
  std::vector<std::string> words;
  for (const CommandInfo& below : command.commands) {
    words.push_back(below.name.substr(command.name.size() + 1));
    names += fmt::format("{}'{}'", names.empty() ? "" : " | ", below.name);
    add_cases(below, names, values, others);
  }
  for (const CommandInfo::Parameter& parameter : command.parameters) {
    if (!is_flag(parameter)) {
      words.insert(words.end(), parameter.choices.begin(), parameter.choices.end());
      continue;
    }
    flags.push_back(parameter.name);
    if (!parameter.takes_value) continue;
    values +=
        fmt::format("    '{} {}') words={} ;;\n", command.name, parameter.name,
                    parameter.name == "--rules" ? "$rules" : fmt::format("'{}'", fmt::join(parameter.choices, " ")));
  }
  others += fmt::format("        '{}') flags='{}' words='{}' ;;\n", command.name, fmt::join(flags, " "),
                        fmt::join(words, " "));
}

std::string bash_completion(const CommandInfo& kempe) {
  std::set<std::string> rules;
  for (const service::RuleInfo& rule : service::rules()) {
    rules.insert(rule.name);
    rules.insert(rule.groups.begin(), rule.groups.end());
  }
  std::string names;
  std::string values;
  std::string others;
  add_cases(kempe, names, values, others);
  return fmt::format(R"(# Completion of kempe for bash. Where it has no word to offer, bash offers files.
_kempe() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} command=kempe flags='' words='' head='' i
  local rules='{}'
  for ((i = 1; i < COMP_CWORD; i++)); do
    case "$command ${{COMP_WORDS[i]}}" in
      {}) command+=" ${{COMP_WORDS[i]}}" ;;
    esac
  done
  case "$command ${{COMP_WORDS[COMP_CWORD - 1]}}" in
{}    *)
      case $command in
{}      esac
      [[ ${{COMP_WORDS[COMP_CWORD - 1]}} == "${{command##* }}" || $COMP_CWORD == 1 ]] || words=''
      [[ $word != -* ]] || words=$flags
      ;;
  esac
  [[ $word != *,* ]] || head=${{word%,*}},
  COMPREPLY=($(compgen -P "$head" -W "$words" -- "${{word##*,}}"))
}}
complete -o default -F _kempe kempe
)",
                     fmt::join(rules, " "), names, values, others);
}

}  // namespace

void declare_manual_command(Command& kempe) {
  const auto run = [kempe](const Options& options) {
    const std::string text = options.format == "man" ? man_page(kempe.info()) : bash_completion(kempe.info());
    std::cout << (options.json ? service::document_json(options.format, text) : text);
    return Exit::kYes;
  };
  kempe.add("manual", "Write the man page, or the completion for bash", run)
      .writes({"man", "bash"})
      .shows({"--to man | man -l -", "--to bash > ~/.local/share/bash-completion/completions/kempe"});
}

}  // namespace kempe
