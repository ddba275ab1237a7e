#pragma once

#include <demo_app/game/kit.hpp>

namespace demo {

struct Content;

/// Writes what was loaded to the debug log, and from then on commands, notices and failed tasks.
void keep_journal(Kit& kit, const Content& content, uikit::Subscriptions& subscriptions);

}  // namespace demo
