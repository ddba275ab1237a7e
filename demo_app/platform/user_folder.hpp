#pragma once

#include <string>

namespace demo {

/// The player's folder for saves and replays, made if need be. Empty if the system has none.
std::string user_folder();

}  // namespace demo
