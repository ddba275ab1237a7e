#pragma once

#include <uikit/red_dot/red_dots.hpp>
#include <uikit/text/translator.hpp>

#include <imgui.h>

#include <array>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>

// Threads: call these only on the thread that runs ImGui, which must also own what they show.

namespace uikit::imgui {

enum class BadgeShape {
    count,  ///< The value, or "99+".
    dot,
};

enum class BadgePlace {
    corner,  ///< On the top right corner: for buttons, tabs and cells.
    inside,  ///< At the right end: for rows that span the window.
    after,   ///< Just past the right edge: for text and tree nodes.
};

/// How a badge looks while a node's top kind is `kind`.
struct KindStyle {
    DotKind kind = DotKind::plain;
    const char* label = nullptr;  ///< Translated, and shown in place of a count.
    ImU32 color = IM_COL32(214, 48, 49, 255);
    ImU32 text_color = IM_COL32_WHITE;
};

/// A green "NEW", and a gold count for a reward.
inline constexpr std::array<KindStyle, 2> default_kind_styles{{
    {DotKind::fresh, translatable("NEW"), IM_COL32(30, 140, 84, 255)},
    {DotKind::reward, nullptr, IM_COL32(245, 190, 60, 255), IM_COL32(40, 28, 0, 255)},
}};

struct BadgeStyle {
    BadgeShape shape = BadgeShape::count;
    std::string_view label{};  ///< Shown instead of the shape when it is not empty: "NEW".
    BadgePlace place = BadgePlace::corner;
    std::int64_t max = 99;  ///< A larger count shows as this and a plus.
    ImU32 color = IM_COL32(214, 48, 49, 255);
    ImU32 text_color = IM_COL32_WHITE;
    /// The kinds that have colours and a label of their own. Other kinds take those above.
    std::span<const KindStyle> kinds = default_kind_styles;
};

/// Draws a node's `top` on the last ImGui item, whatever that is, and returns whether it is lit. It
/// takes no room, no input and no allocation, and moves in rather than be cut off by the window. A
/// node that does not exist is not lit, and the audit lists such a name. While `dots.debug()` is
/// on, hovering the badge, or focusing its item or list row, shows why it is lit.
bool badge(const RedDots& dots, Dot node, const BadgeStyle& style = {}, const Translator& tr = {});
bool badge(const RedDots& dots, std::string_view name, const BadgeStyle& style = {},
           const Translator& tr = {});
/// Draws the mark of a value that has no node, such as a row's: `badge(fresh.value(key))`.
bool badge(std::int64_t value, const BadgeStyle& style = {});

struct BadgeChoice {
    const RedDots& dots;
    Dot node{};
    BadgeStyle style{};
};

/// Draws the mark of the first choice that is lit, so list the choices by priority.
bool badge(std::initializer_list<BadgeChoice> choices, const Translator& tr = {});

}  // namespace uikit::imgui
