#include <sim_bridge/inspector/detail/tick_axis.hpp>

#include <uikit/imgui/canvas.hpp>
#include <uikit/imgui/keys.hpp>
#include <uikit/imgui/navigation.hpp>

#include <algorithm>
#include <cmath>
#include <string>

namespace sim_bridge::detail {

TickAxis::TickAxis(PanelContext& context, float left_edge, float right_edge)
    : left(left_edge),
      right(std::max(right_edge, left_edge + 1)),
      context_(context),
      whole_{static_cast<double>(context.timeline.replay().first_tick()) - 0.5,
             static_cast<double>(context.timeline.replay().last_tick()) + 0.5},
      span_(whole_) {
    if (context.zoom) show(context.zoom->first, context.zoom->last - context.zoom->first);
}

void TickAxis::show(double first, double width) {
    if (width >= whole_.last - whole_.first) {
        span_ = whole_;
        context_.zoom.reset();
        return;
    }
    first = std::max(std::min(first, whole_.last - width), whole_.first);
    span_ = {first, first + width};
    context_.zoom = span_;
}

Tick TickAxis::first() const {
    return tick_at(left);
}

Tick TickAxis::last() const {
    return tick_at(right);
}

float TickAxis::x_at(double tick) const {
    const double part = (tick - span_.first) / (span_.last - span_.first);
    return left + static_cast<float>(std::clamp(part, -1.0, 2.0)) * (right - left);
}

Tick TickAxis::tick_at(float x) const {
    const double part = std::clamp((x - left) / (right - left), 0.0F, 1.0F);
    const double tick = std::lerp(span_.first, span_.last, part);
    return std::llround(std::clamp(tick, whole_.first + 0.5, whole_.last - 0.5));
}

bool TickAxis::add_strip(float height, bool wheel_is_free) {
    ImGui::SetCursorScreenPos({left, ImGui::GetCursorScreenPos().y});
    imgui::canvas("axis", {right - left, std::max(height, 1.0F)}, imgui::CanvasKeys::slide,
                  ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                      ImGuiButtonFlags_MouseButtonMiddle);
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsItemFocused()) scrub_by_keys();
    if (const imgui::Steering keys = imgui::steering()) {
        pan(keys.pan.x);
        zoom(keys.zoom, std::clamp(x_of(context_.timeline.destination()), left, right));
    }
    const bool hovered = ImGui::IsItemHovered() && !imgui::focus_visible();
    if (ImGui::IsItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        const auto tick = static_cast<double>(tick_at_mouse());
        // A tick that is only just in view would move the view from under the mouse.
        context_.pause_at(
            std::llround(std::clamp(tick, std::ceil(span_.first), std::floor(span_.last))));
    } else if (ImGui::IsItemActive() && !ImGui::IsItemActivated()) {
        pan(-io.MouseDelta.x);
    } else if (hovered && io.MouseWheel != 0 && (wheel_is_free || io.KeyCtrl)) {
        zoom(io.MouseWheel, io.MousePos.x);
    }
    return hovered;
}

void TickAxis::pan(float pixels) {
    const double width = span_.last - span_.first;
    show(span_.first + width * pixels / (right - left), width);
}

void TickAxis::zoom(float notches, float fixed_x) {
    constexpr double fewest_ticks = 10;
    const double width = span_.last - span_.first;
    const double zoomed = std::max(width * std::pow(0.7, notches), fewest_ticks);
    const double part = (fixed_x - left) / (right - left);
    show(span_.first + (width - zoomed) * part, zoomed);
}

void TickAxis::scrub_by_keys() {
    using imgui::Key;
    const bool back = imgui::key_pressed(Key::left) || imgui::key_pressed(Key::pad_left);
    const bool on = imgui::key_pressed(Key::right) || imgui::key_pressed(Key::pad_right);
    if (back == on) return;
    constexpr double presses_across = 50;
    const double step = std::max(std::round((span_.last - span_.first) / presses_across), 1.0);
    const double tick = static_cast<double>(context_.timeline.destination()) + (on ? step : -step);
    context_.pause_at(std::llround(std::clamp(tick, whole_.first + 0.5, whole_.last - 0.5)));
}

void TickAxis::each_round_tick(uikit::CallbackRef<void(Tick)> visit) const {
    const float room = ems(3) + ems(0.6F) * static_cast<float>(std::log10(span_.last + 1));
    const Tick step =
        std::llround(round_step(std::max((span_.last - span_.first) * room / (right - left), 1.0)));
    for (Tick tick = (first() + step - 1) / step * step; tick <= last(); tick += step) {
        if (x_of(tick) >= left) visit(tick);
    }
}

void TickAxis::draw_numbers(float top) const {
    each_round_tick([&](Tick tick) {
        const std::string number = std::to_string(tick);
        const float x = x_of(tick) + ems(0.25F);
        if (x + text_width(number) <= right) paint_text({x, top}, quiet_color(), number);
    });
}

void TickAxis::draw_grid(float top, float bottom) const {
    each_round_tick([&](Tick tick) {
        const float x = std::floor(x_of(tick));
        ImGui::GetWindowDrawList()->AddRectFilled({x, top}, {x + 1, bottom},
                                                  faded(quiet_color(), 0.2F));
    });
}

void TickAxis::draw_playhead(float top, float bottom) const {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    if (context_.other && context_.other->comparison.divergence) {
        const float x = std::max(start_of(context_.other->comparison.divergence->tick), left);
        if (x < right) {
            canvas.AddRectFilled({x, top}, {right, top + 2}, faded(bad_color, 0.6F));
            canvas.AddRectFilled({x, top}, {x + 1, bottom}, faded(bad_color, 0.6F));
        }
    }
    const float x = std::floor(x_of(context_.timeline.destination()));
    if (x < left - 1 || x > right) return;
    canvas.AddRectFilled({x - 1, top}, {x + 1, bottom}, ImGui::GetColorU32(ImGuiCol_Text));
}

}  // namespace sim_bridge::detail
