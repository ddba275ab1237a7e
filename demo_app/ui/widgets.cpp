#include <demo_app/ui/widgets.hpp>

#include <demo_app/ui/icons.hpp>
#include <uikit/imgui/navigation.hpp>
#include <uikit/imgui/text.hpp>

#include <algorithm>
#include <cmath>

namespace demo::ui {

Grouped::Grouped(std::int64_t number) {
    auto rest = static_cast<std::uint64_t>(number);
    if (number < 0) rest = 0 - rest;
    for (int digits = 0; digits == 0 || rest != 0; ++digits, rest /= 10) {
        if (digits > 0 && digits % 3 == 0) text_[--start_] = ',';
        text_[--start_] = static_cast<char>('0' + rest % 10);
    }
    if (number < 0) text_[--start_] = '-';
}

Panel::Panel(const char* id, ImVec2 size, ImGuiWindowFlags flags) {
    ImGui::PushStyleColor(ImGuiCol_ChildBg, color::panel);
    ImGui::PushStyleColor(ImGuiCol_Border, color::raised);
    ImGui::BeginChild(id, size, true, flags);
    ImGui::PopStyleColor(2);
}

bool begin_dialog(const char* id) {
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({display.x / 2, display.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    return ImGui::BeginPopupModal(id, nullptr,
                                  ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize);
}

bool confirm(const char* id, std::string_view question, std::string_view consequence,
             std::string_view yes) {
    if (!begin_dialog(id)) return false;
    heading(question);
    ImGui::PushTextWrapPos(em(28));
    label(consequence, color::muted);
    ImGui::PopTextWrapPos();
    ImGui::Spacing();
    // First, and so focused: one Enter too many destroys nothing.
    const bool cancelled = uikit::imgui::button(tr("Cancel")) || uikit::imgui::back_pressed();
    ImGui::SameLine();
    const bool confirmed = primary_button(yes);
    if (cancelled || confirmed) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    return confirmed;
}

void label(std::string_view text, ImU32 color, TextSize size) {
    const Sized sized(size);
    uikit::imgui::text(text, ImGui::ColorConvertU32ToFloat4(color));
}

void heading(std::string_view text, ImU32 color) {
    label(text, color, TextSize::heading);
}

void paragraph(std::string_view text, ImU32 color) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    uikit::imgui::text_wrapped(text);
    ImGui::PopStyleColor();
}

void draw_text(ImVec2 at, ImU32 color, std::string_view text) {
    ImGui::GetWindowDrawList()->AddText(at, color, text.data(), text.data() + text.size());
}

float text_width(std::string_view text) {
    return text.empty() ? 0 : ImGui::CalcTextSize(text.data(), text.data() + text.size()).x;
}

bool primary_button(std::string_view text, ImVec2 size) {
    ImGui::PushStyleColor(ImGuiCol_Text, color::backdrop);
    ImGui::PushStyleColor(ImGuiCol_Button, color::gold);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, mix(color::gold, IM_COL32_WHITE, 0.3F));
    ImGui::PushStyleColor(ImGuiCol_ButtonActive, mix(color::gold, color::backdrop, 0.2F));
    const bool pressed = uikit::imgui::button(text, size);
    ImGui::PopStyleColor(4);
    return pressed;
}

bool choice_button(std::string_view text, bool chosen, ImVec2 size) {
    const ImU32 usual = ImGui::GetColorU32(ImGuiCol_Button);
    ImGui::PushStyleColor(ImGuiCol_Button, chosen ? ImGui::GetColorU32(ImGuiCol_Header) : usual);
    ImGui::PushStyleColor(ImGuiCol_Text,
                          chosen ? color::gold : mix(color::muted, color::text, 0.4F));
    const bool pressed = uikit::imgui::button(text, size);
    ImGui::PopStyleColor(2);
    return pressed;
}

void meter(float part, float width, ImU32 color) {
    ImGui::Dummy({width, ImGui::GetTextLineHeight()});
    const float thickness = em(0.4F);
    const ImVec2 from{ImGui::GetItemRectMin().x,
                      ImGui::GetItemRectMin().y + (ImGui::GetTextLineHeight() - thickness) / 2};
    const auto bar = [&](float length, ImU32 fill) {
        ImGui::GetWindowDrawList()->AddRectFilled(from, {from.x + length, from.y + thickness}, fill,
                                                  thickness / 2);
    };
    bar(width, color::raised);
    if (part > 0) bar(std::max(thickness, width * std::min(part, 1.0F)), color);
}

void same_line_at_right(float width) {
    ImGui::SameLine();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() +
                         std::max(0.0F, ImGui::GetContentRegionAvail().x - width));
}

float ease(float value, float target) {
    const float next = target + (value - target) * std::exp(-16 * ImGui::GetIO().DeltaTime);
    return std::abs(next - target) < 0.004F ? target : next;
}

void draw_item(ImDrawList& canvas, const Content& content, uikit::ItemId item, ImVec2 corner,
               float size) {
    const uikit::Item& definition = content.catalog[item];
    const ImU32 tint = rarity_color(content.rarity_of(item));
    const ImVec2 end{corner.x + size, corner.y + size};
    canvas.AddRectFilled(corner, end, mix(color::backdrop, tint, 0.14F), size / 7);
    canvas.AddRect(corner, end, mix(color::backdrop, tint, 0.55F), size / 7);
    draw_icon(canvas, definition.icon.empty() ? definition.name : definition.icon,
              {corner.x + size / 8, corner.y + size / 8}, size * 3 / 4, tint);
}

void amount(const Content& content, const uikit::Amount& amount) {
    const float size = em(1.8F);
    const std::string_view name = content.name_of(amount.item);
    const Grouped count(amount.count);
    const float name_x = size + em(0.4F);
    const float count_x = name_x + text_width(name) + em(0.4F);
    ImGui::Dummy({count_x + text_width("×") + text_width(count.c_str()), size});

    const ImVec2 corner = ImGui::GetItemRectMin();
    const float y = corner.y + (size - ImGui::GetTextLineHeight()) / 2;
    draw_item(*ImGui::GetWindowDrawList(), content, amount.item, corner, size);
    draw_text({corner.x + name_x, y}, color::text, name);
    draw_text({corner.x + count_x, y}, color::muted, "×");
    draw_text({corner.x + count_x + text_width("×"), y}, color::muted, count.c_str());
}

}  // namespace demo::ui
