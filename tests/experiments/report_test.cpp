#include <cmath>
#include <numbers>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "kempe/experiments/report/document.hpp"
#include "kempe/experiments/report/plots.hpp"
#include "kempe/experiments/run/experiment.hpp"
#include "kempe/formats/exact/step_json.hpp"
#include "support/experiments.hpp"
#include "support/puzzles.hpp"

namespace kempe::experiment {
namespace {

namespace fs = std::filesystem;
using test::Lab;
using testing::HasSubstr;
using testing::Not;

std::string with_arms(const std::string& arms) {
  return "kind = 'ablation'\nratings = []\ncorpus = 'p.txt'\n[arms]\n" + arms;
}

TEST(ExperimentFigures, AgreeWithTextbookIntervals) {
  Mean mean;
  for (const double value : {2, 4, 4, 4, 5, 5, 7, 9}) mean.add(value);
  EXPECT_EQ(with_interval(mean.estimate(), 2), "5.00 (3.21 to 6.79)");  // t = 2.365 and s = 2.138
  Mean two;
  for (const double value : {-1, 1}) two.add(value);
  EXPECT_NEAR(two.estimate().high, std::tan(0.475 * std::numbers::pi),
              1e-9);  // with one degree of freedom, t is Cauchy
  EXPECT_EQ(percent(share_of(8, 10)), "80.0% (49.0 to 94.3)");
  // 10.5 and 2.5 of 52: 8/52, and the root of 13 - 64/52 over 52.
  EXPECT_EQ(with_interval(paired_gain(10, 2, 50), 3), "0.160 (0.025 to 0.283)");
  EXPECT_EQ(percent(share_of(0, 0)) + with_interval(Mean().estimate(), 1), "");
  EXPECT_EQ(grouped(-1234567) + ' ' + fixed(-0.0001, 2), "-1,234,567 0.00");
}

TEST(ExperimentFigures, HashAsSha256sumDoes) {
  EXPECT_EQ(sha256_of_text("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

TEST(ExperimentCsv, QuotesTextAndDisarmsFormulas) {
  EXPECT_EQ(csv_line({"a,b", "say \"x\"", "two\nlines", Value(), -3, -0.5}),
            "\"a,b\",\"say \"\"x\"\"\",\"two\nlines\",,-3,-0.5\n");
  EXPECT_EQ(csv_line({"=1+1", " @x", "-fish", "+1", "a=b"}), "'=1+1,' @x,'-fish,'+1,a=b\n");
}

TEST(ExperimentMarkdown, KeepsTextFromBecomingMarkup) {
  Document document{"# [a](b)"};
  document.say("1. *x* <i>\n- y");
  document.table({{"a|b"}, {{"`c`"}}});
  document.code("```\n<b>");
  const std::string page = markdown_page(document);
  EXPECT_THAT(page, testing::StartsWith(R"(# \# \[a\](b))"));
  EXPECT_THAT(page, HasSubstr(R"(1\. \*x\* &lt;i&gt; - y)"));
  EXPECT_THAT(page, HasSubstr(R"(| a\|b  |)"));
  EXPECT_THAT(page, HasSubstr("````\n```\n<b>\n````"));
}

TEST(ExperimentPlots, DrawOnlyFiniteNumbers) {
  for (const std::string& svg :
       {bar_plot("x", {}, 1), bar_plot("x", {{"a", {NAN, NAN, NAN}}, {"b", {0, 0, 0}}}, 1),
        bar_plot("x", {{"a", {-1e9, -2e9, 1e-9}}}, 1), scatter_plot("x", {1, 1}, "y", {0.01, 5e6}),
        scatter_plot("x", {-1e308, 1e308}, "y", {1e-320, 1e308}),
        graph_plot({{{"a"}, {"b", "c"}, {"d"}, {"e"}}, {{0, 1}, {1, 2}, {0, 2}}})}) {
    EXPECT_THAT(svg, testing::EndsWith("</svg>\n"));
    EXPECT_THAT(svg, Not(testing::ContainsRegex("nan|inf")));
  }
}

TEST(ExperimentReport, KeepsUsersTextAsText) {
  const std::string name = "=x'); DROP TABLE outcomes; --<script>,|";
  const Lab lab("question = '<script>alert(1)</script>?'\nnotes = '<img src=x>'\n" +
                with_arms("a = 'basics'\n\"" + name + "\" = 'basics,closed-system'\n"));
  lab.write("p.txt", test::kExample);
  ASSERT_EQ(lab.run().status, 0);
  EXPECT_EQ(lab.text("SELECT arm FROM outcomes WHERE status = 'solved'"), name);
  EXPECT_EQ(lab.summary()[1].at("arm"), '\'' + name);
  const std::string html = lab.read("out/report.html");
  EXPECT_THAT(html, HasSubstr("<h1>&lt;script&gt;alert(1)"));
  EXPECT_THAT(html + lab.read("out/solved.svg"), Not(testing::ContainsRegex("<script|<img|<link|href=")));
  const std::string markdown = lab.read("out/report.md");
  EXPECT_THAT(markdown.substr(0, markdown.find("## Definition")), Not(HasSubstr("<")));
}

TEST(ExperimentReport, ComesFromTheLogAlone) {
  const Lab lab(with_arms("a = 'basics'\nb = 'basics,closed-system'\n"));
  lab.write("p.txt", test::kExample);
  ASSERT_EQ(lab.run().status, 0);
  const Json manifest = Json::parse(lab.read("out/manifest.json"));
  EXPECT_EQ(manifest["definition"], lab.read("e.toml"));
  EXPECT_EQ(manifest["corpus"]["sha256"], sha256_of_text(test::kExample));
  EXPECT_EQ(manifest["finished"], true);
  EXPECT_GT(manifest["machine"]["cores"], 0);

  fs::remove(lab.path() / "p.txt");
  fs::remove(lab.path() / "e.toml");
  ASSERT_EQ(test::kempe({"experiment", "report", lab.path() / "out", "--out", lab.path() / "again"}).status, 0);
  for (const std::string file :
       {"manifest.json", "summary.csv", "report.html", "report.md", "solved.svg", "step-1.svg"}) {
    EXPECT_EQ(lab.read("again/" + file), lab.read("out/" + file)) << file;
    EXPECT_THAT(lab.read("out/" + file), Not(HasSubstr(lab.path().string()))) << file;
  }
  EXPECT_THAT(lab.read("out/report.md"), HasSubstr("![step-1](step-1.svg)\n\nThe first closed-system of the arm b"));
}

TEST(ExperimentExport, PrintsAnyTableAsCsvOrJsonLines) {
  const Lab lab(with_arms("b = 'basics'\na = 'all'\n"));
  lab.write("p.txt", test::kExample);
  ASSERT_EQ(lab.run().status, 0);
  const std::string out = lab.path() / "out";
  const std::vector<std::string> csv = test::lines_of(test::kempe({"experiment", "export", out}).out);
  EXPECT_THAT(csv, testing::ElementsAre(testing::StartsWith("puzzle,arm,status,seconds,"),
                                        testing::StartsWith("1,a,solved,"), testing::StartsWith("1,b,stuck,")));
  const Json puzzle =
      Json::parse(test::kempe({"experiment", "export", out, "--to", "jsonl", "--table", "puzzles"}).out);
  EXPECT_EQ(puzzle["position"], test::kExample);
  EXPECT_EQ(puzzle["line"], 1);
  EXPECT_TRUE(puzzle["error"].is_null());
  EXPECT_THAT(test::kempe({"experiment", "export", out, "--table", "x; DROP TABLE meta"}).err,
              HasSubstr("has no table"));
  EXPECT_THAT(test::kempe({"experiment", "export", lab.path()}).err, HasSubstr("no such log"));
}

TEST(ExperimentCompare, PairsOnlyTheSamePuzzles) {
  const Lab lab(with_arms("a = 'basics'\n"));
  lab.write("p.txt", test::kExample + '\n' + test::kExampleStalled);
  ASSERT_EQ(lab.run("before").status, 0);
  lab.write("e.toml", with_arms("a = 'all'\nnew = 'singles'\n"));
  lab.write("p.txt", test::kExample + "\n." + test::kExampleSolution.substr(1));
  ASSERT_EQ(lab.run("after").status, 0);
  const test::Ran ran = test::kempe({"experiment", "compare", lab.path() / "before", lab.path() / "after", "--json"});
  EXPECT_EQ(ran.status, 1);
  const std::vector<std::string> lines = test::lines_of(ran.out);
  ASSERT_EQ(lines.size(), 2);
  EXPECT_THAT(lines[0],
              testing::StartsWith(R"({"arm":"a","first":2,"second":2,"paired":1,"changed":1,"gained":1,"lost":0,)"));
  EXPECT_THAT(lines[1], testing::StartsWith(R"({"arm":"new","first":0,"second":2,"paired":0,)"));
}

TEST(ShippedExperiments, AreValid) {
  int count = 0;
  for (const fs::directory_entry& entry : fs::directory_iterator(test::source_path("experiments"))) {
    if (entry.path().extension() != ".toml") continue;
    EXPECT_NO_THROW(Experiment{read_script(entry.path())}) << entry.path();
    ++count;
  }
  EXPECT_GE(count, 7);
}

TEST(ShippedExperiments, HaveResultsFromTheirDefinitionsAndACleanCommit) {
  int count = 0;
  for (const fs::directory_entry& entry : fs::directory_iterator(test::source_path("results"))) {
    if (!fs::exists(entry.path() / "manifest.json")) continue;
    const std::string name = entry.path().filename();
    const Json manifest = Json::parse(test::read_file(entry.path() / "manifest.json"));
    EXPECT_EQ(manifest["definition"], test::read_file(test::source_path("experiments/" + name + ".toml"))) << name;
    EXPECT_EQ(manifest["finished"], true) << name;
    EXPECT_EQ(manifest["commit"].get<std::string>().size(), 40) << name;
    EXPECT_THAT(test::read_file(test::source_path("results/README.md")), HasSubstr('(' + name + '/')) << name;
    ++count;
  }
  EXPECT_GE(count, 6);
}

}  // namespace
}  // namespace kempe::experiment
