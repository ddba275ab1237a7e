#pragma once

#include <sim_bridge/sim/entity_table.hpp>
#include <sim_bridge/sim/math/fixed.hpp>
#include <sim_bridge/sim/math/vec2.hpp>
#include <uikit/core/callback.hpp>
#include <uikit/core/result.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

namespace sim_bridge {

/// The types that a blackboard key can hold.
using BoardValue = std::variant<Fixed, bool, Entity, Vec2>;

/// A key of a `Keys` list whose values are `T`s.
template <class T>
struct Key {
    std::uint16_t index = 0;
};

struct KeyRule {
    std::string name{};
    BoardValue initial{};  ///< What an entity has until the key is set. It fixes the key's type.
    bool derived = false;  ///< Read from elsewhere, such as a record or an attribute; never set.
};

/// The keys that a sim's code and data declare. Fill it at load, then share it.
class Keys {
public:
    static constexpr std::size_t max_keys = 1024;

    /// Adds a key and returns its index. Refuses a name that is taken. Errors have no place.
    uikit::Result<std::uint16_t> declare(KeyRule rule);
    template <class T>
    uikit::Result<Key<T>> declare(std::string name, T initial) {
        return typed<T>(declare({std::move(name), BoardValue(std::in_place_type<T>, initial)}));
    }

    /// Finds a key by name. Refuses an unknown name, with the likely spelling, and a key of another
    /// type. O(keys).
    uikit::Result<std::uint16_t> resolve(std::string_view name) const;
    template <class T>
    uikit::Result<Key<T>> resolve(std::string_view name) const {
        return typed<T>(resolve(name, BoardValue(std::in_place_type<T>).index()));
    }

    [[nodiscard]] std::span<const KeyRule> rules() const noexcept { return rules_; }

private:
    template <class T>
    static uikit::Result<Key<T>> typed(const uikit::Result<std::uint16_t>& index) {
        if (!index) return index.error();
        return Key<T>{*index};
    }
    uikit::Result<std::uint16_t> resolve(std::string_view name, std::size_t type) const;

    std::vector<KeyRule> rules_;
};

/// Typed values on any entity, which any rule reads by key without holding the object that they
/// belong to. A value is an entity attached to its holder, so it goes when that does. Reading or
/// setting one is linear in what is attached to the holder.
class Blackboard {
public:
    /// Gives the value of a derived key, in the key's type, for an entity that is alive.
    using Derive = uikit::Callback<BoardValue(Entity, std::uint16_t key)>;

    /// `keys` must outlive the blackboard.
    Blackboard(World& world, const Keys& keys, Derive derive = {});
    Blackboard(World& world, Keys&& temporary, Derive derive = {}) = delete;

    /// An entity's value for a key. It is the key's initial value where none is set, and for an
    /// entity that is not alive.
    template <class T>
    [[nodiscard]] T get(Entity holder, Key<T> key) const {
        const BoardValue value = read(holder, key.index);
        const T* held = std::get_if<T>(&value);
        return UIKIT_EXPECT(held, "Blackboard::get: " + key_name(key.index) + " holds another type")
                   ? *held
                   : T{};
    }
    /// Stores a value. A closed holder or a derived key is a mistake, and nothing is stored.
    template <class T>
    void set(Entity holder, Key<T> key, std::type_identity_t<T> value) {
        write(holder, key.index, BoardValue(std::in_place_type<T>, value));
    }

    /// `get` and `set` for code that learns a key's type from data.
    [[nodiscard]] BoardValue read(Entity holder, std::uint16_t key) const;
    void write(Entity holder, std::uint16_t key, const BoardValue& value);

    /// Calls `visit(key, value)` for each stored value that differs from its key's initial one.
    void each(Entity holder,
              uikit::CallbackRef<void(const KeyRule&, const BoardValue&)> visit) const;
    void reserve(std::size_t values) { values_.reserve(values); }

    uikit::Result<> after_restore() const;

private:
    struct Entry {
        std::uint16_t key = 0;
        BoardValue value{};

        SIM_BRIDGE_FIELDS(Entry, key, value)
    };

    [[nodiscard]] std::string key_name(std::uint16_t key) const;
    [[nodiscard]] Entity entry_of(Entity holder, std::uint16_t key) const noexcept;
    [[nodiscard]] bool can_store(std::uint16_t key, const BoardValue& value) const noexcept;

    World* world_;
    const Keys* keys_;
    Derive derive_;
    EntityTable<Entry> values_;

    SIM_BRIDGE_FIELDS_EXCEPT(Blackboard, (world_, keys_, derive_), values_)
};

}  // namespace sim_bridge
