#pragma once

#include <cstddef>
#include <memory>

// Threads: the one that runs ImGui. Others may go on logging meanwhile.

namespace uikit {
class Log;
}

namespace uikit::imgui {

/// Shows a log, with filters by level and channel, a search, and objects that fold open. It follows
/// the newest record until the user scrolls up. A frame costs the new records and the rows in view.
class ConsolePanel {
public:
    /// It keeps the newest `capacity` records, and at least one.
    explicit ConsolePanel(std::size_t capacity = 10'000);
    ConsolePanel(ConsolePanel&&) noexcept;
    ConsolePanel& operator=(ConsolePanel&&) noexcept;
    ~ConsolePanel();

    /// Takes what is new from the history of `log`, which must be the same log each time, and fills
    /// the rest of the current window.
    void draw(const Log& log);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace uikit::imgui
