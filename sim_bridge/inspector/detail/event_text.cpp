#include <sim_bridge/inspector/detail/event_text.hpp>

#include <sim_bridge/state/schema.hpp>

#include <algorithm>

namespace sim_bridge::detail {

EventText EventText::of(const Namer& namer, const Value& event) {
    EventText words{.kind = event.held().type().name};
    Value body = event;
    if (Part held; event.kind() == Kind::variant && Parts(event).next(held)) {
        words.kind = held.name;
        body = held.value;
    }
    constexpr std::size_t longest_value = 60;
    constexpr std::size_t longest_text = 400;
    constexpr std::size_t most_mentions = 32;
    const auto add = [&](std::string_view name, const Value& value) {
        const std::string text = namer.text(value, longest_value);
        if (text == "none" || words.text.size() > longest_text) return;
        if (!words.text.empty()) words.text += ", ";
        if (!name.empty()) words.text.append(name).append(": ");
        const auto start = static_cast<std::uint32_t>(words.text.size());
        const auto size = static_cast<std::uint32_t>(namer.reference(value) ? text.size() : 0);
        words.text += text;
        namer.each_reference(value, [&](EntityRef entity) {
            if (words.mentions.size() < most_mentions)
                words.mentions.push_back({entity, start, size});
        });
    };
    if (body.kind() == Kind::record && !namer.is_named(body)) {
        body.each([&](const Part& field) { add(field.name, field.value); });
    } else {
        add("", body);
    }
    return words;
}

bool EventText::is_about(EntityRef entity) const {
    return std::ranges::find(mentions, entity, &Mention::entity) != mentions.end();
}

EntityRef subject_of(const Namer& namer, const Note& note) {
    return note.entity ? namer.entity(note.table, *note.entity) : EntityRef{};
}

Value look_at_events(PanelContext& context, Namer& namer, Tick tick) {
    namer.look_at(context.state_at(tick));
    if (context.timeline.replay().event_marks(tick) == 0) return {};
    const auto events = context.timeline.events_at(tick);
    return events ? *events : Value();
}

}  // namespace sim_bridge::detail
