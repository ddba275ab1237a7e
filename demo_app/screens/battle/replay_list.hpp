#pragma once

#include <demo_app/screens/screen.hpp>
#include <uikit/list/virtual_list.hpp>

#include <optional>
#include <vector>

namespace demo {

/// The saved replays, newest first, in a popup.
class ReplayList {
public:
    /// Reads the folder, and opens the popup.
    void open(const Arena& arena);
    /// Call it every frame, in the window that called `open`. Returns what the player chose.
    [[nodiscard]] std::optional<OpenReplay> draw();

private:
    std::vector<ListedFile> files_;
    uikit::VirtualList rows_;
};

}  // namespace demo
