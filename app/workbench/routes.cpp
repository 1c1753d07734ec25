#include "kempe/app/workbench/routes.hpp"

#include <array>

namespace kempe::workbench {
namespace {

constexpr std::array<Route, 14> kRoutes = {{
    {"about", Pace::kQuick, "", answer_about},
    {"read", Pace::kLong, "text geometry alphabet", answer_read},
    {"generate", Pace::kLong, "geometry size seed level needs symmetry", answer_generate},
    {"view", Pace::kQuick, "puzzle geometry moves step highlight candidates labels", answer_view},
    {"mistake", Pace::kLong, "puzzle geometry moves", answer_mistake},
    {"rate", Pace::kLong, "puzzle geometry moves", answer_rate},
    {"next", Pace::kLong, "puzzle geometry moves rules rule_text", answer_next},
    {"steps", Pace::kLong, "puzzle geometry moves rules rule_text limit", answer_steps},
    {"solve", Pace::kLong, "puzzle geometry moves rules rule_text", answer_solve},
    {"why", Pace::kLong, "puzzle geometry moves candidate assume_unique", answer_why},
    {"claim", Pace::kQuick, "puzzle geometry moves kind house digits", answer_claim},
    {"judge", Pace::kLong, "puzzle geometry moves truths place remove", answer_judge},
    {"parse", Pace::kQuick, "rule_text", answer_parse},
    {"prove", Pace::kLong, "rule_text geometry size", answer_prove},
}};

}  // namespace

std::span<const Route> routes() { return kRoutes; }

const Route* route_named(std::string_view name) {
  for (const Route& route : kRoutes) {
    if (route.name == name) return &route;
  }
  return nullptr;
}

}  // namespace kempe::workbench
