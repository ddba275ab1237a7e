#include <uikit/imgui/detail/bag_cell.hpp>

#include <uikit/imgui/badge.hpp>
#include <uikit/imgui/text.hpp>

#include <array>
#include <charconv>

namespace uikit::imgui::detail {
namespace {

using CountText = std::array<char, 24>;

/// Drops three digits at a time until it fits: 1234567, 1234K, 1M.
CountText fitting_count(Count count, float width) {
    for (std::size_t thousands = 0;; ++thousands, count /= 1000) {
        CountText buffer{};
        char* end = std::to_chars(buffer.data(), &buffer.back(), count).ptr;
        if (thousands > 0) *end++ = "KMGTPE"[thousands - 1];
        if (count < 1000 || ImGui::CalcTextSize(buffer.data(), end).x <= width) return buffer;
    }
}

}  // namespace

void draw_bag_cell(const Catalog& catalog, const Entry* entry, const Icon& icon, ImVec2 size) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const ImVec2 min = ImGui::GetCursorScreenPos();
    const ImVec2 max{min.x + size.x, min.y + size.y};
    canvas.AddRectFilled(min, max, ImGui::GetColorU32(ImGuiCol_FrameBg, entry ? 1.0F : 0.4F),
                         ImGui::GetStyle().FrameRounding);
    ImGui::Dummy(size);
    if (entry == nullptr) return;

    const float pad = ImGui::GetStyle().FramePadding.y;
    const ImVec2 inner_min{min.x + pad, min.y + pad};
    const ImVec2 inner_max{max.x - pad, max.y - pad};
    const float count_top = inner_max.y - (entry->count > 1 ? ImGui::GetFontSize() : 0);
    const ImU32 ink = ImGui::GetColorU32(ImGuiCol_Text);
    if (icon.texture != ImTextureID{}) {
        canvas.AddImage(icon.texture, inner_min, inner_max, icon.uv_min, icon.uv_max);
    } else {
        const std::string& name = catalog[entry->item].name;
        const ImVec4 clip{min.x, min.y, max.x, count_top};
        canvas.AddText(ImGui::GetFont(), ImGui::GetFontSize(), inner_min, ink, name.data(),
                       name.data() + name.size(), inner_max.x - inner_min.x, &clip);
    }
    if (entry->count > 1) {
        const CountText count = fitting_count(entry->count, inner_max.x - inner_min.x);
        const ImVec2 at{inner_max.x - ImGui::CalcTextSize(count.data()).x, count_top};
        canvas.AddRectFilled(at, inner_max, ImGui::GetColorU32(ImGuiCol_PopupBg, 0.6F));
        canvas.AddText(at, ink, count.data());
    }
    badge(entry->is_new ? 1 : 0, {.shape = BadgeShape::dot});
}

void draw_bag_tooltip(const Catalog& catalog, const Entry& entry) {
    const Item& item = catalog[entry.item];
    text(item.name);
    if (entry.count > 1) {
        ImGui::SameLine();
        ImGui::TextDisabled("x%lld", static_cast<long long>(entry.count));
    }
    if (!item.description.empty()) text_disabled(item.description);
    if (!entry.properties) return;
    for (const auto& [name, value] : *entry.properties) {
        text_disabled(name);
        ImGui::SameLine();
        text(to_string(value));
    }
}

}  // namespace uikit::imgui::detail
