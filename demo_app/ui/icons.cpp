#include <demo_app/ui/icons.hpp>

#include <demo_app/ui/theme.hpp>

#include <algorithm>
#include <array>
#include <functional>
#include <initializer_list>

namespace demo::ui {
namespace {

constexpr ImU32 steel = IM_COL32(208, 216, 230, 255);
constexpr ImU32 timber = IM_COL32(156, 108, 66, 255);
constexpr ImU32 ink = color::backdrop;

/// Draws on a grid of 16 by 16.
struct Pen {
    ImDrawList& canvas;
    ImVec2 corner;
    float unit;
    ImU32 tint;
    ImU32 light = mix(tint, IM_COL32_WHITE, 0.45F);
    ImU32 dark = mix(tint, ink, 0.4F);

    [[nodiscard]] ImVec2 at(ImVec2 p) const {
        return {corner.x + p.x * unit, corner.y + p.y * unit};
    }
    /// Convex, and clockwise so that ImGui smooths the outer edge.
    void fill(ImU32 color, std::initializer_list<ImVec2> points) const {
        for (const ImVec2 point : points) canvas.PathLineTo(at(point));
        canvas.PathFillConvex(color);
    }
    void line(ImU32 color, float width, std::initializer_list<ImVec2> points) const {
        for (const ImVec2 point : points) canvas.PathLineTo(at(point));
        canvas.PathStroke(color, 0, width * unit);
    }
    void box(ImU32 color, ImVec2 from, ImVec2 to, float rounding = 1) const {
        canvas.AddRectFilled(at(from), at(to), color, rounding * unit);
    }
    void disc(ImU32 color, ImVec2 centre, float radius, int sides = 0) const {
        canvas.AddCircleFilled(at(centre), radius * unit, color, sides);
    }
    void ring(ImU32 color, ImVec2 centre, float radius, float width) const {
        canvas.AddCircle(at(centre), radius * unit, color, 0, width * unit);
    }
};

struct Picture {
    std::string_view name;
    void (*draw)(const Pen&);
};

// clang-format off: a picture reads best as a few dense lines
constexpr std::array pictures = std::to_array<Picture>({
    {"amulet", [](const Pen& p) { p.line(color::gold, .7F, {{3, 1.5}, {4.5, 6}, {8, 9}, {11.5, 6}, {13, 1.5}});
        p.disc(color::gold, {8, 11}, 3.8F); p.disc(p.tint, {8, 11}, 2.7F); p.disc(p.light, {7.2F, 10.2F}, .9F); }},
    {"armor", [](const Pen& p) { p.fill(p.dark, {{1, 5}, {5, 2}, {11, 2}, {15, 5}, {13, 8}, {3, 8}});
        p.box(p.tint, {4, 3}, {12, 14.5}); p.box(timber, {4, 10.5}, {12, 12}, 0); p.fill(ink, {{6, 2}, {10, 2}, {8, 5.5}}); }},
    {"axe", [](const Pen& p) { p.line(timber, 1.4F, {{3, 14.5}, {11, 2}});
        p.fill(p.tint, {{8, 4}, {10, 3}, {15, 5}, {14.5, 8.5}, {11.5, 10.5}}); p.line(p.light, .9F, {{14.6F, 5}, {14.1F, 8.3F}, {11.4F, 10.1F}}); }},
    {"bag", [](const Pen& p) { p.ring(p.dark, {8, 5}, 2.8F, 1.2F); p.box(p.tint, {2.5, 5}, {13.5, 14.5}, 2.5);
        p.box(p.dark, {2.5, 8}, {13.5, 9}, 0); p.box(p.light, {6.8F, 7.2F}, {9.2F, 10.4F}, .6F); }},
    {"bar", [](const Pen& p) { p.fill(p.tint, {{3, 8}, {10, 8}, {11.5, 12.5}, {1.5, 12.5}});
        p.fill(p.light, {{7, 4}, {13, 4}, {10, 8}, {3, 8}}); p.fill(p.dark, {{13, 4}, {14.8F, 8}, {11.5, 12.5}, {10, 8}}); }},
    {"bone", [](const Pen& p) { p.line(steel, 2.2F, {{4, 12}, {12, 4}});
        for (const ImVec2 end : {ImVec2(3, 11), {5, 13}, {11, 3}, {13, 5}}) p.disc(steel, end, 1.8F); }},
    {"boots", [](const Pen& p) { p.box(p.tint, {4, 2}, {9.5, 13}); p.box(p.tint, {4, 9}, {14, 13.5}, 2.2F);
        p.box(p.light, {3.4F, 1.6F}, {10.1F, 4}); p.box(timber, {3.8F, 12.6F}, {14.2F, 14.2F}, .5F); }},
    {"bow", [](const Pen& p) { p.line(steel, .4F, {{3, 2}, {14, 13}}); p.line(p.tint, 1.4F, {{3, 2}, {8, 2.4F}, {11.8F, 4.2F}, {13.6F, 8}, {14, 13}});
        p.line(timber, .8F, {{2.5, 13.5}, {12.5, 3.5}}); p.fill(steel, {{11.4F, 2.4F}, {14.8F, 1.2F}, {13.6F, 4.6F}}); }},
    {"chest", [](const Pen& p) { p.box(timber, {1.5, 3.5}, {14.5, 13.5}, 2); p.box(ink, {1.5, 7.4F}, {14.5, 8}, 0);
        p.box(p.tint, {3.2F, 3.5}, {4.6F, 13.5}, 0); p.box(p.tint, {11.4F, 3.5}, {12.8F, 13.5}, 0); p.box(color::gold, {6.8F, 6.4F}, {9.2F, 9.8F}, .6F); }},
    {"coin", [](const Pen& p) { p.disc(mix(color::gold, ink, .3F), {8, 8}, 6.5); p.disc(color::gold, {8, 8}, 5.2F); p.box(mix(color::gold, ink, .6F), {6.5, 6.5}, {9.5, 9.5}, .3F); }},
    {"gem", [](const Pen& p) { p.fill(p.tint, {{4.5, 3}, {11.5, 3}, {14.5, 6.5}, {8, 14}, {1.5, 6.5}});
        p.fill(p.light, {{8, 3}, {10.8F, 6.5}, {5.2F, 6.5}}); p.fill(p.dark, {{10.8F, 6.5}, {14.5, 6.5}, {8, 14}}); }},
    {"herb", [](const Pen& p) { p.fill(color::green, {{8, 1.5}, {10.2F, 5}, {8, 9}, {5.8F, 5}}); p.fill(color::green, {{14.5, 6}, {12.6F, 10.4F}, {8, 11.5}, {10, 7.4F}});
        p.fill(color::green, {{1.5, 6}, {6, 7.4F}, {8, 11.5}, {3.4F, 10.4F}}); p.line(mix(color::green, ink, .4F), .9F, {{8, 5}, {8, 15}}); }},
    {"hide", [](const Pen& p) { p.line(timber, 2.6F, {{3, 3}, {13, 13}}); p.line(timber, 2.6F, {{13, 3}, {3, 13}});
        p.box(timber, {4, 2.5}, {12, 13.5}, 3); p.box(mix(timber, steel, .3F), {6, 5}, {10, 11}, 2); }},
    {"home", [](const Pen& p) { p.box(p.tint, {3.2F, 7}, {12.8F, 14.5}, .6F); p.fill(p.light, {{8, 1.2F}, {15.2F, 8}, {.8F, 8}}); p.box(p.dark, {6.6F, 10}, {9.4F, 14.5}, .4F); }},
    {"lens", [](const Pen& p) { p.line(p.tint, 2.2F, {{10, 10}, {14.2F, 14.2F}}); p.disc(p.dark, {6.8F, 6.8F}, 4.4F); p.ring(p.light, {6.8F, 6.8F}, 4.6F, 1.4F); }},
    {"list", [](const Pen& p) { for (const float y : {2.5F, 6.8F, 11.1F}) { p.box(p.light, {1.5, y}, {4.2F, y + 2.6F}, .6F); p.box(p.tint, {5.6F, y}, {14.5, y + 2.6F}, .6F); } }},
    {"mail", [](const Pen& p) { p.box(p.tint, {1.2F, 3.2F}, {14.8F, 13}); p.fill(p.light, {{1.6F, 3.4F}, {14.4F, 3.4F}, {8, 9.2F}}); p.line(p.dark, .6F, {{1.6F, 3.6F}, {8, 9.2F}, {14.4F, 3.6F}}); }},
    {"ore", [](const Pen& p) { p.fill(color::hovered, {{5, 3.5}, {11, 2.5}, {14.5, 8}, {13, 13.5}, {3, 13.5}, {1.5, 9}});
        p.disc(p.light, {6, 7}, 1.7F, 5); p.disc(p.tint, {10.6F, 6}, 1.3F, 5); p.disc(p.tint, {9, 10.8F}, 1.8F, 5); }},
    {"potion", [](const Pen& p) { p.box(steel, {6.4F, 3}, {9.6F, 8}, 0); p.disc(steel, {8, 10.2F}, 4.9F); p.disc(p.tint, {8, 10.2F}, 4);
        p.disc(p.light, {6.5, 8.9F}, 1); p.box(timber, {5.9F, 1.2F}, {10.1F, 3.4F}, .6F); }},
    {"ring", [](const Pen& p) { p.ring(color::gold, {8, 10}, 4.1F, 1.5); p.disc(p.tint, {8, 4.6F}, 3.1F, 6); p.disc(p.light, {7.3F, 3.9F}, 1); }},
    {"scroll", [](const Pen& p) { p.box(p.tint, {3.4F, 2}, {12.6F, 14}, 0); p.box(p.light, {2, 1.2F}, {14, 3.6F}); p.box(p.light, {2, 12.4F}, {14, 14.8F});
        for (const float y : {5.2F, 7.5F, 9.8F}) p.box(p.dark, {5.2F, y}, {10.8F, y + 1}, 0); }},
    {"shield", [](const Pen& p) { p.fill(steel, {{8, 1.2F}, {14, 3}, {13.2F, 10}, {8, 15}, {2.8F, 10}, {2, 3}});
        p.fill(p.tint, {{8, 2.5}, {12.7F, 3.9F}, {12.1F, 9.4F}, {8, 13.4F}, {3.9F, 9.4F}, {3.3F, 3.9F}}); p.fill(p.dark, {{8, 2.5}, {12.7F, 3.9F}, {12.1F, 9.4F}, {8, 13.4F}}); }},
    {"shop", [](const Pen& p) { p.box(p.dark, {2.5, 6}, {13.5, 14.5}, .5F); p.box(p.tint, {2.5, 11}, {13.5, 14.5}, .5F); p.fill(p.light, {{3, 2}, {13, 2}, {15, 6}, {1, 6}});
        for (const float x : {2.75F, 6.25F, 9.75F, 13.25F}) p.disc(p.light, {x, 6}, 1.75); }},
    {"sliders", [](const Pen& p) { for (const ImVec2 knob : {ImVec2(5, 3.5), {11, 8}, {7, 12.5}}) { p.line(p.tint, 1.2F, {{1.5, knob.y}, {14.5, knob.y}}); p.disc(p.light, knob, 2); } }},
    {"staff", [](const Pen& p) { p.line(timber, 1.4F, {{2.5, 14.5}, {11, 5}}); p.disc(with_alpha(p.tint, .3F), {11.4F, 4.6F}, 4); p.disc(p.tint, {11.4F, 4.6F}, 2.7F); p.disc(p.light, {10.7F, 3.9F}, 1); }},
    {"sword", [](const Pen& p) { p.fill(p.light, {{12, 2}, {14.8F, 1.2F}, {14, 4}, {6.4F, 11.6F}, {4.4F, 9.6F}}); p.fill(p.tint, {{14.8F, 1.2F}, {14, 4}, {6.4F, 11.6F}, {5.4F, 10.6F}});
        p.line(timber, 1.5, {{5.2F, 10.8F}, {2.2F, 13.8F}}); p.line(color::gold, 1.3F, {{2.8F, 8.2F}, {7.8F, 13.2F}}); }},
    {"swords", [](const Pen& p) { p.line(p.tint, 1.7F, {{2, 2}, {14, 14}}); p.line(p.tint, 1.3F, {{9, 13.6F}, {13.6F, 9}});
        p.line(p.light, 1.7F, {{14, 2}, {2, 14}}); p.line(p.light, 1.3F, {{2.4F, 9}, {7, 13.6F}}); }},
    {"wood", [](const Pen& p) { for (const ImVec2 end : {ImVec2(8, 5.2F), {4.6F, 11}, {11.4F, 11}}) { p.disc(timber, end, 3.3F); p.disc(mix(timber, color::gold, .6F), end, 2.4F); p.ring(timber, end, 1.1F, .4F); } }},
});
// clang-format on

void draw_token(const Pen& pen, std::string_view name) {
    const std::size_t hash = std::hash<std::string_view>()(name);
    const ImU32 hue = ImColor::HSV(static_cast<float>(hash % 360) / 360, 0.5F, 0.86F);
    const int sides = static_cast<int>(4 + hash / 360 % 5);
    pen.disc(mix(hue, ink, 0.4F), {8, 8}, 6.8F, sides);
    pen.disc(hue, {8, 8}, 5.2F, sides);
    pen.disc(mix(hue, IM_COL32_WHITE, 0.5F), {8, 8}, 2.2F, static_cast<int>(3 + hash / 1800 % 4));
}

}  // namespace

void draw_icon(ImDrawList& canvas, std::string_view name, ImVec2 corner, float size, ImU32 tint) {
    const Pen pen{canvas, corner, size / 16, tint};
    const auto* found = std::find_if(pictures.begin(), pictures.end(),
                                     [&](const Picture& picture) { return picture.name == name; });
    found != pictures.end() ? found->draw(pen) : draw_token(pen, name);
}

void icon(std::string_view name, float size, ImU32 tint) {
    ImGui::Dummy({size, size});
    draw_icon(*ImGui::GetWindowDrawList(), name, ImGui::GetItemRectMin(), size, tint);
}

}  // namespace demo::ui
