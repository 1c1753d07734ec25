#pragma once

#include <functional>
#include <string>

namespace kempe::workbench {

// Serves the page and the API on 127.0.0.1 until the process ends. The port 0 stands for any free one. `announce` gets
// the page's address once it can be opened. Throws InputError if the port cannot be had.
void serve(int port, double most_seconds, const std::function<void(const std::string& url, int port)>& announce);

}  // namespace kempe::workbench
