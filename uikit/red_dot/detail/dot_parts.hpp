#pragma once

#include <uikit/events/signal.hpp>
#include <uikit/events/tracked.hpp>
#include <uikit/red_dot/detail/dot_slots.hpp>
#include <uikit/red_dot/dot.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory_resource>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

// The parts of a node that are allocated apart, since most nodes do without them.

namespace uikit::detail {

/// What a node's listeners may hear of.
struct DotState {
    std::int64_t value = 0;
    DotTop top{};

    friend bool operator==(const DotState&, const DotState&) = default;
};

/// What options and wiring files say of a node.
struct DotSettings {
    int switch_bit = no_switch;
    DotKind kind = DotKind::plain;
    Combine combine = Combine::sum;
    int order = 0;
    std::optional<std::int64_t> tag{};
    std::function<bool()> when{};
};

/// A node's rarer settings, and the state that goes with them.
struct DotExtras {
    int switch_bit = no_switch;
    std::uint32_t switch_place = 0;
    int order = 0;
    std::uint32_t cap_way = no_dot_slot;  // an `any` collection's way up
    DotTop cap{};                         // and the 0 or 1 that it has sent there
    std::optional<std::int64_t> tag{};
    std::function<bool()> when{};
    std::int64_t forced = 0;
    std::int64_t forced_in = 0;  // what a forced collection has sent to itself and up
};

/// What goes by a name, and so outlasts the nodes that have the name.
struct LateName {
    explicit LateName(std::pmr::memory_resource* memory) : watchers(memory) {}

    Signal<DotState> watchers;
    std::optional<std::int64_t> pushed;
    bool awaited = false;  // something other than a watcher has asked for it, and no node has come
    bool queued = false;
};

struct LateNameHash {
    using is_transparent = void;
    std::size_t operator()(std::string_view name) const noexcept {
        return std::hash<std::string_view>{}(name);
    }
};
using LateNames =
    std::pmr::unordered_map<std::pmr::string, LateName, LateNameHash, std::equal_to<>>;

/// Who hears of a node, and what marks it.
struct DotHooks {
    explicit DotHooks(std::pmr::memory_resource* memory)
        : watchers(memory), seen(memory), triggers(memory) {}

    [[nodiscard]] bool has_watchers() const noexcept {
        return watchers.listener_count() > 0 ||
               (name != nullptr && name->second.watchers.listener_count() > 0);
    }

    Signal<DotState> watchers;
    Signal<Seen> seen;
    std::pmr::vector<Subscription> triggers;
    std::optional<Tracked> followers;
    LateNames::value_type* name = nullptr;
};

}  // namespace uikit::detail
