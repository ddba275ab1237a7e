#include <demo_app/screens/battle/art.hpp>
#include <demo_app/screens/battle/brush.hpp>

#include <array>

namespace demo::art {
namespace {

enum class Element { fire, frost, stun, slow, ward, life, spirit, blade };

Element element_of(std::string_view id) {
    if (names(id, {"fire", "burn", "flame", "rampage", "bleed"})) return Element::fire;
    if (names(id, {"frost", "freez", "frozen", "ice", "blizzard"})) return Element::frost;
    if (names(id, {"stun", "bash", "shock", "storm", "lightning"})) return Element::stun;
    if (names(id, {"slow", "chill", "sunder", "poison", "weak"})) return Element::slow;
    if (names(id, {"shield", "ward", "barri", "last_stand"})) return Element::ward;
    if (names(id, {"heal", "mend", "regen", "purify", "holy"})) return Element::life;
    if (names(id, {"summon", "call", "raise", "arcane", "spark", "silence"}))
        return Element::spirit;
    return Element::blade;
}

void draw_sign(const Brush& b, std::string_view id) {
    const ImU32 color = element_color(id);
    switch (element_of(id)) {
        case Element::fire:
            b.fill(color, {{0.1F, -1},
                           {0.7F, 0.2F},
                           {0.5F, 0.75F},
                           {0, 0.95F},
                           {-0.5F, 0.75F},
                           {-0.7F, 0.2F}});
            return b.disc(IM_COL32(255, 230, 140, 255), {0, 0.45F}, 0.33F);
        case Element::frost:
            b.stroke(color, 0.2F, {{0, -0.95F}, {0, 0.95F}});
            b.stroke(color, 0.2F, {{-0.82F, -0.48F}, {0.82F, 0.48F}});
            return b.stroke(color, 0.2F, {{-0.82F, 0.48F}, {0.82F, -0.48F}});
        case Element::stun:
            b.fill(color, {{0.35F, -1}, {0.1F, 0.2F}, {-0.6F, 0.2F}});
            return b.fill(color, {{-0.1F, -0.2F}, {0.6F, -0.2F}, {-0.35F, 1}});
        case Element::slow:
            b.stroke(color, 0.25F, {{-0.7F, -0.7F}, {0, -0.05F}, {0.7F, -0.7F}});
            return b.stroke(color, 0.25F, {{-0.7F, 0.05F}, {0, 0.7F}, {0.7F, 0.05F}});
        case Element::ward:
            return b.fill(color, {{0, -0.9F},
                                  {0.75F, -0.65F},
                                  {0.6F, 0.4F},
                                  {0, 0.95F},
                                  {-0.6F, 0.4F},
                                  {-0.75F, -0.65F}});
        case Element::life:
            b.box(color, {-0.25F, -0.8F}, {0.25F, 0.8F});
            return b.box(color, {-0.8F, -0.25F}, {0.8F, 0.25F});
        case Element::spirit:
            b.fill(color, {{0, -1}, {0.28F, 0}, {0, 1}, {-0.28F, 0}});
            return b.fill(color, {{0, -0.28F}, {1, 0}, {0, 0.28F}, {-1, 0}});
        case Element::blade:
            b.fill(color, {{0.85F, -0.85F},
                           {0.7F, -0.35F},
                           {-0.25F, 0.55F},
                           {-0.55F, 0.25F},
                           {0.35F, -0.7F}});
            b.stroke(wood, 0.22F, {{-0.4F, 0.4F}, {-0.85F, 0.85F}});
            return b.stroke(ui::color::gold, 0.2F, {{-0.75F, 0.05F}, {-0.05F, 0.75F}});
    }
}

}  // namespace

ImU32 element_color(std::string_view id) {
    constexpr std::array<ImU32, 8> colors{IM_COL32(255, 146, 62, 255),
                                          IM_COL32(150, 224, 255, 255),
                                          IM_COL32(255, 224, 96, 255),
                                          IM_COL32(160, 190, 130, 255),
                                          IM_COL32(130, 190, 255, 255),
                                          ui::color::green,
                                          ui::color::purple,
                                          iron};
    return colors[static_cast<std::size_t>(element_of(id))];
}

// Skills of one element differ in how its sign is framed: on a wall, in a ring, or three times.
void emblem(ImDrawList& canvas, std::string_view id, ImVec2 center, float radius) {
    const Brush whole{canvas, center, radius};
    const auto sign = [&](ImVec2 at, float size) {
        draw_sign({canvas, whole.at(at), size * radius}, id);
    };
    if (names(id, {"wall", "barricade"})) {
        for (const float left : {-1.0F, -0.3F, 0.4F})
            whole.box(stone, {left, 0.45F}, {left + 0.6F, 0.95F});
        sign({0, -0.35F}, 0.7F);
    } else if (names(id, {"nova", "barrier", "purify", "rampage", "cleave"})) {
        canvas.AddCircle(center, 1.05F * radius, element_color(id), 0,
                         std::max(1.0F, 0.12F * radius));
        sign({}, 0.7F);
    } else if (names(id, {"blizzard", "storm", "volley", "raise"})) {
        for (const ImVec2 at : {ImVec2(0, -0.55F), ImVec2(-0.6F, 0.45F), ImVec2(0.6F, 0.45F)})
            sign(at, 0.55F);
    } else {
        sign({}, 1);
    }
}

}  // namespace demo::art
