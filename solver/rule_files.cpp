#include "kempe/solver/rule_files.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iostream>

#include <fmt/format.h>

#include "kempe/core/text.hpp"
#include "kempe/formats/text/line_source.hpp"
#include "kempe/rules/language/library.hpp"
#include "kempe/rules/language/parser.hpp"

namespace kempe {
namespace {

namespace fs = std::filesystem;
using language::TextRule;

constexpr std::string_view kLibraryPrefix = "library:";

std::vector<TextRule> library_rule(const std::string& name) {
  const auto found = std::ranges::find(language::library(), name, &TextRule::name);
  if (found != language::library().end()) return {*found};
  throw InputError(
      fmt::format("the library has no rule '{}'; `kempe rules --library` prints its rules", excerpt(name)));
}

std::vector<TextRule> folder_rules(const std::string& folder) {
  std::vector<std::string> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (entry.is_regular_file() && entry.path().extension() == ".rule") files.push_back(entry.path().string());
  }
  if (files.empty()) throw InputError(fmt::format("the folder {} holds no .rule file", folder));
  std::ranges::sort(files);
  return load_rules(files);
}

}  // namespace

std::vector<TextRule> read_rules(std::istream& stream, const std::string& name) {
  constexpr std::size_t kLargestFile = 4 << 20;
  LineSource lines(stream, kLargestFile);
  std::string text;
  try {
    text = lines.rest();
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}:{}:1: {}", name, lines.line_number(), error.what()));
  }
  return language::parse_rules(text, name);
}

std::vector<TextRule> load_rules(const std::string& argument, const fs::path& folder) {
  if (argument == "-") return read_rules(std::cin, "standard input");
  if (argument == "library") return language::library();
  if (argument.starts_with(kLibraryPrefix)) return library_rule(argument.substr(kLibraryPrefix.size()));
  const std::string path = (folder / argument).string();
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (fs::is_directory(status)) return folder_rules(path);
  if (!fs::exists(status)) throw InputError(fmt::format("{}: no such file", path));
  std::ifstream file(path, std::ios::binary);
  if (!file) throw InputError(fmt::format("{} cannot be opened", path));
  return read_rules(file, path);
}

std::vector<TextRule> load_rules(const std::vector<std::string>& arguments) {
  std::vector<TextRule> rules;
  for (const std::string& argument : arguments) {
    for (TextRule& rule : load_rules(argument)) rules.push_back(std::move(rule));
  }
  return rules;
}

}  // namespace kempe
