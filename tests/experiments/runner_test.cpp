#include "kempe/experiments/run/runner.hpp"

#include <chrono>
#include <thread>

#include <gmock/gmock.h>
#include <unistd.h>

#include "kempe/experiments/run/wire.hpp"
#include "support/experiments.hpp"
#include "support/puzzles.hpp"

namespace kempe::experiment {
namespace {

using test::Lab;
using testing::HasSubstr;

const std::string kArms = "[arms]\nsingles = 'singles'\nbasics = 'basics'\n";

std::string generated(int count) {
  return "kind = 'ablation'\nratings = []\ngeometry = '2x3'\ngenerate = " + std::to_string(count) + '\n' + kArms;
}

std::string from_file(const std::string& more = "") {
  return "kind = 'ablation'\nratings = []\ncorpus = 'p.txt'\n" + more + kArms;
}

std::string copies(const std::string& line, int count) {
  std::string text;
  for (int i = 0; i < count; ++i) text += line + '\n';
  return text;
}

// Two runs agree in their summaries, their examples, and all their rows but for the times.
void expect_same(const Lab& lab, const std::string& one, const std::string& other) {
  EXPECT_EQ(lab.read(one + "/summary.csv"), lab.read(other + "/summary.csv"));
  const std::string examples = "SELECT * FROM examples ORDER BY arm, subject";
  EXPECT_EQ(lab.text(examples, one), lab.text(examples, other));
  const test::Ran compared = test::kempe({"experiment", "compare", lab.path() / one, lab.path() / other});
  EXPECT_EQ(compared.status, 0) << compared.out << compared.err;
}

long tasks_logged(const Lab& lab) {
  try {
    return lab.number("SELECT sum(tasks) FROM chunks");
  } catch (const std::runtime_error&) {
    return 0;  // the log is not there yet
  }
}

// Ends a run after so many chunks, as a fault would.
void run_briefly(const Lab& lab, int chunks, const std::function<void()>& at_start = {}) {
  const auto watch = [&, calls = 0](const Progress& /*progress*/) mutable {
    if (calls == 0 && at_start) at_start();
    if (calls++ == chunks) throw std::runtime_error("stopped");
  };
  run_on_threads(read_script(lab.path() / "e.toml"), {lab.path() / "out", 2, watch});
}

TEST(ExperimentRun, ReadsItsCorpusInTheAlphabetGiven) {
  const Lab lab(from_file("alphabet = 'WORD'\n"));
  lab.write("p.txt", "WO..R........D..\n");
  ASSERT_EQ(lab.run().status, 0);
  EXPECT_EQ(lab.text("SELECT position FROM puzzles"), "12..3........4..");
  lab.write("e.toml", from_file("alphabet = 'WOW'\n"));
  EXPECT_THAT(lab.run("other").err, HasSubstr("e.toml, line 4: "));
}

TEST(ExperimentRun, LogsARowForEachPuzzleAndArmOnAnyNumberOfThreads) {
  const Lab lab(generated(60));
  ASSERT_EQ(lab.run("one", {"--threads", "1"}).status, 0);
  ASSERT_EQ(lab.run("two", {"--threads", "2"}).status, 0);
  EXPECT_EQ(lab.text("SELECT arm, count(DISTINCT puzzle), count(*) FROM outcomes GROUP BY arm", "one"),
            "basics|60|60 singles|60|60");
  EXPECT_EQ(lab.number("PRAGMA user_version", "one"), kSchemaVersion);
  EXPECT_FALSE(std::filesystem::exists(lab.path() / "one/log.sqlite-wal"));
  expect_same(lab, "one", "two");
}

TEST(ExperimentRun, HasThePuzzlesOfTheGenerateCommand) {
  const Lab lab("kind = 'ablation'\nseed = 7\ngenerate = {count = 3, symmetry = 'rotate180'}\n[arms]\na = 'singles'");
  ASSERT_EQ(lab.run().status, 0);
  const std::string lines = test::kempe({"generate", "-n", "3", "--seed", "7", "--symmetry", "rotate180"}).out;
  const std::vector<Values> puzzles = lab.query("SELECT position FROM puzzles");
  ASSERT_EQ(puzzles.size(), 3);
  for (const Values& puzzle : puzzles) EXPECT_THAT(lines, HasSubstr(puzzle[0].text()));
}

TEST(ExperimentRun, SamplesByTheSeed) {
  const auto sample = [](int seed) {
    const Lab lab(from_file("sample = 5\nseed = " + std::to_string(seed) + '\n'));
    lab.write("p.txt", copies(test::kExample, 200));
    EXPECT_EQ(lab.run().status, 0);
    EXPECT_EQ(lab.summary()[0].at("puzzles"), "5");
    return lab.text("SELECT line FROM puzzles");
  };
  EXPECT_EQ(sample(1), sample(1));
  EXPECT_NE(sample(1), sample(2));
}

TEST(ExperimentRun, GoesOnPastBadPuzzles) {
  const Lab lab(from_file());
  lab.write("p.txt", test::kExample + '\n' + test::kExample.substr(3) + '\n' + test::kFourSolutions + '\n');
  const test::Ran ran = lab.run();
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.err, HasSubstr("the corpus, line 2:"));
  EXPECT_EQ(lab.text("SELECT puzzle, status FROM outcomes WHERE arm = 'basics'"), "1|stuck 3|multiple");
  EXPECT_EQ(lab.summary()[0].at("invalid"), "1");
  EXPECT_THAT(lab.read("out/report.md"), HasSubstr("What could not be read"));
}

TEST(ExperimentRun, CountsAPuzzleThatTimesOut) {
  const Lab lab(from_file("timeout = 1e-9\n"));
  lab.write("p.txt", copies(test::kExample, 2));
  EXPECT_EQ(lab.run().status, 3);
  EXPECT_EQ(lab.text("SELECT status, count(*) FROM outcomes GROUP BY status"), "timeout|4");
  const auto row = lab.summary()[1];
  EXPECT_EQ(row.at("puzzles") + row.at("solved") + row.at("timeout"), "202");
}

TEST(ExperimentResume, FinishesAnInterruptedRunAndRepeatsNothing) {
  const Lab lab(generated(40));
  ASSERT_EQ(lab.run("whole").status, 0);
  EXPECT_THROW(run_briefly(lab, 2), std::runtime_error);
  EXPECT_THROW(run_briefly(lab, 2), std::runtime_error);
  const test::Ran part = test::kempe({"experiment", "report", lab.path() / "out"});
  EXPECT_EQ(part.status, 3);
  EXPECT_THAT(lab.read("out/report.html"), HasSubstr("This run is not finished"));
  EXPECT_THAT(lab.run().err, HasSubstr("resuming with"));
  expect_same(lab, "whole", "out");
  const std::string times = lab.text("SELECT seconds FROM outcomes");
  EXPECT_THAT(lab.run().err, HasSubstr("resuming with 40 of 40 puzzles done"));
  EXPECT_EQ(lab.text("SELECT seconds FROM outcomes"), times);
}

TEST(ExperimentResume, FillsGapsBetweenChunks) {
  const Lab lab(generated(40));
  ASSERT_EQ(lab.run("whole").status, 0);
  ASSERT_EQ(lab.run("out", {"--threads", "1"}).status, 0);
  for (const Values& chunk :
       lab.query("SELECT first, last FROM chunks WHERE first IN (2, 40) OR 20 BETWEEN first AND last")) {
    Database log(lab.path() / "out/log.sqlite", Database::Access::kWrite);
    log.query("DELETE FROM chunks WHERE first = ?", {chunk[0]});
    for (const std::string table : {"outcomes", "firings", "puzzles"})
      log.query("DELETE FROM " + table + " WHERE puzzle BETWEEN ? AND ?", chunk);
  }
  ASSERT_LT(tasks_logged(lab), 40);
  ASSERT_EQ(lab.run().status, 0);
  expect_same(lab, "whole", "out");
}

TEST(SlowExperimentResume, SurvivesKills) {
  constexpr int kPuzzles = 3000;
  const Lab lab(generated(kPuzzles));
  ASSERT_EQ(lab.run("whole").status, 0);
  for (const long enough : {0, 1, 300, 900}) {
    test::Process process(test::command({}, lab.arguments()));
    const Deadline latest = Deadline::after(120);
    while (!std::filesystem::exists(lab.path() / "out/log.sqlite") || tasks_logged(lab) < enough) {
      ASSERT_FALSE(latest.passed());
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    const long before = tasks_logged(lab);
    process.kill();
    process.wait();
    EXPECT_GE(tasks_logged(lab), before);
  }
  ASSERT_EQ(lab.run().status, 0);
  EXPECT_EQ(lab.number("SELECT count(*) FROM outcomes"), 2 * kPuzzles);
  expect_same(lab, "whole", "out");
}

TEST(ExperimentResume, SurvivesAFullDisk) {
  const Lab lab(generated(150));
  ASSERT_EQ(lab.run("whole").status, 0);
  // In blocks of 512 bytes: too few for the schema, and then for the rows.
  for (const std::string blocks : {"8", "400"}) {
    const test::Ran ran =
        test::Process(test::command({"sh", "-c", "ulimit -f " + blocks + R"(; exec "$0" "$@")"}, lab.arguments()))
            .wait();
    EXPECT_EQ(ran.status, 2);
    EXPECT_THAT(ran.err, HasSubstr("log.sqlite"));
  }
  EXPECT_GT(tasks_logged(lab), 0);
  ASSERT_EQ(lab.run().status, 0);
  expect_same(lab, "whole", "out");
}

TEST(ExperimentResume, RefusesWhenASourceHasChanged) {
  const std::string definition = from_file() + "own = {rules = 'singles', rule_files = 'r.rule'}\n";
  const std::string rule = test::read_file(test::source_path("examples/m-wing.rule"));
  const Lab lab(definition);
  lab.write("p.txt", test::kExampleStalled);
  lab.write("r.rule", rule);
  ASSERT_EQ(lab.run().status, 0);
  const std::string log = lab.read("out/log.sqlite");
  const auto expect_refusal = [&](const std::string& file, const std::string& text, const std::string& cause) {
    const std::string before = lab.read(file);
    lab.write(file, text);
    const test::Ran ran = lab.run();
    EXPECT_EQ(ran.status, 2);
    EXPECT_THAT(ran.err, HasSubstr(cause + " has changed"));
    EXPECT_TRUE(lab.read("out/log.sqlite") == log);
    lab.write(file, before);
  };
  expect_refusal("e.toml", "seed = 2\n" + definition, "the definition (e.toml)");
  expect_refusal("p.txt", test::kExample, "the corpus (p.txt)");
  expect_refusal("r.rule", "rule other" + rule.substr(rule.find("\n  cell")), "the rule file (r.rule)");
  EXPECT_THAT(lab.run("out", {"--timeout", "5"}).err, HasSubstr("the time limit (5 s) has changed"));
  EXPECT_EQ(lab.run().status, 0);
}

TEST(ExperimentResume, StopsIfTheCorpusChangesUnderIt) {
  const Lab lab(from_file());
  const std::string corpus = lab.write("p.txt", copies(test::kExample, 4));
  const auto touch = [&] {
    std::filesystem::last_write_time(corpus, std::filesystem::last_write_time(corpus) + std::chrono::hours(1));
  };
  EXPECT_THAT([&] { run_briefly(lab, 100, touch); },
              testing::ThrowsMessage<InputError>(HasSubstr("changed during the run")));
  EXPECT_EQ(tasks_logged(lab), 0);
}

TEST(ExperimentResume, RefusesBesideARunStillGoing) {
  const Lab lab(generated(4));
  test::Ran second;
  run_briefly(lab, 100, [&] { second = lab.run(); });
  EXPECT_EQ(second.status, 2);
  EXPECT_THAT(second.err, HasSubstr("another run is still going"));
  EXPECT_EQ(tasks_logged(lab), 4);
}

TEST(ExperimentResume, LeavesOtherFilesAlone) {
  const Lab lab(generated(2));
  ASSERT_EQ(lab.run().status, 0);
  Database(lab.path() / "out/log.sqlite", Database::Access::kWrite).script("PRAGMA user_version = 99");
  EXPECT_THAT(lab.run().err, HasSubstr("has schema version 99"));
  Database(lab.path() / "out/log.sqlite", Database::Access::kWrite).script("PRAGMA application_id = 0");
  EXPECT_THAT(lab.run().err, HasSubstr("is not the log of an experiment"));
  const std::string notes = copies("my notes", 100);
  lab.write("out/log.sqlite", notes);
  EXPECT_THAT(lab.run().err, HasSubstr("not a database"));
  EXPECT_EQ(lab.read("out/log.sqlite"), notes);
}

TEST(ExperimentLog, KeepsEveryValueAndUndoesAFailedTransaction) {
  const test::Scratch folder;
  Database log(folder.path() / "a.sqlite", Database::Access::kWrite);
  log.script("CREATE TABLE t(key INTEGER PRIMARY KEY, a, b, c, d)");
  const Values full = {1, -(1L << 40), 0.1, std::string("a\0\xff", 3), ""};
  log.insert({"t", full});
  const auto repeat_a_key = [&] {
    log.insert({"t", {2}});
    log.insert({"t", {1}});
  };
  EXPECT_THAT([&] { log.transaction(repeat_a_key); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("a.sqlite: UNIQUE constraint failed")));
  log.insert({"t", {3}});
  EXPECT_TRUE(log.query("SELECT * FROM t") == (std::vector<Values>{full, {3, {}, {}, {}, {}}}));
}

TEST(ExperimentLog, NamesWhyItCannotBeOpened) {
  const Lab lab(generated(2));
  std::filesystem::create_directories(lab.path() / "out/log.sqlite");
  EXPECT_THAT(lab.run().err, HasSubstr("log.sqlite: unable to open database file (Is a directory)"));
}

// Counts the outcomes of a log as a user who cannot write to its folder.
long outcomes_read_only(const std::filesystem::path& folder) {
  namespace fs = std::filesystem;
  constexpr uid_t kNobody = 65534;
  const uid_t user = geteuid();
  fs::permissions(folder.parent_path(), fs::perms(0755));
  for (const fs::directory_entry& file : fs::directory_iterator(folder)) fs::permissions(file, fs::perms(0444));
  fs::permissions(folder, fs::perms(0555));
  EXPECT_EQ(seteuid(user == 0 ? kNobody : user), 0);
  long count = -1;
  EXPECT_NO_THROW(count = open_log(folder).one("SELECT count(*) FROM outcomes").whole());
  EXPECT_EQ(seteuid(user), 0);
  fs::permissions(folder, fs::perms(0755));
  return count;
}

TEST(ExperimentLog, EndsAsOneFileWhoeverIsReading) {
  for (const std::string reading : {"SELECT * FROM meta", "BEGIN; SELECT * FROM meta"}) {
    const Lab lab(generated(30));
    std::optional<Database> reader;
    run_briefly(lab, 100, [&] { reader.emplace(open_log(lab.path() / "out")).script(reading); });
    for (const auto& file : std::filesystem::directory_iterator(lab.path() / "out"))
      EXPECT_THAT(file.path().filename().string(), testing::Not(HasSubstr("log.sqlite-")));
    std::filesystem::create_directory(lab.path() / "copy");
    std::filesystem::copy(lab.path() / "out/log.sqlite", lab.path() / "copy");
    EXPECT_EQ(lab.text("PRAGMA journal_mode", "copy"), "delete");
    EXPECT_EQ(lab.text("PRAGMA integrity_check", "copy"), "ok");
    EXPECT_EQ(outcomes_read_only(lab.path() / "copy"), 60);

    // The reader goes on, and its leaving takes nothing from a later writer.
    if (reading.starts_with("BEGIN")) reader->script("COMMIT");
    EXPECT_EQ(reader->one("SELECT count(*) FROM outcomes").whole(), 60);
    Database writer(lab.path() / "out/log.sqlite", Database::Access::kWrite);
    writer.script("PRAGMA journal_mode = WAL; DELETE FROM outcomes WHERE arm = 'basics'");
    reader.reset();
    EXPECT_TRUE(std::filesystem::exists(lab.path() / "out/log.sqlite-wal"));
    EXPECT_EQ(lab.number("SELECT count(*) FROM outcomes"), 30);
  }
}

TEST(ExperimentLog, IsReadWithoutWritingWithOrWithoutItsWriteAheadLog) {
  const Lab lab(generated(3));
  const std::filesystem::path whole = lab.path() / "a?b#%41";
  ASSERT_EQ(lab.run(whole.filename()).status, 0);
  {
    Database writer(whole / "log.sqlite", Database::Access::kWrite);
    writer.script("PRAGMA journal_mode = WAL; DELETE FROM outcomes WHERE arm = 'basics'");
    std::filesystem::copy(whole, lab.path() / "killed");
  }
  EXPECT_EQ(outcomes_read_only(whole), 3);
  EXPECT_EQ(outcomes_read_only(lab.path() / "killed"), 3);
}

TEST(ExperimentWire, CarriesEveryValueAndSeesAShortMessage) {
  const Values fields = {Value(), -(1L << 40), 0.1, std::string("a\0\xff", 3), ""};
  const std::string bytes = encoded(rows_of({0, {{5, 9, "2x3", "..1", "", fields}}}));
  const Chunk chunk = chunk_of(decoded(bytes));
  ASSERT_EQ(chunk.entries.size(), 1);
  EXPECT_EQ(chunk.entries[0].number, 5);
  EXPECT_EQ(chunk.entries[0].position, "..1");
  EXPECT_TRUE(chunk.entries[0].fields == fields);
  EXPECT_THROW(decoded(bytes.substr(0, bytes.size() - 1)), std::runtime_error);
}

TEST(ExperimentMpi, SaysSoWhenTheModuleIsMissing) {
  const Lab lab(generated(2));
  std::vector<std::string> words = test::command({"env", "OMPI_COMM_WORLD_SIZE=2"}, lab.arguments());
  std::filesystem::copy_file(words[2], lab.path() / "kempe");
  words[2] = lab.path() / "kempe";
  const test::Ran ran = test::Process(words).wait();
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.err, HasSubstr("cannot use MPI"));
  words.erase(words.begin() + 1);
  EXPECT_EQ(test::Process(words).wait().status, 0);
}

// Without the module beside it, the program cannot have run if it asked for MPI.
TEST(ExperimentMpi, RunsOnlyTheFirstOfCopiesThatMpiDoesNotJoin) {
  const Lab lab(generated(2));
  std::filesystem::copy_file(test::command({}, {}).front(), lab.path() / "kempe");
  const auto run_with = [&](std::vector<std::string> words) {
    std::filesystem::remove_all(lab.path() / "out");
    words.insert(words.begin(), "env");
    words.push_back(lab.path() / "kempe");
    std::ranges::copy(lab.arguments(), std::back_inserter(words));
    const test::Ran ran = test::Process(words).wait();
    EXPECT_EQ(std::filesystem::exists(lab.path() / "out"), ran.status == 0);
    return ran.status == 0 ? "ran" : ran.err;
  };
  EXPECT_EQ(run_with({"PMIX_RANK=0", "SLURM_NTASKS=1"}), "ran");
  EXPECT_EQ(run_with({"PMIX_RANK=0", "SLURM_NTASKS=8", "SLURM_STEP_NUM_TASKS=1"}), "ran");
  EXPECT_EQ(run_with({"SLURM_PROCID=0", "SLURM_NTASKS=8"}), "ran");
  EXPECT_EQ(run_with({"OMPI_COMM_WORLD_SIZE=1", "OMPI_COMM_WORLD_RANK=0", "SLURM_PROCID=1"}), "ran");
  EXPECT_THAT(run_with({"SLURM_PROCID=3", "SLURM_NTASKS=8"}), HasSubstr("copy 3 of several that MPI does not join"));
  EXPECT_THAT(run_with({"PMIX_RANK=0", "SLURM_NTASKS=2"}), HasSubstr("cannot use MPI"));
  EXPECT_THAT(run_with({"OMPI_COMM_WORLD_SIZE=2", "PMIX_RANK=0", "SLURM_NTASKS=1"}), HasSubstr("cannot use MPI"));
}

class SlowExperimentMpi : public testing::Test {
 protected:
  void SetUp() override {
    if (test::mpirun(1).empty()) GTEST_SKIP() << "kempe was built without MPI";
  }
  static test::Ran run(const Lab& lab, int processes) {
    return test::Process(test::command(test::mpirun(processes), lab.arguments())).wait();
  }
};

TEST_F(SlowExperimentMpi, ResumesARunOfThreadsAndGivesTheSameSummary) {
  const Lab lab("catalogue = 8\n" + generated(300) + "closed = 'basics,closed-system'\n");
  ASSERT_EQ(lab.run("whole").status, 0);
  EXPECT_THROW(run_briefly(lab, 3), std::runtime_error);
  const test::Ran ran = run(lab, 4);
  ASSERT_EQ(ran.status, 0) << ran.err;
  EXPECT_EQ(lab.text("SELECT workers FROM runs WHERE mpi LIKE '%MPI%'"), "3");
  EXPECT_EQ(ran.out.find("The report is"), ran.out.rfind("The report is"));
  expect_same(lab, "whole", "out");
}

TEST_F(SlowExperimentMpi, SendsPuzzlesAndJobsToMoreWorkersThanItNeeds) {
  const Lab lab("kind = 'soundness'\ncorpus = 'p.txt'\nprove = 'library:naked-single'\n[arms]\na = 'basics'\n");
  lab.write("p.txt", test::kExample);
  ASSERT_EQ(lab.run("whole").status, 0);
  ASSERT_EQ(run(lab, 5).status, 0);
  EXPECT_EQ(lab.text("SELECT verdict FROM proofs"), "sound");
  expect_same(lab, "whole", "out");
}

TEST_F(SlowExperimentMpi, TellsAFaultOnceAndEnds) {
  const Lab lab("kind = 'mining'\ncorpus = 'p.txt'\n[arms]\na = 'singles'\n");
  const auto expect_fault = [&](const std::string& cause) {
    const test::Ran ran = run(lab, 3);
    EXPECT_EQ(ran.status, 2);
    EXPECT_THAT(ran.err, HasSubstr(cause));
    EXPECT_EQ(ran.err.find(cause), ran.err.rfind(cause));
  };
  expect_fault("does not exist");  // in the coordinator
  lab.write("p.txt", test::kExample + "\n1..........2....\n");
  expect_fault("mining needs one geometry");  // in a worker
}

}  // namespace
}  // namespace kempe::experiment
