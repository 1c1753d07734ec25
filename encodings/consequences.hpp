#pragma once

#include <optional>

#include "kempe/encodings/premise_core.hpp"

namespace kempe {

struct Consequences {
  Candidates hold;
  Candidates fail;
};

// Those of the `asked` candidates that hold, or fail, wherever the premises and the free conflicts do. Nothing if the
// premises cannot all hold. It helps to name candidates that are known to fail. Throws TimedOut.
std::optional<Consequences> consequences_of(const Geometry& geometry, const Premises& given, const Candidates& failing,
                                            const Candidates& asked, const Deadline& deadline);

}  // namespace kempe
