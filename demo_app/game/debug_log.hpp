#pragma once

#include <demo_app/game/services.hpp>

namespace demo {

struct Content;

/// Writes what was loaded to the debug log, and from then on commands, notices and failed tasks.
void start_debug_log(Services& services, const Content& content,
                     uikit::Subscriptions& subscriptions);

}  // namespace demo
