#pragma once

#include <sim_bridge/sim/detail/slots.hpp>
#include <sim_bridge/sim/entity.hpp>
#include <sim_bridge/sim/world.hpp>
#include <sim_bridge/state/fields.hpp>
#include <uikit/core/callback.hpp>
#include <uikit/core/compiler_hints.hpp>
#include <uikit/core/result.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace sim_bridge {

/// The entities of one kind, each with a `Record` of declared fields. `World::close` removes them.
///
/// A record never moves, so a reference to it lasts until its entity is closed or a snapshot is
/// restored. A table allocates only when it holds more rows than ever before. Any number of threads
/// may read a table while none changes its world.
template <class Record>
class EntityTable final : public detail::Slots {
public:
    /// Runs once for each entity that is closed, after all that it owned has gone. It may create
    /// and close others. Restoring a snapshot, or destroying the table, runs no hook.
    using ReleaseHook = uikit::Callback<void(Entity, Record&)>;

    /// `name` is what one row is called: "unit".
    EntityTable(World& world, std::string name, ReleaseHook on_release = {})
        : Slots(world, std::move(name)), on_release_(std::move(on_release)) {}

    using Slots::name;
    using Slots::size;
    /// Whether an entity is alive and one of this table's. O(1).
    using Slots::contains;
    /// One past the highest slot that may be in use, and the entity in a slot, or none.
    using Slots::at_slot;
    using Slots::slot_count;

    /// Adds an entity. An owner or a host that has been closed is a mistake, and nothing is added.
    /// O(log free slots).
    Entity create(Record record, Ties ties = {}) {
        reserve_pages(size() + 1);
        const Entity entity = claim(ties);
        if (entity) row(slot_of(entity)) = std::move(record);
        return entity;
    }

    void reserve(std::size_t count) {
        reserve_slots(count);
        reserve_pages(count);
    }

    /// An entity's record, or null unless the entity is alive and of this table. O(1).
    [[nodiscard]] UIKIT_ALWAYS_INLINE Record* find(Entity entity) noexcept {
        return contains(entity) ? &row(slot_of(entity)) : nullptr;
    }
    [[nodiscard]] UIKIT_ALWAYS_INLINE const Record* find(Entity entity) const noexcept {
        return contains(entity) ? &row(slot_of(entity)) : nullptr;
    }
    /// The record of an entity that is known to be alive. Any other entity is a mistake, and gives
    /// a blank record that is no part of the state.
    UIKIT_ALWAYS_INLINE Record& operator[](Entity entity) {
        if (contains(entity)) [[likely]]
            return row(slot_of(entity));
        return blank_for(entity);
    }
    const Record& operator[](Entity entity) const {
        if (contains(entity)) [[likely]]
            return row(slot_of(entity));
        report_missing(entity);
        static const Record blank{};
        return blank;
    }

    /// Calls `visit(entity, record)` in id order. It may close and create entities: those that it
    /// closes are not visited afterwards, and those that it creates wait for the next pass.
    template <class Visit>
    void each(Visit visit) {
        const std::uint32_t before = newest_generation();
        for (std::uint32_t slot = 0; slot < slot_count(); ++slot) {
            const Entity entity = at_slot(slot);
            if (entity && !created_since(before, entity)) visit(entity, row(slot));
        }
    }
    template <class Visit>
    void each(Visit visit) const {
        for (std::uint32_t slot = 0; slot < slot_count(); ++slot) {
            if (const Entity entity = at_slot(slot)) visit(entity, std::as_const(row(slot)));
        }
    }

private:
    friend struct Keyed<EntityTable>;
    friend struct detail::RowPrefetch;

    static constexpr std::size_t page_size = 128;
    using Page = std::array<Record, page_size>;

    [[nodiscard]] Record& row(std::uint32_t slot) const noexcept {
        return (*pages_[slot / page_size])[slot % page_size];
    }
    UIKIT_COLD Record& blank_for(Entity missing) {
        report_missing(missing);
        return blank_ = Record{};
    }
    void reserve_pages(std::size_t count) {
        while (pages_.size() * page_size < count) pages_.push_back(std::make_unique<Page>());
    }
    void release(Entity entity) override {
        if (on_release_) on_release_(entity, row(slot_of(entity)));
    }

    std::vector<std::unique_ptr<Page>> pages_;
    ReleaseHook on_release_;
    Record blank_{};
};

namespace detail {

/// A row as snapshots hold it: the record's own fields, then `owner` and `host`.
template <class Record>
struct TiedRow {
    Record record;
    Ties ties{};

    auto after_restore()
        requires requires { record.after_restore(); }
    {
        return record.after_restore();
    }

    template <class Self, class Visit>
    friend auto declare_fields(Tag<TiedRow>, Self& self, Visit&& visit) {
        return declare_fields(Tag<std::remove_cvref_t<Record>>{}, self.record,
                              [&](const char* type, const char* names, auto&... fields) {
                                  return visit(type, with_ties(names), fields..., self.ties.owner,
                                               self.ties.host);
                              });
    }

    static const char* with_ties(const char* names) {
        static const std::string all = names_with_ties(names);
        return all.c_str();
    }
};

template <class Record>
struct Lent<TiedRow<Record>> {
    using Type = TiedRow<const Record&>;
};

}  // namespace detail

template <class Record>
struct Keyed<EntityTable<Record>> {
    using Key = Entity;
    using Row = detail::TiedRow<Record>;

    static void each(const EntityTable<Record>& table, auto&& visit) {
        table.each([&](Entity entity, const Record& record) {
            visit(entity, detail::TiedRow<const Record&>{record, table.ties_at(slot_of(entity))});
        });
    }
    static std::size_t size(const EntityTable<Record>& table) { return table.size(); }
    static void clear(EntityTable<Record>& table) { table.forget(); }
    static uikit::Result<> insert(EntityTable<Record>& table, Entity entity, Row&& row) {
        uikit::Result<> placed = table.place(entity, row.ties);
        if (placed) {
            table.reserve_pages(table.slot_count());
            table.row(slot_of(entity)) = std::move(row.record);
        }
        return placed;
    }
};

}  // namespace sim_bridge
