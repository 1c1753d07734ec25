// The JSON of `solve` and `steps`, as `check` and `draw` read it.

#include <sstream>

#include <nlohmann/json.hpp>

#include "fuzz/harness.hpp"
#include "kempe/formats/exact/step_json.hpp"
#include "kempe/formats/text/json_reader.hpp"
#include "kempe/service/step_record.hpp"

namespace kempe::fuzz {
namespace {

using service::applies_steps;
using service::position_in;
using service::steps_in;

void read_record(const JsonEntry& entry) {
  const Json record = parse_entry(entry);
  Position position = position_in(record, GeometrySpec());
  const Geometry& geometry = position.geometry();
  for (const CheckedStep& checked : steps_in(record, geometry)) {
    const Step& step = checked.step;
    const Step again = read_step(geometry, Json::parse(json_line(step_json(geometry, checked))));
    require(again.place == step.place && again.remove == step.remove && again.truths == step.truths &&
                again.closed == step.closed && again.argument == step.argument,
            "a step reads back alike");
    if (applies_steps(record)) position.apply(step);
  }
}

bool read(const std::string& text) {
  std::istringstream stream(text);
  JsonReader reader(stream);
  bool is_whole = true;
  std::size_t entries = 0;
  while (const std::optional<JsonEntry> entry = reader.next()) {
    require(++entries <= text.size() + 1, "reading ends");
    is_whole = accepts([&] { read_record(*entry); }) && is_whole;
  }
  require(entries > 0, "no text passes in silence");
  return is_whole;
}

}  // namespace

Harness steps() {
  return {read,
          {R"({"puzzle":"1..4.4....4.4..1","geometry":"2x2+diagonals","steps":[{"rule":"a","text":"\"b\" \u00e9",)"
           R"("place":["r1c2=2"],"remove":["r1c3=3"],"truths":[["r1c2=2","r1c2=3"]],"closed":[],"eureka":"c"}]})"
           "\n{\"puzzle\":\":0000:x:1+2.4.4....4.4..1:313::\",\"applied\":false,\"steps\":[]}\n",
           "[\r\n {\r\n  \"puzzle\": \"1..4.4....4.4..1\", \"geometry\": null,\r\n  \"steps\": [\r\n"
           "{\"place\": null, \"closed\": [[\"R2C1 = 2\"]], \"check\": 1.5e3}]\r\n }\r\n]",
           R"({"puzzle":"1..4.4....4.4..1","steps":[{"remove":["r1c3=2"],"truths":[["r1c2=2","r1c2=3"]],)"
           R"("closed":[["r2c1=2"]],"argument":[{"if":["r1c3=2"],"then":["r1c2=3"],"truths":[0],"text":"a"},)"
           R"({"if":["r1c3=2"],"then":[],"closed":[0],"uses":[0]},{"then":null,"uses":[-1,2147483647]}]}]})"}};
}

}  // namespace kempe::fuzz
