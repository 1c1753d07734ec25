#include "kempe/experiments/plan/corpus.hpp"

#include <algorithm>
#include <fstream>
#include <limits>
#include <memory>
#include <utility>

#include <fmt/format.h>

#include "kempe/core/random.hpp"
#include "kempe/core/text.hpp"
#include "kempe/core/words.hpp"
#include "kempe/difficulty/human/table_fields.hpp"
#include "kempe/formats/puzzle_field.hpp"
#include "kempe/formats/puzzle_reader.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/formats/text/table_reader.hpp"

namespace kempe::experiment {
namespace {

namespace fs = std::filesystem;

constexpr long kMostPuzzles = std::numeric_limits<int>::max();

void hold(Entry& entry, const Position& position) {
  entry.geometry = position.geometry().name();
  entry.position = position_line(position);
}

Value field_of(const Table& table, const TableRow& row, std::size_t index, const Corpus::Column& column) {
  const std::string& field = row.fields[index];
  if (!column.is_number) return {field};
  if (has_no_value(field)) return {};
  if (column.labels.empty()) return {table.number(row, index)};
  const int place = place_of_label(column.labels, field);
  if (place < std::ssize(column.labels)) return {static_cast<double>(place)};
  throw InputError(fmt::format("the label '{}' is none of {}", excerpt(field), join_words(column.labels)));
}

std::optional<int> regions_ordered(const Setting& generate) {
  const Setting* count = generate.find("regions");
  if (count == nullptr) return std::nullopt;
  if (generate.find("map") == nullptr) throw count->fault("'regions' is for 'map'");
  return count->whole(2, kMaxCells);
}

}  // namespace

Corpus::Corpus(const Definition& definition, GeometrySpec geometry)
    : root_(definition.root), seed_(definition.seed), geometry_(std::move(geometry)) {
  if (const Setting* generate = root_.find("generate")) {
    for (const char* key : {"corpus", "corpus_sha256", "sample", "alphabet"}) {
      if (const Setting* other = root_.find(key))
        throw other->fault(fmt::format("'{}' does not go with 'generate'", key));
    }
    read_order(*generate);
    return;
  }
  if (root_.find("corpus") == nullptr) return;  // a kind without puzzles
  const Setting& name = root_.at("corpus");
  const fs::path& corpora = definition.script.corpora;
  file_ = corpora.empty() ? fs::path(definition.path_of(name.text())) : corpora / fs::path(name.text()).filename();
  root_.whole_or("sample", 1, 1, kMostPuzzles);
  if (const Setting* alphabet = root_.find("alphabet")) {
    const std::string& symbols = alphabet->text();
    alphabet_ = alphabet->blamed([&] { return Alphabet(symbols); });
  }
}

void Corpus::read_order(const Setting& generate) {
  if (generate.type != Setting::Type::kTable) {
    generated_ = generate.whole(1, kMostPuzzles);
    return;
  }
  generate.allow({"count", "symmetry", "er", "whip", "g-whip", "braid", "bxb", "level", "stalls", "time", "timeout",
                  "killer", "map", "regions"});
  generated_ = generate.at("count").whole(1, kMostPuzzles);
  generator_seconds_ = generate.seconds("timeout").value_or(generator_seconds_);
  if (const Setting* killer = generate.find("killer")) order_.largest_cage = killer->whole(2, kMaxSize);
  const std::optional<int> regions = regions_ordered(generate);
  for (const Setting& part : generate.table()) {
    if (part.key == "count" || part.key == "timeout" || part.key == "killer" || part.key == "regions") continue;
    const std::optional<BerthierScale> scale = berthier_scale_named(part.key);
    const std::string text =
        scale && part.type != Setting::Type::kText ? std::to_string(part.whole(0, 500)) : part.text();
    part.blamed([&] {
      if (scale) order_.lengths[*scale] = parse_length_range(text);
      if (part.key == "symmetry") order_.symmetry = symmetry_named(text);
      if (part.key == "map") order_.map = parse_map_size(text, regions);
      if (part.key == "er") order_.er = parse_rating_range(text);
      if (part.key == "time") order_.seconds = parse_time_range(text);
      if (part.key == "stalls") order_.stalls = select_rules(text + ",-search");
      if (part.key == "level") order_.level = level_named(text);
      if (part.key == "level" && !order_.level) throw InputError(fmt::format("unknown level '{}'", excerpt(text)));
    });
  }
  generate.blamed([&] { refuse_if_impossible(order_); });
}

std::size_t Corpus::add_column(Column column) {
  if (file_.empty()) throw column.name.fault(fmt::format("generated puzzles have no column '{}'", column.name.text()));
  columns_.push_back(std::move(column));
  return columns_.size() - 1;
}

Corpus::Reader Corpus::whole_file() const {
  std::error_code error;
  const auto stream = std::make_shared<std::ifstream>();
  if (fs::is_regular_file(file_, error)) stream->open(file_, std::ios::binary);
  if (!stream->is_open()) {
    throw root_.at("corpus").fault(
        fs::exists(file_, error)
            ? fmt::format("the corpus {} is not a file that can be read", file_.string())
            : fmt::format("the corpus {} does not exist; --corpora names another folder for it", file_.string()));
  }
  if (!columns_.empty()) return whole_table();
  return [stream, puzzles = std::make_shared<PuzzleReader>(*stream, geometry_, alphabet_), number = 0L]() mutable {
    std::optional<Entry> entry;
    if (std::optional<PuzzleEntry> read = puzzles->next()) {
      entry = {.number = ++number, .line = read->line, .error = std::move(read->error)};
      if (read->position) hold(*entry, *read->position);
    }
    return entry;
  };
}

Corpus::Reader Corpus::whole_table() const {
  const Setting named = root_.text_or("puzzle_column", "");
  const ColumnNames key = named.text().empty() ? ColumnNames{"puzzle", "sudoku", "grid"} : ColumnNames{named.text()};
  std::ifstream stream(file_, std::ios::binary);
  const auto table = root_.at("corpus").blamed([&] { return std::make_shared<const Table>(stream, key); });
  std::vector<std::pair<std::size_t, Column>> wanted;
  for (const Column& column : columns_) {
    const std::string& name = column.name.text();
    wanted.emplace_back(column.name.blamed([&] { return table->column({name}); }), column);
  }
  const PuzzleColumn puzzles(*table, table->column(key), geometry_, alphabet_);
  return [table, wanted, puzzles, number = 0L]() mutable -> std::optional<Entry> {
    if (number == std::ssize(table->rows())) return std::nullopt;
    const TableRow& row = table->rows()[number];
    Entry entry{.number = ++number, .line = row.line};
    try {
      for (const auto& [index, column] : wanted) entry.fields.push_back(field_of(*table, row, index, column));
      hold(entry, puzzles.read(row));
    } catch (const InputError& error) {
      const std::string prefix = fmt::format("line {}: ", row.line);
      entry.error = error.what();
      if (entry.error.starts_with(prefix)) entry.error.erase(0, prefix.size());
    }
    return entry;
  };
}

Corpus::Census Corpus::census() const {
  if (file_.empty()) return {generated_, 0, generated_};
  Census census;
  std::string first_error = "it is empty";
  for (const Reader next = whole_file(); const std::optional<Entry> entry = next();) {
    if (entry->error.empty()) {
      ++census.readable;
    } else if (++census.unreadable == 1) {
      first_error = fmt::format("line {}: {}", entry->line, entry->error);
    }
  }
  if (census.readable == 0) {
    throw root_.at("corpus").fault(fmt::format("no puzzle of {} can be read; {}", file_.string(), first_error));
  }
  census.puzzles = root_.whole_or("sample", census.readable, 1, census.readable);
  return census;
}

Corpus::Reader Corpus::reader(const Census& census) const {
  if (file_.empty()) {
    return [count = generated_, number = 0L]() mutable {
      return number < count ? std::optional(Entry{.number = ++number}) : std::nullopt;
    };
  }
  // Selection sampling: a puzzle is taken with the chance of the number still wanted over the number still to come.
  return [next = whole_file(), random = Random(seed_), rest = census]() mutable {
    for (;;) {
      std::optional<Entry> entry = next();
      if (!entry || !entry->error.empty()) return entry;
      if (rest.puzzles > 0 &&
          random.unit() * static_cast<double>(rest.readable--) < static_cast<double>(rest.puzzles)) {
        --rest.puzzles;
        return entry;
      }
    }
  };
}

}  // namespace kempe::experiment
