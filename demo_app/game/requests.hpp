#pragma once

#include <string>

/// Commands that concern the client as a whole and not one model.
namespace demo {

struct OpenScreen {
    std::string screen{};
    std::string section{};  ///< What to show there first, such as a tab of the bag.

    [[nodiscard]] const std::string& describe() const { return screen; }
};

struct ReloadTables {};
struct LoadPreviousSave {};

/// An event: something went wrong that the player must read before going on.
struct Alert {
    std::string title{};
    std::string cause{};
    bool offers_previous_save = false;
};

}  // namespace demo
