#include "kempe/formats/exact/workbench_link.hpp"

#include <string>

#include "kempe/formats/text/link.hpp"

namespace kempe {

std::optional<EmbeddedPuzzle> workbench_puzzle(std::string_view word) {
  if (word.find("#v=") == std::string_view::npos) return std::nullopt;
  const std::optional<std::string> puzzle = link_field(word, "puzzle");
  if (!puzzle) return std::nullopt;
  if (link_field(word, "v") != "1") return EmbeddedPuzzle{.error = "only version 1 of the workbench's links is read"};
  if (link_field(word, "moves").value_or("").find_first_of("rR") != std::string::npos) {
    return EmbeddedPuzzle{.error =
                              "the link has moves, which only the workbench reads; open it there, or cut off &moves="};
  }
  return EmbeddedPuzzle{.text = *puzzle, .geometry = link_field(word, "geometry").value_or("")};
}

}  // namespace kempe
