#pragma once

#include <sim_bridge/state/names.hpp>
#include <sim_bridge/state/sim.hpp>
#include <sim_bridge/state/value.hpp>
#include <uikit/core/callback.hpp>
#include <uikit/core/result.hpp>

#include <compare>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace sim_bridge {

namespace detail {
class EntityIndex;
struct IndexedTable;
}  // namespace detail

/// An entity of any sim. It is the same at every tick and in every run, so a selection can keep it.
/// The default one is no entity.
struct EntityRef {
    std::uint32_t pool = 0;  ///< A hash of the name of its table, or of its pool.
    std::uint64_t id = 0;    ///< The integer, or `uikit::Id::to_uint64`. Other ids are hashed.

    explicit operator bool() const noexcept { return pool != 0; }
    friend auto operator<=>(const EntityRef&, const EntityRef&) = default;
};

/// An entity in the state that a `Namer` looks at.
struct EntityRow {
    EntityRef entity;
    std::string_view table;  ///< The path of its table.
    const EntityFields* fields = nullptr;
    Part part;  ///< Its place in the table. `part.value` is the row.
    const detail::IndexedTable* indexed = nullptr;  ///< For the kit's own code.

    struct Position {
        double x = 0;
        double y = 0;
    };
    /// Empty when the row has no position, or one that is not finite.
    [[nodiscard]] std::optional<Position> position() const;
    /// Absent when the row has no team.
    [[nodiscard]] Value team() const;
    /// The row's path, as `Value::find` takes it.
    [[nodiscard]] std::string path() const;
};

/// One thing that holds for an entity at a tick, to draw as a bar while it lasts.
struct LaneEntry {
    std::string lane;  ///< "buffs"
    std::string text;  ///< "Frozen"
    EntityRef cause;   ///< The attached entity, or none for a field of the entity's own.

    friend bool operator==(const LaneEntry&, const LaneEntry&) = default;
};

/// Reads values by their `Names`: turns `9` into "Shaman" and `20:7` into "Shaman 20" and back,
/// follows references, and lists a state's entities. Without names it gives what `Value` does.
///
/// Its values may come from the state, or from events, commands or a setup. Use a namer on one
/// thread at a time, since even its const members fill caches.
class Namer {
public:
    /// A state's entities beyond this many are not listed or named.
    static constexpr std::size_t max_entities = 1'000'000;

    Namer() = default;
    explicit Namer(Names names, const Value& state = {})
        : names_(std::move(names)), state_(state) {}

    /// Sets the state in which entities are looked up, which must stay valid until the next call.
    /// O(1). The first search of a table then reads its ids, and sorts them if they are out of
    /// order.
    void look_at(const Value& state) noexcept;
    [[nodiscard]] const Value& state() const noexcept { return state_; }
    [[nodiscard]] const Names& names() const noexcept { return names_; }

    // From values to words.

    /// As `Value::to_string`, `append_string` and `to_json`, with names in place of numbers.
    [[nodiscard]] std::string text(const Value& value, std::size_t limit = 200) const;
    void append_text(std::string& out, const Value& value, std::size_t limit = 200) const;
    [[nodiscard]] std::string to_json(const Value& value) const;
    /// Whether a value is shown as a name or as `none`, and so is no quantity to plot or drag.
    [[nodiscard]] bool is_named(const Value& value) const;
    /// What a part is called: a field's name, "Shaman 20" for a row, or else its key or position.
    [[nodiscard]] std::string label(const Part& part) const;
    /// Extends a path to a part, as `Part::append_to` does, with the part's name.
    void append_step(std::string& path, const Part& part) const;
    /// A path from `root` with its rows named: `units[20:7].health` as `units[Shaman 20].health`.
    [[nodiscard]] std::string named_path(const Value& root, std::string_view path) const;

    // From words to values. Letter case does not matter, and what is already raw stays so.

    /// The path that `Value::find` takes, for one whose rows are named. What follows a step that
    /// leads nowhere, such as `[*]`, is left as it is.
    [[nodiscard]] std::string raw_path(const Value& root, std::string_view path) const;
    /// The text that `Snapshot::with` takes, for a name typed in place of `old`: "9" for "shaman".
    /// Refuses an unknown name, with the likely spelling.
    [[nodiscard]] uikit::Result<std::string> raw_text(const Value& old,
                                                      std::string_view typed) const;
    /// The names that `raw_text` takes for a value, for a menu. Empty unless the value is named.
    [[nodiscard]] std::vector<std::string> choices(const Value& value) const;

    // Entities. Rows are valid until the next `look_at`.

