#pragma once

#include "kempe/encodings/prove/rule_circuit.hpp"

namespace kempe {

// Adds facts that hold in every solution for every binding, and that clause learning would take long to find. They
// change no answer. `victim` is one cell, and `victim_in` says for each conclusion that it names that cell.
void add_lemmas(RuleCircuit& rule, const Bits& victim, const Bits& victim_in);

}  // namespace kempe
