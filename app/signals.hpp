#pragma once

namespace kempe {

// Ctrl-C, a closed pipe and a request to stop still end the process at once, but leave no draft of a file behind. A
// limit on the size of files becomes an error with a message, like a full disk.
void handle_signals();

}  // namespace kempe
