#include <demo_app/screens/battle/popups.hpp>

#include <demo_app/screens/battle/art.hpp>
#include <demo_app/ui/widgets.hpp>

#include <algorithm>
#include <array>
#include <cstdio>

namespace demo {
namespace {

constexpr std::size_t most_popups = 80;
constexpr float popup_seconds = 0.9F;

}  // namespace

Popups::Popups(uikit::EventBus& bus, const Match& match, const Camera& camera)
    : match_(match), camera_(camera) {
    pool_.prewarm(most_popups);
    shown_.reserve(most_popups);
    subscriptions_ += bus.subscribe<battle::Hit>([this](const battle::Hit& hit) {
        const auto struck = match_.sim().unit(hit.unit);
        const ImU32 color = struck && struck->team == player_team ? IM_COL32(255, 170, 160, 255)
                                                                  : IM_COL32(255, 240, 190, 255);
        add(hit.unit, {.color = color, .number = -round_to_int(hit.amount)});
    });
    subscriptions_ += bus.subscribe<battle::Healed>([this](const battle::Healed& heal) {
        add(heal.unit, {.color = ui::color::green, .number = round_to_int(heal.amount)});
    });
    subscriptions_ += bus.subscribe<battle::CastChanged>([this](const battle::CastChanged& cast) {
        if (cast.stage != battle::CastStage::started) return;
        const battle::Name& name = match_.sim().rules().skills[cast.skill].name;
        add(cast.unit, {.color = art::element_color(name.id), .name = &name});
    });
    subscriptions_ += bus.subscribe<sim_bridge::Jumped>([this] { shown_.clear(); });
}

void Popups::add(sim_bridge::Entity unit, Popup popup) {
    const bool legible = camera_.scale() >= ui::em(0.55F);
    if (!legible || shown_.size() == most_popups || (popup.number == 0 && popup.name == nullptr))
        return;
    // Blows that land close together add up to one number, which keeps a melee readable.
    for (const auto& earlier : shown_) {
        if (earlier->unit == unit && earlier->color == popup.color && earlier->name == popup.name &&
            match_.timeline.tick() - earlier->born < battle::ticks_per_second / 2) {
            earlier->number += popup.number;
            return;
        }
    }
    popup.unit = unit;
    const std::optional<battle::UnitView> view = match_.sim().unit(unit);
    if (!view || !camera_.sees(camera_.to_screen(view->position), 0)) return;
    popup.spot = sim_bridge::battle_view::spot_of(view->position -
                                                  sim_bridge::Vec2{0, view->rule->radius * 3});
    popup.born = match_.timeline.tick();
    if (popup.name == nullptr) {
        popup.drift = art::noise(unit.index, static_cast<std::uint32_t>(shown_.size()) +
                                                 static_cast<std::uint32_t>(popup.born)) -
                      0.5F;
    }
    *shown_.emplace_back(pool_.acquire()) = popup;
}

void Popups::draw(const sim_bridge::battle_view::Scene& scene) {
    std::erase_if(shown_, [&](const auto& popup) {
        return match_.timeline.at_end() || scene.seconds_since(popup->born) >= popup_seconds;
    });
    const ui::Sized sized(camera_.scale() < ui::em(1.3F) ? ui::TextSize::small
                                                         : ui::TextSize::body);
    for (const auto& popup : shown_) {
        std::array<char, 24> digits{};
        std::snprintf(digits.data(), digits.size(), popup->number > 0 ? "+%lld" : "%lld",
                      std::abs(popup->number));
        const std::string_view text =
            popup->name != nullptr ? match_.words().of(*popup->name) : digits.data();
        const float age = scene.seconds_since(popup->born) / popup_seconds;
        const float risen = 1 - (1 - age) * (1 - age);
        const float opacity = std::min(1.0F, 3 * (1 - age));
        const ImVec2 start = camera_.to_screen(popup->spot);
        const ImVec2 at{
            start.x - ui::text_width(text) / 2 + popup->drift * risen * ui::em(2.4F),
            start.y - ui::em(popup->name != nullptr ? 1.8F : 0.8F) - risen * ui::em(1.2F)};
        for (const ImVec2 edge : {ImVec2(1, 1), ImVec2(-1, 1), ImVec2(1, -1), ImVec2(-1, -1)}) {
            ui::draw_text({at.x + edge.x, at.y + edge.y},
                          ui::with_alpha(IM_COL32_BLACK, opacity * opacity), text);
        }
        ui::draw_text(at, ui::with_alpha(popup->color, opacity), text);
    }
}

}  // namespace demo
