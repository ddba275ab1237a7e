#include <uikit/events/event_bus.hpp>

#include <uikit/core/message.hpp>

#include <algorithm>
#include <bit>
#include <list>
#include <string>
#include <unordered_map>
#include <vector>

namespace uikit {

using detail::EventAddress;
using detail::ListenerList;
using detail::TypeId;

/// An event or key type. It keeps its own copy of the name, since the library that named it may be
/// unloaded.
struct EventBus::Type {
    Type(const TypeId& original, std::pmr::memory_resource* memory)
        : name(original.name, memory), id(original), listeners(memory) {
        id.name = name;
    }

    std::pmr::string name;
    TypeId id;
    ListenerList listeners;  // those without a key
    std::uint64_t published_with_key = 0;
    std::size_t listeners_with_key = 0;  // as each_type last counted them
    bool is_event = false;
};

struct EventBus::State {
    /// The listeners of one type and key.
    struct Channel {
        Channel(const EventAddress& original, std::pmr::memory_resource* memory)
            : text(original.text, memory), address(original), listeners(memory) {
            address.text = text;
        }

        std::pmr::string text;
        EventAddress address;
        ListenerList listeners;
    };

    /// A keyed publish under way, on its caller's stack. A loop can pass through any number of
    /// keys, so the limit on each channel is not enough.
    struct Nesting {
        static constexpr std::uint32_t max_depth = 256;

        explicit Nesting(State& owner) noexcept
            : state(&owner), outer(std::exchange(owner.nesting, this)) {
            ++owner.depth;
        }
        Nesting(const Nesting&) = delete;
        ~Nesting() {
            if (state == nullptr) return;
            state->nesting = outer;
            if (--state->depth == 0) state->stopped = false;
        }

        State* state;  // null once the bus is destroyed
        Nesting* outer;
    };

    explicit State(std::pmr::memory_resource* memory)
        : types(memory), events(memory), slots(memory), channels(memory) {}

    ~State() {
        for (; nesting != nullptr; nesting = nesting->outer) nesting->state = nullptr;
    }

    Channel* find(const EventAddress& address) {
        const auto [first, last] = channels.equal_range(address.hash());
        const auto found = std::find_if(
            first, last, [&](const auto& entry) { return entry.second.address == address; });
        return found != last ? &found->second : nullptr;
    }

    /// Keys such as unit ids come and go without end, so unused channels must not pile up. They go
    /// only when the table has doubled, which leaves a screen that reopens its channels warm.
    void prune_channels() {
        if (channels.size() < prune_at) return;
        std::erase_if(channels, [](const auto& entry) {
            return entry.second.listeners.size() == 0 && entry.second.listeners.idle();
        });
        prune_at = std::max(prune_at, 2 * channels.size());
    }

    void index(Type& type) {
        auto at = static_cast<std::size_t>(type.id.hash);
        while (slots[at & (slots.size() - 1)].type != nullptr) ++at;
        slots[at & (slots.size() - 1)] = {type.id.address, &type.listeners, &type};
    }

