#pragma once

// The routes of the API. Each answers a call, or throws InputError or TimedOut.

#include <span>
#include <string_view>

#include "kempe/formats/exact/step_json.hpp"

namespace kempe::workbench {

class Call;

enum class Pace { kQuick, kLong };

struct Route {
  std::string_view name;
  Pace pace = Pace::kLong;
  std::string_view fields;  // besides `timeout` and `progress`
  Json (*answer)(Call& call) = nullptr;
};

std::span<const Route> routes();
// Null if there is none.
const Route* route_named(std::string_view name);

// board_routes.cpp
Json answer_read(Call& call);
Json answer_view(Call& call);
Json answer_mistake(Call& call);
Json answer_generate(Call& call);
Json answer_rate(Call& call);

// step_routes.cpp
Json answer_next(Call& call);
Json answer_steps(Call& call);
Json answer_solve(Call& call);
Json answer_why(Call& call);

// claim_routes.cpp
Json answer_claim(Call& call);
Json answer_judge(Call& call);

// rule_routes.cpp
Json answer_about(Call& call);
Json answer_parse(Call& call);
Json answer_prove(Call& call);

}  // namespace kempe::workbench
