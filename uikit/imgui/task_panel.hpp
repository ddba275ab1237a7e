#pragma once

#include <uikit/search/search_query.hpp>

#include <string>

// Threads: the one that runs ImGui, which must also own what is shown.

namespace uikit {
class Scheduler;
}

namespace uikit::imgui {

/// Lists a scheduler's live tasks with what each waits for, and can cancel one.
class TaskPanel {
public:
    /// Fills the rest of the current window. O(tasks).
    void draw(Scheduler& scheduler);

private:
    std::string query_;
    std::string searched_;
    SearchQuery wanted_;
};

}  // namespace uikit::imgui
