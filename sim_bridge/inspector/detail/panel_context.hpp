#pragma once

#include <sim_bridge/timeline/timeline.hpp>
#include <uikit/core/message.hpp>
#include <uikit/text/translator.hpp>

#include <array>
#include <string>
#include <string_view>

namespace sim_bridge::detail {

/// Text that a panel keeps between frames. It is translated each time that it is shown.
struct Phrase {
    const char* source = "";
    std::array<std::string, 3> values{};

    [[nodiscard]] uikit::Translation in(const uikit::Translator& tr) const {
        return tr(source, values[0], values[1], values[2]);
    }
};

template <class... Values>
Phrase phrase(const char* source, const Values&... values) {
    return {source, {uikit::detail::concat(values)...}};
}

enum class Tab { none, plots, breakpoints };

/// What the inspector's panels share.
struct PanelContext {
    AnyTimeline& timeline;
    uikit::Translator tr;
    std::string selection{};
    std::string field{};
    /// Why a breakpoint paused, and at which tick.
    Phrase stop_reason{};
    Tick stop_tick = -1;
    Tab tab_to_open = Tab::none;
    int busy_frame = -1;

    /// Chooses a field, and selects the entity that it belongs to.
    void choose_field(std::string_view path);
    void pause_at(Tick tick);
    /// How many ticks a panel may re-simulate this frame. Asking marks the inspector as busy.
    Tick take_tick_budget();
};

}  // namespace sim_bridge::detail
