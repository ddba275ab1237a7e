#include <sim_bridge/sim/detail/slots.hpp>

#include <sim_bridge/sim/world.hpp>
#include <sim_bridge/state/errors.hpp>
#include <uikit/core/assert.hpp>

#include <algorithm>
#include <functional>
#include <utility>

namespace sim_bridge::detail {

Slots::Slots(World& world, std::string name)
    : world_(&world),
      created_(&world.created_),
      name_(std::move(name)),
      first_index_(world.add_table(*this) << 24U) {}

Entity Slots::claim(Ties ties) {
    world_->relink_if_forgotten();
    if (!UIKIT_EXPECT(world_->accepts(ties.owner) && world_->accepts(ties.host),
                      concat("EntityTable::create: the owner or the host of a new ", name_,
                             " has been closed; check World::is_open first")) ||
        !UIKIT_EXPECT(size_ < max_rows && number() < World::max_tables,
                      concat("EntityTable::create: no room for another ", name_, "; a world has ",
                             World::max_tables, " tables of ", max_rows, " rows"))) {
        return {};
    }
    std::uint32_t slot = slot_count();
    if (free_.empty()) {
        if (slot == generations_.capacity()) reserve_slots(std::max(16U, slot * 2));
        generations_.push_back(0);
        nodes_.emplace_back();
    } else {
        std::pop_heap(free_.begin(), free_.end(), std::greater<>());
        slot = free_.back();
        free_.pop_back();
    }
    ++size_;
    generations_[slot] = world_->next_generation();
    const Entity entity = at_slot(slot);
    world_->link(entity, owner_tie, ties.owner);
    world_->link(entity, host_tie, ties.host);
    return entity;
}

void Slots::report_missing(Entity entity) const {
    UIKIT_MISTAKE(concat("EntityTable::operator[]: ", world_->describe(entity), " is not a live ",
                         name_, "; use find()"));
}

void Slots::reserve_slots(std::size_t count) {
    nodes_.reserve(count);
    free_.reserve(count);
    generations_.reserve(count);
}

void Slots::vacate(std::uint32_t slot) {
    --size_;
    generations_[slot] = 0;
    nodes_[slot] = {};
    free_.push_back(slot);
    std::push_heap(free_.begin(), free_.end(), std::greater<>());
}

void Slots::forget() noexcept {
    world_->linked_ = false;
    size_ = 0;
    reached_ = std::max(reached_, slot_count());
    generations_.clear();
    nodes_.clear();
    free_.clear();
}

uikit::Result<> Slots::place(Entity entity, Ties ties) {
    const std::uint32_t slot = entity.index - first_index_;
    if (!entity || slot >= max_rows || slot < slot_count()) {
        return bad_data("the table of each ", name_, " cannot hold the id ", entity.index, ':',
                        entity.generation, " at this place");
    }
    // An empty slot takes as much memory as a row, and none of a file.
    constexpr std::uint32_t max_skipped = 1U << 20U;
    const std::uint32_t skipped = slot - std::min(slot, std::max(reached_, slot_count()));
    if (skipped > max_skipped - world_->skipped_slots_) {
        return make_error(ErrorCode::too_large, "the id of ", name_, ' ', slot,
                          " leaves more than the limit of ", max_skipped, " slots empty");
    }
    world_->skipped_slots_ += skipped;
    if (slot >= generations_.capacity()) reserve_slots(std::size_t{slot} * 2 + 16);
    generations_.resize(slot + 1);
    nodes_.resize(slot + 1);
    ++size_;
    generations_[slot] = entity.generation;
    nodes_[slot].links[owner_tie].parent = ties.owner;
    nodes_[slot].links[host_tie].parent = ties.host;
    return {};
}

void Slots::list_free_slots() {
    free_.clear();
    for (std::uint32_t slot = 0; slot < slot_count(); ++slot) {
        if (generations_[slot] == 0) free_.push_back(slot);  // ascending, so already a heap
    }
}

std::string names_with_ties(std::string_view field_names) {
    return concat(field_names, field_names.empty() ? "" : ", ", "owner, host");
}

}  // namespace sim_bridge::detail