    /// The state's entities, table by table in the order of their declaration.
    [[nodiscard]] std::span<const EntityRow> entities() const;
    /// Visits those of them whose table `wanted` accepts, without making a list. A row is valid
    /// only during its visit.
    void each_entity(
        uikit::CallbackRef<bool(std::string_view table, const EntityFields& fields)> wanted,
        uikit::CallbackRef<void(const EntityRow&)> visit) const;
    /// An entity's row, or null when the state does not have it. O(log n).
    [[nodiscard]] const EntityRow* find(EntityRef entity) const;
    /// The entity whose row is, or holds, a value of the state. Null when there is none. O(log n).
    [[nodiscard]] const EntityRow* holder(const Value& value) const;
    /// The entity that a value refers to, alive or not. None for any other value.
    [[nodiscard]] EntityRef reference(const Value& value) const;
    /// Visits every reference in a value, such as those of an event.
    void each_reference(const Value& value, uikit::CallbackRef<void(EntityRef)> visit) const;
    /// Appends every reference in a value to a list, such as the one that `recall` takes.
    void add_references(std::vector<EntityRef>& list, const Value& value) const;
    /// The entity with an id in a table or pool. An empty `table` is the first that was declared.
    [[nodiscard]] EntityRef entity(std::string_view table, std::uint64_t id) const;

    /// "Shaman 20". An entity that has gone keeps the name that this namer last gave it, or that
    /// `recall` or `remember` found. Failing that, it is its table and number.
    [[nodiscard]] std::string name(EntityRef entity) const;
    /// What holds for an entity: its own lanes, then what is attached to it. O(entities).
    [[nodiscard]] std::vector<LaneEntry> lanes(EntityRef entity) const;

    /// The states of the ticks from `first` to `last`. `state_at` may give an absent value, and its
    /// result need only last until the next call.
    struct Past {
        Tick first = 0;
        Tick last = 0;
        uikit::CallbackRef<Value(Tick)> state_at;
        std::size_t most_states = 256;  ///< How many one `recall` may ask for.
    };
    /// A quick search back from `past.last` for the names of the dead, which can miss a brief life.
    /// It asks for no state when all are known, and seeks each entity only once. `state()` is not
    /// read after the first `state_at`, which may therefore spoil it.
    void recall(std::span<const EntityRef> entities, const Past& past);
    /// The entities that the namer has had to show as a table and a number since the last call,
    /// up to 10,000. So only those who are shown need be recalled.
    [[nodiscard]] std::vector<EntityRef> take_unknown() const {
        return std::exchange(unknown_, {});
    }
    /// Keeps the names of all entities of another state, up to twice `max_entities` in all. A namer
    /// that is shown every state misses nobody.
    void remember(const Value& other_state);
    /// Takes an entity's name from another namer of the same history. False if neither has one.
    bool remember(EntityRef entity, const Namer& source);
    /// Whether `name` has more to give than a table and a number.
    [[nodiscard]] bool knows(EntityRef entity) const { return !known_name(entity).empty(); }

    // For the kit's own code. These append nothing, and return false, where there is no name.
    bool append_name(std::string& out, const Value& value) const;
    bool append_label(std::string& out, const Part& part) const;
    /// The entity whose row a part is, or null.
    [[nodiscard]] const EntityRow* row_of(const Part& part) const;

private:
    struct Known {
        std::string name;        // empty for an entity that `recall` did not find
        std::uint64_t look = 0;  // the `look_` at which the name was made
    };

    /// Its rows point into the index itself, so a copy starts empty.
    struct Cache {
        Cache() noexcept;
        Cache(const Cache& other) noexcept;
        Cache(Cache&& other) noexcept;
        Cache& operator=(Cache other) noexcept;
        ~Cache();

        std::unique_ptr<detail::EntityIndex> index;
        std::uint64_t look = 0;
    };

    [[nodiscard]] detail::EntityIndex& index() const;
    [[nodiscard]] std::string_view known_name(EntityRef entity) const;
    [[nodiscard]] std::string title(const EntityRow& row) const;
    bool append_row(std::string& out, std::string_view table, const Value& id) const;
    [[nodiscard]] std::string full_name(const EntityRow& row) const;
    [[nodiscard]] bool refers_to_host(const Value& field, EntityRef host) const;
    void add_attached(std::vector<LaneEntry>& entries, EntityRef host) const;
    void note_unknown(EntityRef entity) const;

    Names names_;
    Value state_;
    std::uint64_t look_ = 1;

    mutable Cache cache_;
    mutable std::vector<EntityRef> unknown_;
    mutable std::map<EntityRef, Known> known_;
};

}  // namespace sim_bridge
