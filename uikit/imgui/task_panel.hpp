#pragma once

#include <uikit/search/search_query.hpp>
#include <uikit/text/translator.hpp>

#include <string>

// Threads: use a panel only on the thread that runs ImGui, which must also own what it shows.

namespace uikit {
class Scheduler;
}

namespace uikit::imgui {

/// Lists a scheduler's live tasks with what each waits for, and can cancel one.
class TaskPanel {
public:
    /// Fills the rest of the current window. O(tasks).
    void draw(Scheduler& scheduler, const Translator& tr = {});

private:
    std::string query_;
    SearchQuery wanted_;
};

}  // namespace uikit::imgui
