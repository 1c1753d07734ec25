#pragma once

namespace kempe {

class Command;

void declare_serve_command(Command& kempe);

}  // namespace kempe
