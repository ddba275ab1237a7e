#include <sim_bridge/inspector/detail/widgets.hpp>

#include <uikit/imgui/keys.hpp>

#include <algorithm>
#include <cmath>

namespace sim_bridge::detail {

ImVec4 nth_color(std::size_t number) {
    // Steps of the golden ratio keep neighbouring hues far apart.
    const double hue = std::fmod(0.59 + 0.382 * static_cast<double>(number % 1000), 1.0);
    return ImColor::HSV(static_cast<float>(hue), 0.6F, 0.95F);
}

ImU32 faded(ImVec4 color, float alpha) {
    color.w *= alpha;
    return ImGui::GetColorU32(color);
}

double round_step(double least) {
    const double power = std::pow(10.0, std::floor(std::log10(least)));
    for (const double factor : {1.0, 2.0, 5.0}) {
        if (power * factor >= least) return power * factor;
    }
    return power * 10;
}

void paint_text(ImVec2 at, ImVec4 color, std::string_view text) {
    if (text.empty()) return;
    ImGui::GetWindowDrawList()->AddText({std::floor(at.x), std::floor(at.y)},
                                        ImGui::GetColorU32(color), &text.front(), &text.back() + 1);
}

bool draw_link(std::string_view text) {
    imgui::text(text, link_color);
    const ImVec2 min = ImGui::GetItemRectMin();
    const ImVec2 max = ImGui::GetItemRectMax();
    if (!ImGui::IsMouseHoveringRect(min, max) ||
        !ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem)) {
        return false;
    }
    ImGui::GetWindowDrawList()->AddLine({min.x, max.y - 1}, {max.x, max.y - 1},
                                        ImGui::GetColorU32(link_color));
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    return true;
}

bool begin_clickable_line(bool selected) {
    const ImVec2 start = ImGui::GetCursorScreenPos();
    const bool clicked = ImGui::Selectable("##line", selected);
    ImGui::SetCursorScreenPos(start);
    return clicked;
}

void show_tooltip(std::string_view text) {
    if (!imgui::begin_tooltip()) return;
    ImGui::PushTextWrapPos(ems(32));
    imgui::text(text);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

std::string seconds_text(const Replay& replay, Tick ticks) {
    const Tick hundredths = ticks * 100 / std::max(replay.ticks_per_second(), 1);
    return std::to_string(hundredths / 100) + '.' +
           std::to_string(100 + hundredths % 100).substr(1);
}

void leave_room_for(std::string_view button) {
    ImGui::SetNextItemWidth(-button_width(button) - ImGui::GetStyle().ItemSpacing.x - 1);
}

bool was_entered() {
    return ImGui::IsItemDeactivated() && imgui::key_pressed(imgui::Key::enter);
}

void draw_problem(std::string_view message) {
    if (!message.empty()) imgui::text_wrapped(message, bad_color);
}

void draw_hint(std::string_view message) {
    imgui::text_wrapped(message, quiet_color());
}

void input_tick(const uikit::Translation& label, Tick& tick, Tick lowest, Tick highest,
                bool continues_line) {
    const float box = ems(4.5F);
    if (continues_line) same_line_if_room(button_width(label) + box);
    ImGui::AlignTextToFramePadding();
    imgui::text(label);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(box);
    ImGui::InputScalar(imgui::Label("", label.source()).c_str(), ImGuiDataType_S64, &tick);
    tick = std::min(std::max(tick, lowest), highest);
}

void draw_rows_in_view(std::size_t count, uikit::CallbackRef<void(std::size_t)> draw_row,
                       float height) {
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(count), height); clipper.Step();) {
        count_rows_drawn(clipper.DisplayEnd - clipper.DisplayStart);
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
            ImGui::PushID(row);
            draw_row(static_cast<std::size_t>(row));
            ImGui::PopID();
        }
    }
}

std::string_view place_of(const Difference& difference) {
    return difference.named_path.empty() ? difference.path : difference.named_path;
}

void draw_differences(PanelContext& context, std::span<const Difference> differences,
                      std::string_view left_title, std::string_view right_title) {
    constexpr ImGuiTableFlags flags = ImGuiTableFlags_RowBg | ImGuiTableFlags_ScrollY |
                                      ImGuiTableFlags_Resizable | ImGuiTableFlags_SizingStretchProp;
    const float height = std::max(ImGui::GetContentRegionAvail().y, ems(6));
    if (differences.empty() || !ImGui::BeginTable("differences", 3, flags, {0, height})) return;
    ImGui::TableSetupScrollFreeze(0, 1);
    stretch_column(context.tr("Field"), 2);
    ImGui::TableSetupColumn(imgui::Label(left_title, "left").c_str(), 0, 1);
    ImGui::TableSetupColumn(imgui::Label(right_title, "right").c_str(), 0, 1);
    ImGui::TableHeadersRow();
    draw_rows_in_view(differences.size(), [&](std::size_t row) {
        const Difference& difference = differences[row];
        ImGui::TableNextColumn();
        if (imgui::selectable(place_of(difference), difference.path == context.field.path,
                              ImGuiSelectableFlags_SpanAllColumns)) {
            context.choose_field(difference);
        }
        for (const std::string* side : {&difference.left, &difference.right}) {
            ImGui::TableNextColumn();
            const float room = ImGui::GetContentRegionAvail().x;
            imgui::text(*side);
            if (ImGui::GetItemRectSize().x > room) imgui::tooltip(*side);
        }
    });
    ImGui::EndTable();
}

}  // namespace sim_bridge::detail
