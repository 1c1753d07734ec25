// docs/trusted-base.md must say what the tree holds.

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <gmock/gmock.h>

#include "kempe/core/text.hpp"
#include "support/files.hpp"

namespace kempe::test {
namespace {

// The paths of the folder's files, without their endings, each with the lines of its header and its source.
std::map<std::string, std::vector<std::string>> modules_in(const std::string& folder) {
  std::map<std::string, std::vector<std::string>> modules;
  for (const auto& file : std::filesystem::directory_iterator(source_path(folder))) {
    std::vector<std::string>& lines = modules[folder + '/' + file.path().stem().string()];
    for (const std::string& line : lines_of(read_file(file.path()))) lines.push_back(line);
  }
  return modules;
}

class TrustedBase : public testing::TestWithParam<std::string> {
 protected:
  const std::string folder = "encodings/" + GetParam();
  const std::string page = read_file(source_path("docs/trusted-base.md"));
};

TEST_P(TrustedBase, IsListedFileByFileWithItsLines) {
  std::map<std::string, std::string> listed;
  for (const std::string& row : lines_of(page)) {
    if (!row.starts_with("| `" + folder + '/')) continue;
    const std::vector<std::string_view> words = tokens(row, "|` ");
    listed.emplace(words.at(0), words.at(1));
  }
  std::map<std::string, std::string> found;
  std::size_t total = 0;
  for (const auto& [name, lines] : modules_in(folder)) {
    found[name] = std::to_string(lines.size());
    total += lines.size();
  }
  EXPECT_EQ(listed, found);
  EXPECT_THAT(page, testing::HasSubstr("`" + folder + "/` has " + std::to_string(total) + " lines"));
}

TEST_P(TrustedBase, IncludesOnlyWhatThePageNames) {
  constexpr std::string_view kInclude = "#include \"kempe/";
  int includes = 0;
  for (const auto& [name, lines] : modules_in(folder)) {
    for (const std::string& line : lines) {
      if (!line.starts_with(kInclude)) continue;
      ++includes;
      const std::string included = line.substr(kInclude.size(), line.rfind('.') - kInclude.size());
      EXPECT_NE(page.find('`' + included + '`'), std::string::npos) << name << " includes " << included;
    }
  }
  EXPECT_GT(includes, 0);
}

INSTANTIATE_TEST_SUITE_P(Folders, TrustedBase, testing::Values("check", "prove"),
                         [](const auto& each) { return each.param; });

}  // namespace
}  // namespace kempe::test
