#include <sim_bridge/timeline/detail/named_diff.hpp>

#include <sim_bridge/timeline/detail/tick_reader.hpp>

#include <span>

namespace sim_bridge::detail {
namespace {

Namer namer_for(const NamedValue& side, std::span<const Difference> fields, Tick tick) {
    const History& history = side.history;
    Namer namer(history.names, side.state);
    std::vector<EntityRef> mentioned;
    for (const Difference& field : fields) {
        namer.add_references(mentioned, side.value.find(field.path));
    }
    TickReader reader;
    const auto stored_near = [&](Tick wanted) {
        const auto state = reader.stored_state(history, history.state_tick_before(wanted));
        return state ? *state : Value();
    };
    namer.recall(
        mentioned,
        {.first = history.first(), .last = tick, .state_at = stored_near, .most_states = 32});
    std::optional<Tick> unread = history.first();
    for (const EntityRef entity : mentioned) {
        for (; !namer.knows(entity) && unread && *unread < tick;
             unread = history.state_tick_after(*unread)) {
            namer.remember(stored_near(*unread));
        }
    }
    return namer;
}

}  // namespace

std::vector<Difference> named_diff(const NamedValue& left, const NamedValue& right, Tick tick) {
    std::vector<Difference> fields = diff(left.value, right.value);
    if (fields.empty() || (left.history.names.empty() && right.history.names.empty()))
        return fields;
    return diff(left.value, right.value, namer_for(left, fields, tick),
                namer_for(right, fields, tick));
}

}  // namespace sim_bridge::detail
