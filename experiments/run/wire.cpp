#include "kempe/experiments/run/wire.hpp"

#include <cstdint>
#include <cstring>
#include <stdexcept>

namespace kempe::experiment {
namespace {

enum class Tag : char { kNull, kWhole, kReal, kText };

template <class Plain>
void put(std::string& bytes, Plain value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

void put_text(std::string& bytes, const std::string& text) {
  put(bytes, static_cast<std::uint32_t>(text.size()));
  bytes += text;
}

std::string_view take(std::string_view& bytes, std::size_t count) {
  if (count > bytes.size()) throw std::runtime_error("a message between processes ends early");
  const std::string_view taken = bytes.substr(0, count);
  bytes.remove_prefix(count);
  return taken;
}

template <class Plain>
Plain get(std::string_view& bytes) {
  Plain value{};
  std::memcpy(&value, take(bytes, sizeof value).data(), sizeof value);
  return value;
}

std::string get_text(std::string_view& bytes) { return std::string(take(bytes, get<std::uint32_t>(bytes))); }

}  // namespace

std::string encoded(const Rows& rows) {
  std::string bytes;
  for (const auto& [table, values] : rows) {
    put_text(bytes, table);
    put(bytes, static_cast<std::uint16_t>(values.size()));
    for (const Value& value : values) {
      if (value.is_whole()) {
        put(bytes, Tag::kWhole);
        put(bytes, value.whole());
      } else if (value.is_real()) {
        put(bytes, Tag::kReal);
        put(bytes, value.real());
      } else {
        put(bytes, value.is_text() ? Tag::kText : Tag::kNull);
        if (value.is_text()) put_text(bytes, value.text());
      }
    }
  }
  return bytes;
}

Rows decoded(std::string_view bytes) {
  Rows rows;
  while (!bytes.empty()) {
    Row& row = rows.emplace_back(Row{get_text(bytes)});
    row.values.resize(get<std::uint16_t>(bytes));
    for (Value& value : row.values) {
      const auto tag = get<Tag>(bytes);
      if (tag == Tag::kWhole) value = get<long>(bytes);
      if (tag == Tag::kReal) value = get<double>(bytes);
      if (tag == Tag::kText) value = get_text(bytes);
    }
  }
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
