#include "kempe/formats/text/table_reader.hpp"

#include <sstream>

#include <gmock/gmock.h>

#include "kempe/core/types.hpp"

namespace kempe {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Table table_of(const std::string& text) {
  std::istringstream stream(text);
  return {stream, {"name", "label"}};
}

std::vector<double> values_of(const std::string& text) {
  const Table table = table_of(text);
  const std::size_t column = table.column({"mean_value"});
  std::vector<double> values;
  for (const TableRow& row : table.rows()) values.push_back(table.number(row, column));
  return values;
}

std::string table_error(const std::string& text) {
  try {
    values_of(text);
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

TEST(TableReader, ReadsTablesAsTheyAreSaved) {
  for (const char* text : {
           "name,mean_value\na,1.5\nb,1200\n",
           "\xEF\xBB\xBFName;Mean Value\r\na;1,5\r\nb;1.200\r\n",
           "LABEL\tMeanValue\ra\t1.5\rb\t1,200",
           "sep=,\nTimes, by name\n\n\"name\",\"mean_value\",,\n\"a\",\"1,5\",,\n,,,\n b , \"1 200\" \n",
           "name,mean_value\na,+15e-1\n# a remark\nname,mean_value\nb,1\u00A0200\n",
           "name,mean_value\n#N/A,1.5\n# a, remark\n#remark\n#12,1200\n",
       }) {
    EXPECT_THAT(values_of(text), ElementsAre(1.5, 1200)) << text;
  }
}

TEST(TableReader, ReadsUtf16) {
  std::string text = "\xFF\xFE";
  for (const char symbol : std::string("name\tmean_value\r\na\t2\r\n")) text += {symbol, '\0'};
  EXPECT_THAT(values_of(text), ElementsAre(2));
}

TEST(TableReader, QuotesHoldSeparatorsQuotesAndLineEnds) {
  const Table table = table_of("name,note,more\n\"a,\"\"b\"\"\nc\",5\" disk\nd\n");
  ASSERT_EQ(table.rows().size(), 2);
  EXPECT_THAT(table.rows()[0].fields, ElementsAre("a,\"b\"\nc", "5\" disk", ""));
  EXPECT_EQ(table.rows()[0].line, 2);
  EXPECT_EQ(table.rows()[1].line, 4);
}

TEST(TableReader, AThousandsMarkIsNeverGuessed) {
  EXPECT_THAT(values_of("name,mean_value\na,1.234\nb,\"1,234.5\"\n"), ElementsAre(1.234, 1234.5));
  EXPECT_THAT(values_of("name;mean_value\na;1,234\nb;0,125\n"), ElementsAre(1.234, 0.125));
  EXPECT_THAT(table_error("name;mean_value\na;900\nb;1.234\n"), HasSubstr("line 3: '1.234'"));
  EXPECT_THAT(table_error("name,mean_value\na,\"1,234\"\n"), HasSubstr("decimals or thousands"));
}

TEST(TableReader, NamesTheFault) {
  EXPECT_EQ(table_error("\n"), "the table is empty");
  EXPECT_THAT(table_error("a,1\n"), HasSubstr("header row with a column name or label"));
  EXPECT_THAT(table_error("name,size\n"), HasSubstr("column mean_value; it has name and size"));
  EXPECT_THAT(table_error("name,mean_value,Mean value\n"), HasSubstr("two columns"));
  EXPECT_THAT(table_error("name,mean_value\na,1,5\n"), HasSubstr("line 2: 3 fields under a header of 2"));
  EXPECT_THAT(table_error("name,mean_value\n\"a,1\nb,2\n"), HasSubstr("line 2: a quote is never closed"));
  EXPECT_THAT(table_error("name,mean_value\na\n"), HasSubstr("line 2: column 'mean_value' is empty"));
  for (const std::string bad : {"soon", "nan", "inf", "1.2.3", "1 2", "12x", "1e999"}) {
    EXPECT_THAT(table_error("name,mean_value\n\na," + bad), HasSubstr("line 3: '" + bad + "' in column"));
  }
}

}  // namespace
}  // namespace kempe
