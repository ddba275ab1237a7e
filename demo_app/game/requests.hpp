#pragma once

#include <string>

/// Commands that concern the client as a whole and not one model.
namespace demo {

struct OpenScreen {
    std::string screen{};
    std::string section{};  ///< What to show there first, such as a tab of the shop.

    [[nodiscard]] const std::string& describe() const { return screen; }
};

struct ReloadTables {};
struct LoadPreviousSave {};
/// Starts again with the same settings.
struct NewGame {};
struct OpenOverlay {};

/// An event: something went wrong that the player must read before going on.
struct Alert {
    std::string title{};
    std::string cause{};
    bool offers_previous_save = false;
    std::string summary{};  ///< If there is one, `cause` shows only when the player asks for it.
};

}  // namespace demo
