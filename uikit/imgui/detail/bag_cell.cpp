#include <uikit/imgui/detail/bag_cell.hpp>

#include <uikit/imgui/badge.hpp>
#include <uikit/imgui/panel_parts.hpp>

#include <array>
#include <charconv>

namespace uikit::imgui::detail {
namespace {

/// Drops three digits at a time until it fits: 1234567, 1234K, 1M.
Translation fitting_count(Count count, float width, const Translator& tr) {
    constexpr std::array forms{translatable("{0}"),  translatable("{0}K"), translatable("{0}M"),
                               translatable("{0}G"), translatable("{0}T"), translatable("{0}P"),
                               translatable("{0}E")};
    for (std::size_t thousands = 0;; ++thousands, count /= 1000) {
        std::array<char, 24> digits{};
        std::to_chars(digits.data(), &digits.back(), count);
        Translation text = tr(forms[thousands], digits.data());
        if (count < 1000 || text_width(text) <= width) return text;
    }
}

}  // namespace

void draw_bag_cell(const Catalog& catalog, const Entry* entry, const Icon& icon, ImVec2 size,
                   const Translator& tr) {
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
        const std::string_view name = name_of(catalog[entry->item], tr);
        const ImVec4 clip{min.x, min.y, max.x, count_top};
        canvas.AddText(ImGui::GetFont(), ImGui::GetFontSize(), inner_min, ink, name.data(),
                       name.data() + name.size(), inner_max.x - inner_min.x, &clip);
    }
    if (entry->count > 1) {
        const Translation count = fitting_count(entry->count, inner_max.x - inner_min.x, tr);
        const ImVec2 at{inner_max.x - text_width(count), count_top};
        canvas.AddRectFilled(at, inner_max, ImGui::GetColorU32(ImGuiCol_PopupBg, 0.6F));
        canvas.AddText(at, ink, count.c_str());
    }
    badge(entry->is_new ? 1 : 0, {.shape = BadgeShape::dot});
}

void draw_bag_tooltip(const Catalog& catalog, const Entry& entry, const Translator& tr) {
    const Item& item = catalog[entry.item];
    text(name_of(item, tr));
    if (entry.count > 1) {
        ImGui::SameLine();
        text_disabled(tr("x{0}", entry.count));
    }
    if (const std::string_view about = description_of(item, tr); !about.empty())
        text_disabled(about);
    for (const auto& [name, value] : *entry.properties) {
        text_disabled(tr.translate(name.c_str(), item.key));
        ImGui::SameLine();
        text(tr.translate(to_string(value).c_str(), item.key));
    }
}

}  // namespace uikit::imgui::detail
