#pragma once

#include <uikit/search/search_query.hpp>

#include <string>

// Threads: the one that runs ImGui, which must also own what is shown.

namespace uikit {
class Commands;
}

namespace uikit::imgui {

/// Shows the log of commands, newest first, with why each refused one was refused.
class CommandPanel {
public:
    /// Fills the rest of the current window. O(records).
    void draw(Commands& commands);

private:
    std::string query_;
    std::string searched_;
    SearchQuery wanted_;
    bool only_refused_ = false;
};

}  // namespace uikit::imgui
