#pragma once

#include <uikit/core/type_id.hpp>

#include <concepts>
#include <cstdint>
#include <string_view>
#include <type_traits>

namespace uikit {

namespace detail {

/// What an event is sent to: a type, and perhaps a key. It points at its text and its types.
struct EventAddress {
    const TypeId* event = nullptr;
    const TypeId* key_type = nullptr;  ///< Null without a key.
    std::uint64_t number = 0;
    std::string_view text{};

    [[nodiscard]] std::uint64_t hash() const noexcept {
        return (event->hash ^ hash_text(text)) + number * 0x9e3779b97f4a7c15U;
    }
    friend bool operator==(const EventAddress& a, const EventAddress& b) noexcept {
        if (a.number != b.number || a.text != b.text || *a.event != *b.event) return false;
        if (a.key_type == nullptr || b.key_type == nullptr) return a.key_type == b.key_type;
        return *a.key_type == *b.key_type;
    }
};

}  // namespace detail

/// Narrows an event type to one subject: an enum value, an integer, a string or an id. An id is any
/// type with `to_uint64()`, such as `ItemId`, `Dot`, the sim's `Entity` or a handle of your own.
/// Values of different enums or id types are different keys, even when their numbers are equal.
///
/// Use `EventKey` only as a parameter, like `std::string_view`: it points at a string key's text,
/// which the bus and the queue copy. Any thread may make one.
class EventKey {
public:
    // NOLINTBEGIN(google-explicit-constructor): callers pass the value itself
    template <class Value>
        requires std::is_enum_v<Value> || std::is_integral_v<Value>
    EventKey(Value value) noexcept
        : type_(&detail::type_id<std::conditional_t<std::is_enum_v<Value>, Value, int>>),
          number_(static_cast<std::uint64_t>(value)) {}

    template <class Handle>
        requires requires(const Handle& id) {
            { id.to_uint64() } -> std::same_as<std::uint64_t>;
        }
    EventKey(const Handle& id) noexcept
        : type_(&detail::type_id<Handle>), number_(id.to_uint64()) {}

    template <class Text>
        requires std::is_convertible_v<const Text&, std::string_view>
    EventKey(const Text& text) noexcept : type_(&detail::type_id<char>), text_(text) {}
    // NOLINTEND(google-explicit-constructor)

private:
    friend class EventBus;
    friend class EventQueue;

    template <class Event>
    [[nodiscard]] detail::EventAddress address() const noexcept {
        return {&detail::type_id<std::remove_cvref_t<Event>>, type_, number_, text_};
    }

    const detail::TypeId* type_;
    std::uint64_t number_ = 0;
    std::string_view text_;
};

}  // namespace uikit
