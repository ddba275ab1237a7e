#pragma once

#include <uikit/text/translator.hpp>

#include <memory>

// Threads: use a panel only on the thread that runs ImGui, which must also own what it shows.

namespace uikit {
class RedDots;
}

namespace uikit::imgui {

/// Shows a red-dot graph live: its tree, a search, the switches and the audit. For the selected
/// node it shows why it is lit or dark and can force its value. While its "Record changes" box
/// (`RedDots::set_recording`) is ticked, it also shows that node's last changes. A frame costs the
/// rows in view, and the nodes below the selected one.
class DotsPanel {
public:
    DotsPanel();
    DotsPanel(DotsPanel&&) noexcept;
    DotsPanel& operator=(DotsPanel&&) noexcept;
    ~DotsPanel();

    /// Fills the rest of the current window.
    void draw(RedDots& dots, const Translator& tr = {});

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace uikit::imgui
