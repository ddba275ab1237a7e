#include <sim_bridge/sim/world.hpp>

#include <sim_bridge/state/errors.hpp>
#include <uikit/core/assert.hpp>
#include <uikit/core/scope_exit.hpp>

#include <algorithm>

namespace sim_bridge {

using detail::host_tie;
using detail::no_link;
using detail::owner_tie;
using detail::Tie;
using detail::TieLinks;

std::uint32_t World::add_table(detail::Slots& table) {
    if (tables_.size() == max_tables) return max_tables;  // such a table creates nothing
    tables_.push_back(&table);
    return static_cast<std::uint32_t>(tables_.size() - 1);
}

std::uint32_t World::next_generation() noexcept {
    if (++created_ == 0) ++created_;
    return created_;
}

std::size_t World::size() const noexcept {
    std::size_t count = 0;
    for (const detail::Slots* table : tables_) count += table->size();
    return count;
}

Ties World::ties(Entity entity) const noexcept {
    return alive(entity) ? tables_[table_of(entity)]->ties_at(slot_of(entity)) : Ties{};
}

std::string World::describe(Entity entity) const {
    if (!entity || table_of(entity) >= tables_.size()) return "nothing";
    return concat(tables_[table_of(entity)]->name(), ' ', slot_of(entity));
}

void World::link(Entity child, Tie tie, Entity parent) noexcept {
    TieLinks& links = node(child.index).links[tie];
    links.parent = parent;
    if (!parent) return;
    TieLinks& list = node(parent.index).links[tie];
    links.previous = list.last;
    links.next = no_link;
    // From both ends at once, so that the oldest is as quick to place as the newest.
    for (std::uint32_t front = list.first;
         links.previous != no_link && at(links.previous).generation > child.generation;
         front = node(front).links[tie].next) {
        links.next = at(front).generation > child.generation ? front : links.previous;
        links.previous = node(links.next).links[tie].previous;
    }
    (links.previous == no_link ? list.first : node(links.previous).links[tie].next) = child.index;
    (links.next == no_link ? list.last : node(links.next).links[tie].previous) = child.index;
}

Entity World::next_child(Entity parent, Tie tie, Entity child, Entity& kept) const noexcept {
    const auto is_child = [&](Entity one) {
        return is_open(one) && node(one.index).links[tie].parent == parent;
    };
    if (is_child(child)) [[likely]] {
        kept = child;
        return at(node(child.index).links[tie].next);
    }
    if (!alive(parent)) return {};
    Entity next = at(kept && is_child(kept) ? node(kept.index).links[tie].next
                                            : node(parent.index).links[tie].first);
    while (next && next.generation < child.generation) next = at(node(next.index).links[tie].next);
    return next;
}

void World::unlink(Entity child, Tie tie) noexcept {
    const TieLinks& links = node(child.index).links[tie];
    if (!links.parent) return;
    TieLinks& list = node(links.parent.index).links[tie];
    (links.previous == no_link ? list.first : node(links.previous).links[tie].next) = links.next;
    (links.next == no_link ? list.last : node(links.next).links[tie].previous) = links.previous;
}

void World::relink_if_forgotten() {
    if (UIKIT_EXPECT(
            linked_,
            "World: call relink() first in the after_restore of the type that holds the world"))
        return;
    static_cast<void>(relink());
}

void World::close(Entity entity) {
    relink_if_forgotten();
    if (!is_open(entity)) return;
    // A chain of owners may be too long to recurse down. A closing entity has left its owner's
    // list, so its link to the next sibling is free to hold the way back up.
    const auto enter = [&](Entity child, std::uint32_t from) {
        node(child.index).closing = true;
        unlink(child, owner_tie);
        unlink(child, host_tie);
        node(child.index).links[owner_tie].next = from;
        return child;
    };
    // If a release hook throws, the entities whose hooks have not run are open again.
    const uikit::detail::ScopeExit reopen([&] {
        while (entity) {
            const Entity open = std::exchange(entity, at(node(entity.index).links[owner_tie].next));
            const Ties parents = ties(open);
            node(open.index).closing = false;
            link(open, owner_tie, alive(parents.owner) ? parents.owner : Entity{});
            link(open, host_tie, alive(parents.host) ? parents.host : Entity{});
        }
    });
    for (entity = enter(entity, no_link); entity;) {
        const auto& links = node(entity.index).links;
        const Entity owned = at(links[owner_tie].last);
        const Entity attached = at(links[host_tie].last);
        if (owned || attached) {
            entity = enter(owned.generation > attached.generation ? owned : attached, entity.index);
            continue;
        }
        const Entity closed = std::exchange(entity, at(links[owner_tie].next));
        detail::Slots& table = *tables_[table_of(closed)];
        const uikit::detail::ScopeExit remove([&] { table.vacate(slot_of(closed)); });
        table.release(closed);
    }
}

void World::close_if(Children children, uikit::CallbackRef<bool(Entity)> chosen) {
    relink_if_forgotten();
    // A release hook may close any sibling, so the walk resumes only from one that is still there.
    Entity kept;
    for (;;) {
        if (!alive(children.parent)) return;
        if (!is_open(kept) || node(kept.index).links[children.tie].parent != children.parent) {
            kept = {};
        }
        const Entity child = at(kept ? node(kept.index).links[children.tie].previous
                                     : node(children.parent.index).links[children.tie].last);
        if (!child) return;
        if (chosen(child)) {
            close(child);
        } else {
            kept = child;
        }
    }
}

void World::hand_over(Entity entity, Entity owner) {
    relink_if_forgotten();
    if (!UIKIT_EXPECT(is_open(entity) && accepts(owner),
                      concat("World::hand_over: ", describe(entity), " or its new owner, ",
                             describe(owner), ", has been closed"))) {
        return;
    }
    for (Entity above = owner; above; above = ties(above).owner) {
        if (!UIKIT_EXPECT(above != entity,
                          concat("World::hand_over: ", describe(entity), " would own itself")))
            return;
    }
    unlink(entity, owner_tie);
    link(entity, owner_tie, owner);
}

uikit::Result<> World::relink() {
    linked_ = true;
    by_age_.clear();
    for (detail::Slots* table : tables_) {
        table->list_free_slots();
        for (std::uint32_t slot = 0; slot < table->slot_count(); ++slot) {
            for (TieLinks& links : table->nodes_[slot].links) links = {.parent = links.parent};
            if (const Entity entity = table->at_slot(slot)) by_age_.push_back(entity);
        }
    }
    std::sort(by_age_.begin(), by_age_.end(), [](Entity a, Entity b) {
        return a.generation != b.generation ? a.generation < b.generation : a < b;
    });
    for (const Entity entity : by_age_) {
        for (const Tie tie : {owner_tie, host_tie}) {
            const Entity parent = node(entity.index).links[tie].parent;
            if (!accepts(parent)) {
                return bad_data(describe(entity), " is tied to ", describe(parent),
                                ", which does not exist");
            }
            link(entity, tie, parent);
        }
    }

    // Whatever cannot be reached from an entity without an owner is part of a ring, or hangs on
    // one.
    std::erase_if(by_age_, [&](Entity entity) { return static_cast<bool>(ties(entity).owner); });
    for (std::size_t i = 0; i < by_age_.size(); ++i) {
        for (const Entity child : owned(by_age_[i])) by_age_.push_back(child);
    }
    if (by_age_.size() != size()) return bad_data("some entities own one another in a ring");
    return {};
}

}  // namespace sim_bridge
