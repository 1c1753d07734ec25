#include "kempe/formats/pasted/sdk_rows.hpp"

#include "kempe/formats/exact/sdk.hpp"
#include "kempe/formats/pasted/grid_dashes.hpp"
#include "kempe/formats/pasted/grid_lines.hpp"

namespace kempe {

std::vector<LineShape> take_sdk_state(LineQueue& lines, std::size_t size) {
  std::vector<LineShape> state;
  bool in_notes = false;
  while (const LineShape* line = lines.peek(0)) {
    const SdkSection section = sdk_section(line->text);
    if (section == SdkSection::kState || section == SdkSection::kNotes) {
      in_notes = section == SdkSection::kNotes;
    } else if (line->text.starts_with('[') || line->kind == LineShape::Kind::kEmbedded ||
               (!in_notes && !line->text.empty())) {
      break;
    }
    lines.drop();
    if (section != SdkSection::kState) continue;
    settle_dashes(lines, static_cast<int>(size));
    state = take_rows(lines, size);
  }
  return state;
}

}  // namespace kempe
