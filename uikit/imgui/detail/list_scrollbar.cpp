#include <uikit/imgui/detail/compat.hpp>
#include <uikit/imgui/detail/list_frame.hpp>

#include <algorithm>
#include <cmath>

namespace uikit::imgui::detail {
namespace {

struct Scrollbar {
    Box lane;
    float start;   // of the thumb when the list is at its start
    float travel;  // from there to where it is at the end
    float thumb;

    [[nodiscard]] float thumb_start(const VirtualList& list) const {
        return start + std::round(travel * static_cast<float>(list.fraction()));
    }
};

bool has_scrollbar(const ListFrame& frame) {
    return frame.across(frame.view.max) < frame.across(frame.window.max);
}

Scrollbar scrollbar_of(const ListFrame& frame) {
    constexpr float margin = 2;
    Box lane = frame.window;
    frame.across_of(lane.min) = frame.across(frame.view.max);
    const float track = std::max(frame.length() - 2 * margin, 0.0F);
    const auto share =
        static_cast<float>(frame.length() / std::max(frame.list.content_size(), 1.0));
    const float grabbable = std::max(ImGui::GetStyle().GrabMinSize, ImGui::GetFontSize() * 1.5F);
    const float thumb =
        std::floor(std::clamp(track * share, std::min(grabbable, track / 2), track));
    return {lane, frame.along(lane.min) + margin, track - thumb, thumb};
}

}  // namespace

void fit_viewport(ListFrame& frame) {
    const auto fit = [&frame](bool scrollbar) {
        frame.view = frame.window;
        float& edge = frame.across_of(frame.view.max);
        if (scrollbar) edge -= std::floor(ImGui::GetStyle().ScrollbarSize);
        edge = std::max(edge, frame.across(frame.view.min));
        frame.list.set_viewport(frame.view.max.x - frame.view.min.x,
                                frame.view.max.y - frame.view.min.y);
    };
    const auto needed = [&frame] {
        return frame.style.scrollbar && !frame.list.options().loop && frame.overflows();
    };
    // A grid's length depends on its width, so the first guess may be wrong.
    frame.view = frame.window;
    const bool guess = needed();
    fit(guess);
    if (needed() != guess) fit(!guess);
}

void read_scrollbar_input(ListFrame& frame) {
    const ImGuiIO& io = ImGui::GetIO();
    if (!has_scrollbar(frame) || (!io.MouseDown[0] && !io.MouseReleased[0])) return;
    const Scrollbar bar = scrollbar_of(frame);
    const ImGuiID id = frame.id(Part::scrollbar);
    const float mouse = frame.along(io.MousePos);

    // One pixel of the track can be a trillion rows, so holding the thumb still moves nothing.
    bool moved = frame.along(io.MouseDelta) != 0;
    if (io.MouseClicked[0] && bar.lane.contains(io.MousePos) && compat::mouse_is_free()) {
        compat::capture_mouse(id, true);
        const float into_thumb = mouse - bar.thumb_start(frame.list);
        moved = into_thumb < 0 || into_thumb > bar.thumb;
        ImGui::GetStateStorage()->SetFloat(id, moved ? bar.thumb / 2 : into_thumb);
    }
    if (compat::capture_of(id) != compat::Capture::none && moved && bar.travel > 0) {
        const float into_thumb = ImGui::GetStateStorage()->GetFloat(id);
        frame.list.scroll_to_fraction(static_cast<double>(mouse - into_thumb - bar.start) /
                                      bar.travel);
    }
}

void draw_scrollbar(const ListFrame& frame) {
    if (!has_scrollbar(frame)) return;
    const Scrollbar bar = scrollbar_of(frame);
    Box thumb = bar.lane;
    const float breadth = frame.across(thumb.max) - frame.across(thumb.min);
    const float inset = std::clamp(std::floor(breadth / 2) - 1, 0.0F, 3.0F);  // as ImGui's own
    frame.across_of(thumb.min) += inset;
    frame.across_of(thumb.max) -= inset;
    frame.along_of(thumb.min) = bar.thumb_start(frame.list);
    frame.along_of(thumb.max) = frame.along(thumb.min) + bar.thumb;

    ImGuiCol color = ImGuiCol_ScrollbarGrab;
    if (compat::capture_of(frame.id(Part::scrollbar)) == compat::Capture::held) {
        color = ImGuiCol_ScrollbarGrabActive;
    } else if (frame.enabled && bar.lane.contains(ImGui::GetMousePos()) &&
               ImGui::IsWindowHovered()) {
        color = ImGuiCol_ScrollbarGrabHovered;
    }
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddRectFilled(bar.lane.min, bar.lane.max, ImGui::GetColorU32(ImGuiCol_ScrollbarBg));
    draw.AddRectFilled(thumb.min, thumb.max, ImGui::GetColorU32(color),
                       ImGui::GetStyle().ScrollbarRounding);
}

}  // namespace uikit::imgui::detail
