#include "kempe/experiments/run/wire.hpp"

#include <sstream>

#include <cereal/archives/binary.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>

namespace kempe::experiment {

template <class Archive>
void serialize(Archive& archive, Row& row) {
  archive(row.table, row.values);
}

std::string encoded(const Rows& rows) {
  std::ostringstream stream;
  cereal::BinaryOutputArchive archive(stream);
  archive(rows);
  return stream.str();
}

Rows decoded(const std::string& bytes) {
  std::istringstream stream(bytes);
  cereal::BinaryInputArchive archive(stream);
  Rows rows;
  archive(rows);
  return rows;
}

Rows rows_of(const Chunk& chunk) {
  Rows rows = {{"chunk", {chunk.job}}};
  for (const auto& [number, line, geometry, position, error, fields] : chunk.entries) {
    Values& values = rows.emplace_back(Row{"", {number, line, geometry, position, error}}).values;
    values.insert(values.end(), fields.begin(), fields.end());
  }
  return rows;
}

Chunk chunk_of(const Rows& rows) {
  Chunk chunk{rows.front().values.front().whole()};
  for (std::size_t i = 1; i < rows.size(); ++i) {
    const Values& values = rows[i].values;
    chunk.entries.push_back({values[0].whole(),
                             values[1].whole(),
                             values[2].text(),
                             values[3].text(),
                             values[4].text(),
                             {values.begin() + 5, values.end()}});
  }
  return chunk;
}

}  // namespace kempe::experiment