    std::pmr::list<Type> types;
    std::pmr::vector<Type*> events;  // the types that are not just keys
    std::pmr::vector<Slot> slots;
    std::pmr::unordered_multimap<std::uint64_t, Channel> channels;  // by the address's hash
    std::size_t prune_at = 1024;
    Nesting* nesting = nullptr;
    std::uint32_t depth = 0;
    bool stopped = false;
};

EventBus::~EventBus() {
    // The listeners' captures may use the bus as they die, and must find it empty and whole.
    while (State* state = std::exchange(state_, nullptr)) {
        slots_ = &no_slot_;
        mask_ = 0;
        std::pmr::polymorphic_allocator<>(memory_).delete_object(state);
    }
}

ListenerList& EventBus::listeners_for(const EventAddress& address) {
    Type& type = find_or_add(*address.event);
    if (!type.is_event) {
        state_->events.push_back(&type);
        type.is_event = true;
    }
    if (address.key_type == nullptr) return type.listeners;
    if (State::Channel* channel = state_->find(address)) return channel->listeners;

    state_->prune_channels();
    const EventAddress kept{&type.id, &find_or_add(*address.key_type).id, address.number,
                            address.text};
    return state_->channels
        .emplace(std::piecewise_construct, std::tuple(kept.hash()), std::tuple(kept, memory_))
        ->second.listeners;
}

void EventBus::deliver_slowly(const TypeId& type, const void* event) {
    deliver({.event = &type}, event);
}

void EventBus::deliver(const EventAddress& address, const void* event) {
    Type* type = find(*address.event);
    if (type == nullptr) return;
    const auto publish_on = [&](ListenerList& listeners) {
        if (!listeners.too_deep()) [[likely]] {
            listeners.publish(event);
        } else if (listeners.stop_recursion()) {
            report_recursion();
        }
    };
    if (address.key_type == nullptr) return publish_on(type->listeners);

    ++type->published_with_key;
    State::Channel* channel = state_->find(address);
    if (channel == nullptr || state_->stopped) return;
    if (state_->depth == State::Nesting::max_depth) [[unlikely]] {
        state_->stopped = true;
        return report_recursion();
    }
    const State::Nesting nesting(*state_);
    publish_on(channel->listeners);
}

EventBus::Type* EventBus::find(const TypeId& id) const noexcept {
    for (auto at = static_cast<std::size_t>(id.hash);; ++at) {
        const Slot& slot = slots_[at & mask_];
        if (slot.address == id.address || slot.type == nullptr || slot.type->id == id) {
            return slot.type;
        }
    }
}

EventBus::Type& EventBus::find_or_add(const TypeId& id) {
    if (Type* known = find(id)) return *known;
    if (state_ == nullptr) {
        state_ = std::pmr::polymorphic_allocator<>(memory_).new_object<State>(memory_);
    }

    // A sparse table keeps most types in the one slot that `publish` looks at.
    const std::size_t wanted = std::bit_ceil(8 * (state_->types.size() + 1));
    if (wanted > state_->slots.size()) {
        state_->slots.assign(wanted, Slot{});
        slots_ = state_->slots.data();
        mask_ = wanted - 1;
        for (Type& type : state_->types) state_->index(type);
    }
    Type& type = state_->types.emplace_back(id, memory_);
    state_->index(type);
    return type;
}

void EventBus::report_recursion() const {
    constexpr int most_named = 8;
    std::string under_way;
    int named = 0;
    const auto mention = [&](const ListenerList& listeners, const EventAddress& address) {
        if (listeners.idle() || ++named > most_named) return;
        under_way += detail::concat(under_way.empty() ? "" : ", ", address.event->name);
        if (address.key_type == nullptr) return;
        under_way += *address.key_type == detail::type_id<char>
                         ? " with key " + detail::in_quotes(address.text)
                         : detail::concat(" with key ", static_cast<std::int64_t>(address.number));
    };
    for (const Type& type : state_->types) mention(type.listeners, {.event = &type.id});
    for (const auto& [hash, channel] : state_->channels) {
        mention(channel.listeners, channel.address);
    }
    if (named > most_named) under_way += detail::concat(" and ", named - most_named, " more");
    UIKIT_MISTAKE("EventBus::publish: runaway recursion. These events are under way: " + under_way +
                  ". Break the loop, or push one of them to an EventQueue");
}

void EventBus::each_type(CallbackRef<void(const EventStats&)> visit) const {
    if (state_ == nullptr) return;
    for (Type& type : state_->types) type.listeners_with_key = 0;
    for (const auto& [hash, channel] : state_->channels) {
        find(*channel.address.event)->listeners_with_key += channel.listeners.size();
    }
    // NOLINTNEXTLINE(modernize-loop-convert): `visit` may subscribe, which grows the list
    for (std::size_t i = 0; i < state_->events.size(); ++i) {
        const Type* type = state_->events[i];
        visit({.type = type->name,
               .listeners = type->listeners.size() + type->listeners_with_key,
               .published = type->listeners.publishes() + type->published_with_key});
    }
}

}  // namespace uikit
