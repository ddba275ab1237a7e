#include <uikit/imgui/badge.hpp>

#include <uikit/imgui/detail/compat.hpp>
#include <uikit/imgui/navigation.hpp>
#include <uikit/imgui/text.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <tuple>
#include <utility>
#include <vector>

namespace uikit::imgui {
namespace {

struct BadgeBox {
    ImVec2 min;
    ImVec2 max;
};

BadgeBox place_badge(ImVec2 size, BadgePlace place) {
    const ImVec2 item_min = ImGui::GetItemRectMin();
    const ImVec2 item_max = ImGui::GetItemRectMax();
    const ImVec2 clip_min = ImGui::GetWindowDrawList()->GetClipRectMin();
    const ImVec2 clip_max = ImGui::GetWindowDrawList()->GetClipRectMax();
    const float gap = ImGui::GetStyle().ItemInnerSpacing.x;

    ImVec2 at(item_max.x + gap, (item_min.y + item_max.y - size.y) / 2);
    if (place == BadgePlace::corner) {
        // It overhangs no further than the next item starts, which would be drawn over it.
        at = {item_max.x + std::min(gap, size.x / 2) - size.x, item_min.y - size.y / 2};
    } else if (place == BadgePlace::inside) {
        at.x = item_max.x - gap - size.x;
    }
    // It stays on its item, so it scrolls out of view along with it.
    at.x = std::min(at.x, std::max(clip_max.x - size.x, item_min.x));
    at.y = std::max(at.y, std::min(clip_min.y, item_min.y));
    at = {std::floor(at.x), std::floor(at.y)};
    return {at, {at.x + size.x, at.y + size.y}};
}

BadgeBox draw_badge(std::int64_t value, const BadgeStyle& style) {
    std::array<char, 24> digits{};
    std::string_view shown = style.label;
    if (shown.empty() && style.shape == BadgeShape::count) {
        char* end = std::to_chars(digits.data(), &digits.back(), std::min(value, style.max)).ptr;
        if (value > style.max) *end++ = '+';
        shown = {digits.data(), static_cast<std::size_t>(end - digits.data())};
    }

    const float font = ImGui::GetFontSize();
    const char* const first = shown.data();
    const char* const last = first + shown.size();
    const ImVec2 text_size = shown.empty() ? ImVec2() : ImGui::CalcTextSize(first, last);
    const float height = shown.empty() ? std::round(font * 0.6F) : text_size.y;
    const float margins = style.label.empty() ? font / 2 : font * 0.75F;
    const float width =
        shown.empty() ? height : std::max(height, std::round(text_size.x + margins));
    const BadgeBox box = place_badge({width, height}, style.place);

    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddRectFilled(box.min, box.max, ImGui::GetColorU32(style.color), height / 2);
    if (!shown.empty()) {
        draw.AddText({box.min.x + std::round((width - text_size.x) / 2), box.min.y},
                     ImGui::GetColorU32(style.text_color), first, last);
    }
    return box;
}

/// The lines of a badge's tooltip. Finding them allocates, so they are kept from frame to frame.
class BadgeExplanation {
public:
    void draw(const RedDots& dots, Dot node, const Translator& tr) {
        // The causes can change while the count does not.
        constexpr double seconds_to_keep = 0.5;
        const Subject subject{&dots, node, dots.top(node), dots.value(node), dots.revision()};
        if (std::exchange(subject_, subject) != subject || ImGui::GetTime() > expiry_) {
            expiry_ = ImGui::GetTime() + seconds_to_keep;
            find_reasons(dots, node);
        }

        if (!begin_tooltip()) return;
        for (std::size_t i = 0; i < std::min(most_lines, reasons_.size()); ++i) {
            i < counted_ ? text(reasons_[i].text) : text_disabled(reasons_[i].text);
        }
        if (reasons_.size() > most_lines) text_disabled(tr("and more: see the red-dot panel"));
        if (reasons_.empty()) text_disabled(tr("No module is lit; this value waits for a flush."));
        ImGui::EndTooltip();
    }

private:
    using Subject = std::tuple<const RedDots*, Dot, DotTop, std::int64_t, std::uint64_t>;
    static constexpr std::size_t most_lines = 12;
    static constexpr std::size_t most_reasons = 1000;

    /// Those of the kind that the badge counts come first.
    void find_reasons(const RedDots& dots, Dot node) {
        reasons_ = dots.why(node, most_reasons);
        const DotKind shown = dots.top(node).kind;
        const auto outranked = std::ranges::stable_partition(reasons_, [&](const DotReason& why) {
            return dots.info(why.path.back()).kind == shown;
        });
        counted_ = reasons_.size() - outranked.size();
    }

    Subject subject_;
    double expiry_ = 0;
    std::vector<DotReason> reasons_;
    std::size_t counted_ = 0;
};

void explain_badge(const RedDots& dots, Dot node, const BadgeBox& box, const Translator& tr) {
    if (focus_visible()) {
        if (!has_focus()) return;
        const ImVec2 corner = ImGui::GetItemRectMax();
        compat::place_tooltip_beside(box.min, {std::max(box.max.x, corner.x), corner.y});
    } else if (!ImGui::IsWindowHovered() || !ImGui::IsMouseHoveringRect(box.min, box.max)) {
        return;
    }
    compat::context_object<BadgeExplanation>(0x7768793f).draw(dots, node, tr);  // "why?"
}

BadgeBox draw_badge(DotTop top, BadgeStyle style, const Translator& tr) {
    const auto own = std::find_if(style.kinds.begin(), style.kinds.end(),
                                  [&](const KindStyle& other) { return other.kind == top.kind; });
    if (own != style.kinds.end()) {
        style.color = own->color;
        style.text_color = own->text_color;
        if (own->label != nullptr && style.label.empty() && style.shape == BadgeShape::count) {
            style.label = tr.translate(own->label);
        }
    }
    return draw_badge(top.count, style);
}

}  // namespace

bool badge(std::int64_t value, const BadgeStyle& style) {
    if (value > 0 && ImGui::IsItemVisible()) draw_badge(value, style);
    return value > 0;
}

bool badge(const RedDots& dots, Dot node, const BadgeStyle& style, const Translator& tr) {
    const DotTop top = dots.top(node);
    if (top && ImGui::IsItemVisible()) {
        const BadgeBox box = draw_badge(top, style, tr);
        if (dots.debug()) explain_badge(dots, node, box, tr);
    }
    return static_cast<bool>(top);
}

bool badge(const RedDots& dots, std::string_view name, const BadgeStyle& style,
           const Translator& tr) {
    return dots.top(name) && badge(dots, dots.find(name), style, tr);
}

bool badge(std::initializer_list<BadgeChoice> choices, const Translator& tr) {
    return std::any_of(choices.begin(), choices.end(), [&](const BadgeChoice& choice) {
        return badge(choice.dots, choice.node, choice.style, tr);
    });
}

}  // namespace uikit::imgui
