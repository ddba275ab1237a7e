#pragma once

#include <string>

namespace startup {

/// Where the kit's programs keep their data: `../share/uikit` from the running program's own
/// folder, whatever the current one is and even when it was started through a link.
std::string data_folder();

}  // namespace startup
