#include <demo_app/ui/item_card.hpp>

#include <demo_app/ui/icons.hpp>
#include <demo_app/ui/widgets.hpp>
#include <uikit/imgui/badge.hpp>

#include <array>
#include <cmath>

namespace demo::ui {
namespace {

const char* rarity_name(int rarity) {
    const std::array names{tr("Common"), tr("Uncommon"), tr("Rare"), tr("Epic"), tr("Legendary")};
    return names.at(static_cast<std::size_t>(rarity));
}

/// Centred below `top`, and cut short with dots if it is wider than `width`.
void draw_caption(std::string_view name, ImVec2 top, float width) {
    const std::string_view dots = text_width(name) > width ? "..." : "";
    const char* begin = name.data();
    const char* end = begin + name.size();
    if (!dots.empty()) {
        ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), width - text_width(dots), 0, begin,
                                        end, &end);
    }
    name = {begin, end};
    const float left = std::floor(top.x - (text_width(name) + text_width(dots)) / 2);
    draw_text({left, top.y}, color::muted, name);
    if (!dots.empty()) draw_text({left + text_width(name), top.y}, color::muted, dots);
}

}  // namespace

void item_cell(const Content& content, const uikit::Entry& entry, ImVec2 size, bool show_mark) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const ImVec2 cell = ImGui::GetCursorScreenPos();
    const bool captioned = size.x != size.y;
    const float side = captioned ? size.y - em(1.6F) : size.x;
    const ImVec2 corner{cell.x + std::floor((size.x - side) / 2),
                        cell.y + (captioned ? em(0.35F) : 0)};
    ImGui::SetCursorScreenPos(corner);
    ImGui::Dummy({side, side});
    draw_item(canvas, content, entry.item, corner, side);
    const Sized small(TextSize::small);
    if (captioned) {
        draw_caption(content.name_of(entry.item), {cell.x + size.x / 2, corner.y + side + em(0.2F)},
                     size.x - em(0.3F));
    }
    if (entry.is_new && show_mark) uikit::imgui::badge(1, {.shape = uikit::imgui::BadgeShape::dot});
    if (entry.count == 1) return;

    const Grouped grouped(entry.count);
    const char* count = entry.count > 9999 ? "9999+" : grouped.c_str();
    const ImVec2 end{corner.x + side - em(0.15F), corner.y + side - em(0.15F)};
    const ImVec2 at{end.x - text_width(count) - em(0.15F), end.y - ImGui::GetTextLineHeight()};
    canvas.AddRectFilled({at.x - em(0.15F), at.y}, end, with_alpha(color::backdrop, 0.8F),
                         em(0.25F));
    draw_text(at, color::text, count);
}

void item_card(const Content& content, uikit::ItemId item, float width) {
    const uikit::Item& definition = content.catalog[item];
    const int rarity = content.rarity_of(item);
    ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + width);
    draw_item(*ImGui::GetWindowDrawList(), content, item, ImGui::GetCursorScreenPos(), em(2.6F));
    ImGui::Dummy(em(2.6F, 2.6F));
    ImGui::SameLine();
    ImGui::BeginGroup();
    label(content.name_of(item), rarity_color(rarity));
    label(rarity_name(rarity), color::muted, TextSize::small);
    ImGui::EndGroup();

    bonus_lines(Bonus::of(definition), width);
    if (const std::string_view description = content.description_of(item); !description.empty()) {
        label(description, color::muted, TextSize::small);
    }
    ImGui::PopTextWrapPos();
}

void bonus_lines(const Bonus& bonus, float width) {
    const Sized small(TextSize::small);
    const float left = ImGui::GetCursorPosX();
    int shown = 0;
    const auto line = [&](const char* name, std::int64_t value, const char* unit) {
        if (value == 0) return;
        if (shown++ % 2 == 1) ImGui::SameLine(left + width / 2);
        ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(value > 0 ? color::green : color::red),
                           "%s %+d%s", name, static_cast<int>(value), unit);
    };
    line(tr("Attack"), bonus.attack, "%");
    line(tr("Armor"), bonus.armor, "");
    line(tr("Health"), bonus.health, "%");
    line(tr("Speed"), bonus.speed, "%");
}

float price_tag_width(uikit::Count gold) {
    return ImGui::GetTextLineHeight() * 1.25F + text_width(Grouped(gold).c_str());
}

void price_tag(uikit::Count gold, ImU32 tint) {
    const float height = ImGui::GetTextLineHeight();
    ImGui::Dummy({price_tag_width(gold), height});
    const ImVec2 corner = ImGui::GetItemRectMin();
    draw_icon(*ImGui::GetWindowDrawList(), "coin", corner, height, color::gold);
    draw_text({corner.x + height * 1.25F, corner.y}, tint, Grouped(gold).c_str());
}

}  // namespace demo::ui
