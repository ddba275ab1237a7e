#pragma once

#include <uikit/search/search_query.hpp>
#include <uikit/text/translator.hpp>

#include <string>

// Threads: use a panel only on the thread that runs ImGui, which must also own what it shows.

namespace uikit {
class Commands;
}

namespace uikit::imgui {

/// Shows the log of commands, newest first, with why each refused one was refused.
class CommandPanel {
public:
    /// Fills the rest of the current window. O(records).
    void draw(Commands& commands, const Translator& tr = {});

private:
    std::string query_;
    SearchQuery wanted_;
    bool only_refused_ = false;
};

}  // namespace uikit::imgui
