#pragma once

namespace kempe::workbench {

// Answers the calls on standard input, one at a time. When the server closes it, the process ends, even in mid-call.
void run_worker(double most_seconds);

}  // namespace kempe::workbench
