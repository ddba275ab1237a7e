// uikit.Dots and uikit.Group.

#include <uikit/lua/detail/parts.hpp>
#include <uikit/lua/detail/script_graph.hpp>
#include <uikit/save/save_game.hpp>

#include <algorithm>
#include <array>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>

namespace uikit::detail::lua {
namespace {

using Dots = ScriptGraph;
using Switch = Whole<0, RedDots::max_switches - 1, int>;

/// A string that is not empty.
struct Name {
    std::string_view text;
};

/// The options of every kind of node. `Fields` says which of them each kind takes.
struct NodeSpec {
    Dots::Names parent{};
    Function when{};
    int switch_bit = no_switch;
    int order = 0;
    std::optional<std::int64_t> tag{};
};
struct CollectionSpec : NodeSpec {
    Dots::Names children{};
    Combine combine = Combine::sum;
};
struct ModuleSpec : NodeSpec {
    Function count{};
    DotKind kind = DotKind::plain;
};
struct MarkSpec : ModuleSpec {
    std::optional<std::int64_t> version{};
    Function returns_at{};
};

constexpr std::array<std::pair<std::string_view, DotKind>, 3> named_kinds{
    {{"plain", DotKind::plain}, {"fresh", DotKind::fresh}, {"reward", DotKind::reward}}};

}  // namespace

template <>
inline constexpr const char* handle_name<Dots> = "uikit.Dots";
template <>
inline constexpr const char* handle_name<ScriptGroup> = "uikit.Group";
template <>
inline constexpr std::array names_of<Combine>{"sum", "any"};
template <>
inline constexpr std::array names_of<DotFault::Kind>{"stale", "unknown_name", "not_shown"};

template <>
struct Convert<Name> {
    static Name read(const Slot& slot) {
        const Name name{lua::read<std::string_view>(slot)};
        if (name.text.empty()) slot.refuse("a name");
        return name;
    }
};

/// The kit's own kinds have names, and a game's are numbers between them.
template <>
struct Convert<DotKind> {
    static DotKind read(const Slot& slot) {
        if (slot.type() == LUA_TNUMBER) return static_cast<DotKind>(read_whole(slot, 0, UINT8_MAX));
        for (const auto& [name, kind] : named_kinds) {
            if (slot.type() == LUA_TSTRING && lua::read<std::string_view>(slot) == name)
                return kind;
        }
        slot.refuse(R"("plain", "fresh", "reward" or a number from 0 to 255)");
    }
    static void push(lua_State* state, DotKind kind) {
        for (const auto& [name, named] : named_kinds) {
            if (kind == named) return lua::push(state, name);
        }
        push_whole(state, static_cast<int>(kind));
    }
};

template <std::derived_from<NodeSpec> Spec>
struct Fields<Spec> {
    static void each(Spec& spec, auto field) {
        field("parent", spec.parent);
        field("when", spec.when);
        field("switch", spec.switch_bit, Switch());
        field("order", spec.order);
        field("tag", spec.tag);
        if constexpr (std::same_as<Spec, CollectionSpec>) {
            field("children", spec.children);
            field("combine", spec.combine);
        } else {
            field("count", spec.count);
            field("kind", spec.kind);
        }
        if constexpr (std::same_as<Spec, MarkSpec>) {
            field("version", spec.version);
            field("returns_at", spec.returns_at);
        }
    }
};

template <>
struct Fields<DotFault> {
    static void each(const DotFault& fault, auto field) {
        field("kind", fault.kind);
        field("name", fault.name);
        field("text", fault.text);
    }
};

namespace {

template <class Options>
Options node_options(const NodeSpec& spec, Options options) {
    options.switch_bit = spec.switch_bit;
    options.order = spec.order;
    options.tag = spec.tag;
    if (spec.when) {  // shared, since a std::function is copied
        options.when = [when = std::make_shared<Kept>(spec.when.keep())] {
            return ask<Truth>(*when).value;
        };
    }
    return options;
}

/// Gives a whole number as it is, true as 1, and false or nil as 0. This is what a flush spends its
/// time on, so it does without the job that `ask` needs.
std::int64_t count_with(const Kept& function) {
    Invocation invocation(function, true);
    lua_State* state = invocation.call_directly();
    if (state == nullptr) return 0;
    const int type = lua_type(state, -1);
    if (type <= LUA_TBOOLEAN) return lua_toboolean(state, -1);
    const auto count = type == LUA_TNUMBER ? to_whole(state, -1) : std::nullopt;
    if (count && *count >= -max_whole && *count <= max_whole) return *count;
    const auto refuse = [](lua_State* inner) -> int {
        Slot{inner, 2}.refuse("a whole number within 2^53, a boolean or nil");
    };
    invocation.run(refuse, 1);
    return 0;
}

RedDots::Counter counter(Function count) {
    if (!count) return {};
    return [kept = count.keep()] { return count_with(kept); };
}

Dot make_node(Dots& graph, std::string_view name, const CollectionSpec& spec) {
    return graph.dots().add_collection(
        name, node_options(spec, CollectionOptions{.combine = spec.combine}));
}

Dot make_node(Dots& graph, std::string_view name, const ModuleSpec& spec) {
    return graph.dots().add_module(name, node_options(spec, ModuleOptions{.kind = spec.kind}),
                                   counter(spec.count));
}

Dot make_node(Dots& graph, std::string_view name, const MarkSpec& spec) {
    SeenMarks& marks = graph.marks();
    ModuleOptions options = node_options(spec, ModuleOptions{.kind = spec.kind});
    if (spec.returns_at) {
        auto returns_at = [kept = spec.returns_at.keep()](std::int64_t now) {
            return ask<std::int64_t>(kept, now);
        };
        return marks.add_timed(name, std::move(returns_at), std::move(options),
                               counter(spec.count));
    }
    if (!spec.version) return marks.add_once(name, std::move(options), counter(spec.count));
    const Dot mark = marks.add_versioned(name, std::move(options), counter(spec.count));
    if (mark) marks.set_version(mark, *spec.version);
    return mark;
}

template <class Spec>
Result<std::string> add_node(Dots& graph, const ScriptGroup* group, std::string name,
                             const Spec& spec) {
    Dots::Node node{.group = group, .is_mark = std::same_as<Spec, MarkSpec>};
    Dots::Names children;
    if constexpr (std::same_as<Spec, CollectionSpec>) {
        children = spec.children;
        node.has_function = static_cast<bool>(spec.when);
    } else {
        node.has_function = node.is_mark || spec.count;
    }
    if constexpr (std::same_as<Spec, MarkSpec>) {
        if (spec.version && spec.returns_at) return refusal("give version or returns_at, not both");
    }
    return graph.add(std::move(name), std::move(node), spec.parent, children,
                     [&](std::string_view full_name) { return make_node(graph, full_name, spec); });
}

template <class Spec>
Result<std::string> add_to_graph(Dots& self, Name name, Spec spec) {
    return add_node(self, nullptr, std::string(name.text), spec);
}

template <class Spec>
Result<std::string> add_to_group(ScriptGroup& self, Name name, Spec spec) {
    return add_node(self.graph(), &self, concat(self.prefix(), name.text), spec);
}

Error no_such_node(Name name) {
    return refusal("there is no node named ", in_quotes(name.text));
}

Result<> mark_dirty(Dots& self, Name name) {
    const Dot node = self.dots().find(name.text);
    if (!node) return no_such_node(name);
    if (self.only_sums(node))
        return refusal(in_quotes(name.text), " is a collection; name one of its modules");
    self.dots().mark_dirty(node);
    return {};
}

Result<> set_count(Dots& self, Name name, Count count) {
    const Dots::Node* own = self.find(name.text);
    if (self.dots().info(self.dots().find(name.text)).is_collection ||
        (own != nullptr && own->has_function))
        return refusal(in_quotes(name.text), " counts for itself; call mark_dirty instead");
    self.dots().set(name.text, count);
    return {};
}

Result<> mark_seen(Dots& self, Name name) {
    const Dot node = self.dots().find(name.text);
    if (!node) return no_such_node(name);
    self.dots().mark_seen(node);
    return {};
}

Result<> forget(Dots& self, Name name) {
    const Dots::Node* own = self.find(name.text);
    if (own == nullptr || !own->is_mark)
        return refusal(in_quotes(name.text), " is no script's mark");
    self.marks().forget(own->id);
    return {};
}

/// The count, and the kind unless it is dark.
std::tuple<std::int64_t, std::optional<DotKind>> top(const Dots& self, Name name) {
    const DotTop lit = self.dots().top(name.text);
    return {lit.count, lit ? std::optional(lit.kind) : std::nullopt};
}

std::shared_ptr<Subscription> subscribe_to_dot(Dots& self, Name name, Function listener) {
    RedDots& dots = self.dots();
    return handle(
        dots.subscribe(name.text, [&dots, kept = listener.keep(), name = std::string(name.text)] {
            const DotTop lit = dots.top(dots.find(name));
            tell(kept, lit.count, lit ? std::optional(lit.kind) : std::nullopt, dots.value(name));
        }));
}

std::optional<std::tuple<std::string, std::int64_t>> first_lit(const Dots& self, Name name) {
    const DotTarget target = self.dots().first_lit(self.dots().find(name.text));
    if (!target) return std::nullopt;
    return std::tuple(std::string(self.dots().info(target.module).name), target.tag);
}

Result<std::vector<std::string>> why(const Dots& self, Name name, std::optional<Count> limit) {
    const Dot node = self.dots().find(name.text);
    if (!node) return no_such_node(name);
    const auto most = static_cast<std::size_t>(
        std::min<std::int64_t>(limit.value_or(Count{INT32_MAX}), INT32_MAX));
    std::vector<std::string> lines;
    for (DotReason& reason : self.dots().why(node, most)) lines.push_back(std::move(reason.text));
    return lines;
}

SaveGame save_of(Dots& graph) {
    SaveGame save;
    save.add_section("seen", graph.marks().save_section());
    return save;
}

/// A damaged save is no slip of the script's, so it gives false and the cause, as `io` would.
std::tuple<bool, std::optional<std::string>> load_seen(Dots& self, std::string_view bytes) {
    const auto loaded = save_of(self).parse(bytes);
    return {static_cast<bool>(loaded),
            loaded ? std::nullopt : std::optional(loaded.error().message())};
}

}  // namespace

void add_dots(lua_State* state) {
    add_functions(state, "uikit", ".", {{"dots", [] { return std::make_shared<Dots>(); }}});
    add_type<ScriptGroup>(state, {{"add_collection", method<add_to_group<CollectionSpec>>},
                                  {"add_module", method<add_to_group<ModuleSpec>>},
                                  {"add_mark", method<add_to_group<MarkSpec>>}});
    add_type<Dots>(
        state,
        {
            {"add_collection", method<add_to_graph<CollectionSpec>>},
            {"add_module", method<add_to_graph<ModuleSpec>>},
            {"add_mark", method<add_to_graph<MarkSpec>>},
            {"group",
             [](Dots& self, Name name) { return std::make_shared<ScriptGroup>(self, name.text); }},
            {"remove", [](Dots& self, Name name) { return self.remove(name.text); }},

            {"mark_dirty", method<mark_dirty>},
            {"set", method<set_count>},
            {"set_switch",
             [](Dots& self, Switch bit, bool on) { self.dots().set_switch(bit, on); }},
            {"flush",
             [](Dots& self, std::optional<Whole<0, INT32_MAX, std::size_t>> budget) {
                 self.dots().flush({.budget = budget ? *budget : SIZE_MAX});
             }},
            {"reset", [](Dots& self) { self.dots().reset(); }},

            {"value", [](const Dots& self, Name name) { return self.dots().value(name.text); }},
            {"top", method<top>},
            {"first_lit", method<first_lit>},
            {"subscribe", method<subscribe_to_dot>},
            {"why", method<why>},
            {"audit", [](Dots& self) { return self.dots().audit(); }},

            {"mark_seen", method<mark_seen>},
            {"forget", method<forget>},
            {"set_time", [](Dots& self, std::int64_t now) { self.marks().set_time(now); }},
            {"save_seen", [](Dots& self) { return save_of(self).to_bytes(); }},
            {"load_seen", method<load_seen>},
        });
}

void add_host_dots(lua_State* state, const uikit::lua::Options& options) {
    constexpr const char* key = "uikit.host_dots";  // in the registry, where no script can lose it
    Runtime& runtime = Runtime::push(state);
    lua_getfield(state, LUA_REGISTRYINDEX, key);
    Handle* old = Handle::at<Dots>(state, -1);
    const Dots* shared = old != nullptr ? old->open<Dots>() : nullptr;
    if (shared == nullptr || &shared->dots() != options.dots) {
        if (old != nullptr) old->close(state, runtime);
        lua_pop(state, 1);
        Handle& made = Handle::push(state, handle_name<Dots>, 0);
        made.start(runtime);
        made.owned->object = std::make_shared<Dots>(options.dots, options.marks);
        lua_pushvalue(state, -1);
        lua_setfield(state, LUA_REGISTRYINDEX, key);
    }
    lua_setfield(state, -3, "host_dots");
    lua_pop(state, 1);
}

}  // namespace uikit::detail::lua
