#include <sim_bridge/inspector/detail/desk.hpp>

#include <uikit/imgui/text.hpp>

#include <algorithm>
#include <cmath>

namespace sim_bridge::detail {

void Desk::show(std::string_view path) {
    field = path;
    std::size_t close = field.find(']');
    // A key may hold a bracket of its own.
    while (close != std::string::npos && !timeline.state().find(field.substr(0, close + 1))) {
        close = field.find(']', close + 1);
    }
    selection = close == std::string::npos ? "" : field.substr(0, close + 1);
}

void Desk::pause_at(Tick tick) {
    timeline.pause();
    timeline.seek(tick);
}

Tick Desk::take_work() {
    busy_frame = ImGui::GetFrameCount();
    // A tick's cost grows with its state, and counting bytes needs no clock.
    constexpr Tick bytes_per_frame = 1 << 19;
    return std::clamp<Tick>(bytes_per_frame / std::ssize(timeline.state().bytes()), 1, 256);
}

void same_line_if_fits(float width) {
    ImGui::SameLine();
    if (ImGui::GetContentRegionAvail().x < width) ImGui::NewLine();
}

float button_width(const uikit::imgui::Label& label) {
    return ImGui::CalcTextSize(label.c_str(), nullptr, true).x +
           2 * ImGui::GetStyle().FramePadding.x;
}

void leave_room_for(const uikit::imgui::Label& button) {
    ImGui::SetNextItemWidth(-button_width(button) - ImGui::GetStyle().ItemSpacing.x - 1);
}

bool next_button(const uikit::imgui::Label& label) {
    same_line_if_fits(button_width(label));
    return ImGui::Button(label.c_str());
}

void next_text(std::string_view text, ImGuiCol color) {
    same_line_if_fits(ImGui::CalcTextSize(uikit::imgui::Label(text).c_str()).x);
    uikit::imgui::text(text, ImGui::GetStyleColorVec4(color));
}

namespace {

void draw_wrapped(std::string_view message, ImVec4 color) {
    if (message.empty()) return;
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    uikit::imgui::text_wrapped(message);
    ImGui::PopStyleColor();
}

}  // namespace

void draw_problem(std::string_view message) {
    draw_wrapped(message, problem_color);
}

void draw_hint(std::string_view message) {
    draw_wrapped(message, ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
}

bool input_tick(Desk& desk, const char* english, Tick& tick, Tick lowest, Tick highest,
                bool continues) {
    const float box = ems(4.5F);
    if (continues) same_line_if_fits(button_width(desk.say.label(english)) + box);
    ImGui::AlignTextToFramePadding();
    uikit::imgui::text(desk.say(english));
    ImGui::SameLine();
    ImGui::PushID(english);
    ImGui::SetNextItemWidth(box);
    const Tick before = tick;
    ImGui::InputScalar("##tick", ImGuiDataType_S64, &tick);
    ImGui::PopID();
    tick = std::clamp(tick, lowest, highest);
    return tick != before;
}

void draw_differences(Desk& desk, std::span<const Difference> differences, const Phrase& left,
                      const Phrase& right) {
    constexpr ImGuiTableFlags flags = ImGuiTableFlags_RowBg | ImGuiTableFlags_ScrollY |
                                      ImGuiTableFlags_Resizable | ImGuiTableFlags_SizingStretchProp;
    const float height = std::max(ImGui::GetContentRegionAvail().y, ems(6));
    if (differences.empty() || !ImGui::BeginTable("differences", 3, flags, {0, height})) return;
    ImGui::TableSetupScrollFreeze(0, 1);
    ImGui::TableSetupColumn(desk.say.label("Field").c_str(), 0, 2);
    ImGui::TableSetupColumn(uikit::imgui::Label(desk.say(left), "left").c_str(), 0, 1);
    ImGui::TableSetupColumn(uikit::imgui::Label(desk.say(right), "right").c_str(), 0, 1);
    ImGui::TableHeadersRow();
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(differences.size())); clipper.Step();) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
            const Difference& difference = differences[static_cast<std::size_t>(row)];
            ImGui::TableNextColumn();
            if (uikit::imgui::selectable(difference.path, difference.path == desk.field)) {
                desk.show(difference.path);
            }
            for (const std::string* side : {&difference.left, &difference.right}) {
                ImGui::TableNextColumn();
                uikit::imgui::text(*side);
                uikit::imgui::tooltip(*side);
            }
        }
    }
    ImGui::EndTable();
}

TickAxis::TickAxis(Desk& desk, float height)
    : timeline_(desk.timeline),
      first_(timeline_.replay().first_tick()),
      span_(timeline_.replay().last_tick() - first_) {
    ImGui::InvisibleButton("axis", {std::max(ImGui::GetContentRegionAvail().x, ems(1)), height});
    min = ImGui::GetItemRectMin();
    max = ImGui::GetItemRectMax();
    hovered = ImGui::IsItemHovered();
    if (ImGui::IsItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        desk.pause_at(tick_at_mouse());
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
