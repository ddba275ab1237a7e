#pragma once

#include <sim_bridge/inspector/detail/panel_context.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sim_bridge::detail {

/// An entity that a text is about, and where in the text its name is, if it is.
struct Mention {
    EntityRef entity;
    std::uint32_t start = 0;
    std::uint32_t size = 0;
};

/// An event or a command in words: "Hit", and "unit: Wolf 12, amount: 17.5".
struct EventText {
    std::string kind{};
    std::string text{};
    std::vector<Mention> mentions{};

    static EventText of(const Namer& namer, const Value& event);
    [[nodiscard]] bool is_about(EntityRef entity) const;
};

/// The entity that a note is about, or none.
EntityRef subject_of(const Namer& namer, const Note& note);

/// Makes `namer` look at the state of a tick that has been prepared. Returns the tick's events,
/// valid as long as `PanelContext::state_at` says.
Value look_at_events(PanelContext& context, Namer& namer, Tick tick);

}  // namespace sim_bridge::detail
