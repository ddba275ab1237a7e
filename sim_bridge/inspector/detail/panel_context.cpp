#include <sim_bridge/inspector/detail/panel_context.hpp>

#include <imgui.h>

#include <algorithm>

namespace sim_bridge::detail {

void PanelContext::choose_field(std::string_view path) {
    field = path;
    std::size_t close = field.find(']');
    // A key may hold a bracket of its own.
    while (close != std::string::npos && !timeline.state().find(field.substr(0, close + 1))) {
        close = field.find(']', close + 1);
    }
    selection = close == std::string::npos ? "" : field.substr(0, close + 1);
}

void PanelContext::pause_at(Tick tick) {
    timeline.pause();
    timeline.seek(tick);
}

Tick PanelContext::take_tick_budget() {
    busy_frame = ImGui::GetFrameCount();
    // A tick's cost grows with its state, and counting bytes needs no clock.
    constexpr Tick bytes_per_frame = 1 << 19;
    const Tick bytes = std::max<Tick>(std::ssize(timeline.state().bytes()), 1);
    return std::clamp<Tick>(bytes_per_frame / bytes, 1, 256);
}

}  // namespace sim_bridge::detail
