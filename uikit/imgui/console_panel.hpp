#pragma once

#include <uikit/text/translator.hpp>

#include <cstddef>
#include <memory>

// Threads: use a panel only on the thread that runs ImGui. Other threads may go on logging.

namespace uikit {
class Log;
}

namespace uikit::imgui {

/// Shows a log, with filters by level and channel, a search, and objects that fold open. It follows
/// the newest record until the user scrolls up. A frame costs the new records and the rows in view.
class ConsolePanel {
public:
    /// The panel keeps the newest `capacity` records, and at least one.
    explicit ConsolePanel(std::size_t capacity = 10'000);
    ConsolePanel(ConsolePanel&&) noexcept;
    ConsolePanel& operator=(ConsolePanel&&) noexcept;
    ~ConsolePanel();

    /// Takes the new records from the history of `log`, and fills the rest of the current window.
    /// Given another log than last time, it shows that log's history instead.
    void draw(const Log& log, const Translator& tr = {});

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace uikit::imgui
