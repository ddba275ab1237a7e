#include <sim_bridge/inspector/detail/widgets.hpp>

#include <algorithm>
#include <cmath>

namespace sim_bridge::detail {

void leave_room_for(std::string_view button) {
    ImGui::SetNextItemWidth(-button_width(button) - ImGui::GetStyle().ItemSpacing.x - 1);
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
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(differences.size())); clipper.Step();) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
            const Difference& difference = differences[static_cast<std::size_t>(row)];
            ImGui::TableNextColumn();
            if (imgui::selectable(difference.path, difference.path == context.field)) {
                context.choose_field(difference.path);
            }
            for (const std::string* side : {&difference.left, &difference.right}) {
                ImGui::TableNextColumn();
                imgui::text(*side);
                imgui::tooltip(*side);
            }
        }
    }
    ImGui::EndTable();
}

TickAxis::TickAxis(PanelContext& context, float height)
    : timeline_(context.timeline),
      first_(timeline_.replay().first_tick()),
      span_(timeline_.replay().last_tick() - first_) {
    ImGui::InvisibleButton("axis", {std::max(ImGui::GetContentRegionAvail().x, ems(1)), height});
    min = ImGui::GetItemRectMin();
    max = ImGui::GetItemRectMax();
    hovered = ImGui::IsItemHovered();
    if (ImGui::IsItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        context.pause_at(tick_at_mouse());
    }
    ImGui::GetWindowDrawList()->AddRectFilled(min, max, ImGui::GetColorU32(ImGuiCol_FrameBg),
                                              ImGui::GetStyle().FrameRounding);
}

float TickAxis::x_of(Tick tick) const {
    const double part =
        static_cast<double>(tick - first_) / static_cast<double>(std::max<Tick>(span_, 1));
    return min.x + 1 + static_cast<float>(part) * (max.x - min.x - 2);
}

Tick TickAxis::tick_at_mouse() const {
    const double part = (ImGui::GetIO().MousePos.x - min.x - 1) / (max.x - min.x - 2);
    return first_ + std::llround(std::clamp(part, 0.0, 1.0) * static_cast<double>(span_));
}

void TickAxis::draw_playhead() const {
    const float x = x_of(timeline_.tick());
    ImGui::GetWindowDrawList()->AddRectFilled({x - 1, min.y}, {x + 1, max.y},
                                              ImGui::GetColorU32(ImGuiCol_Text));
}

}  // namespace sim_bridge::detail
