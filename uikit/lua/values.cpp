// uikit.Value: a Lua value that dots depend on by reading it.

#include <uikit/events/signal.hpp>
#include <uikit/events/tracked.hpp>
#include <uikit/lua/detail/parts.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace uikit::detail::lua {
namespace {

struct ScriptValue {
    Kept value;
    Tracked tracked;
    Signal<Kept> changes;
};

}  // namespace

template <>
inline constexpr const char* handle_name<ScriptValue> = "uikit.Value";

namespace {

std::shared_ptr<ScriptValue> new_value(Value first, std::optional<std::string_view> name) {
    auto made = std::make_shared<ScriptValue>();
    made->value = first.keep();
    made->tracked = Tracked(std::string(name.value_or("")));
    return made;
}

/// A table is never the same, since it may have been edited in place.
bool is_same(const Kept& old, Value given) {
    lua_State* state = given.call->state;
    old.push(state);
    const bool same = !lua_istable(state, -1) && lua_rawequal(state, -1, given.index) != 0;
    lua_pop(state, 1);
    return same;
}

void set_value(ScriptValue& self, Value given) {
    if (is_same(self.value, given)) return;
    Kept kept = given.keep();
    if (!kept) return;
    self.value = std::move(kept);
    self.tracked.changed();
    self.changes.publish(self.value);
}

const Kept& get_value(const ScriptValue& self) {
    self.tracked.read();
    return self.value;
}

std::shared_ptr<Subscription> subscribe_to_value(ScriptValue& self, Function listener) {
    auto subscription = handle(
        self.changes.subscribe([kept = listener.keep()](const Kept& now) { tell(kept, now); }));
    tell(listener.keep(), self.value);
    return subscription;
}

}  // namespace

void add_values(lua_State* state) {
    add_functions(state, "uikit", ".", {{"value", method<new_value>}});
    add_type<ScriptValue>(state, {{"get", method<get_value>},
                                  {"set", method<set_value>},
                                  {"subscribe", method<subscribe_to_value>}});
}

}  // namespace uikit::detail::lua
