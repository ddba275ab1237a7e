// Nodes and their settings.

#include <uikit/red_dot/detail/dot_graph.hpp>

#include <uikit/core/assert.hpp>
#include <uikit/core/message.hpp>
#include <uikit/core/scope_exit.hpp>
#include <uikit/red_dot/detail/dot_history.hpp>

#include <algorithm>
#include <utility>

namespace uikit::detail {
namespace {

// Graphs number their generations from far apart, so one's ids find nothing in another.
std::uint32_t generation_for(const void* graph) {
    const std::uint64_t mixed = reinterpret_cast<std::uintptr_t>(graph) * 0x9E3779B97F4A7C15U;
    return static_cast<std::uint32_t>(mixed >> 32U) | 1U;
}

}  // namespace

DotGraph::DotGraph(std::pmr::memory_resource* memory)
    : memory_(memory),
      ways_up_(memory),
      cells_(memory),
      counters_(memory),
      gathered_(memory),
      deferred_(memory),
      stamps_(memory),
      kinds_(memory),
      sources_(memory),
      extras_(memory),
      hooks_(memory),
      names_(memory),
      edges_(memory),
      forks_(memory),
      free_forks_(memory),
      dirty_(memory),
      gathering_(memory),
      deferring_(memory),
      recapping_(memory),
      stale_(memory),
      to_notify_(memory),
      names_to_notify_(memory),
      removed_hooks_(memory),
      free_(memory),
      retired_(memory),
      switches_(memory),
      late_names_(memory),
      first_generation_(generation_for(this)),
      lifetime_(memory) {}

DotGraph::~DotGraph() {
    UIKIT_ASSERT(!counting(),
                 "a RedDots was destroyed by a counting function, which may only read");
    // First, since a callback that is destroyed below may own a ScopedDot, or data that was read.
    lifetime_ = {};
    sources_.clear();
    hooks_.clear();
}

template <class F>
F DotGraph::tracked_here(F function) {
    if (flush_ == flush_now || !function) return function;
    return [this, inner = std::move(function)] {
        Reading* const ours = auditing_ ? nullptr : this;
        const ScopeExit done(
            [outer = std::exchange(current_reading, ours)] { current_reading = outer; });
        return inner();
    };
}

void DotGraph::add_slot() {
    free_.push_back(slot_count());
    append_tightly(ways_up_, none);
    append_tightly(cells_, {.generation = first_generation_});
    append_tightly(counters_);
    append_tightly(gathered_);
    append_tightly(deferred_);
    for (KindShares& shares : kinds_) append_tightly(shares.by_slot);
    edges_.add_slot();
    dirty_.reserve(2 * cells_.capacity());
    dirty_.resize(2 * cells_.size());
}

DotGraph::Slot DotGraph::add(std::string_view name, std::uint32_t flags) {
    if (free_.empty() && retired_.size() > names_.size())
        rewire();  // for a game that never flushes
    if (free_.empty()) add_slot();
    const Slot slot = free_.back();
    names_.add(slot, name);
    free_.pop_back();
    if (has(slot, queued)) holds_known_ = false;  // it takes over a place in the round
    cells_[slot].flags |= history_ ? flags | recorded : flags;
    ++revision_;
    wiring_.changed();
    if (has(slot, pushed)) counters_[slot] = [] { return 0; };
    bind_late_name(slot);
    return slot;
}

DotGraph::Slot DotGraph::add_module(std::string_view name, Counter count) {
    if (!count) return add(name, is_module | pushed);
    const Slot slot = add(name, is_module);
    counters_[slot] = tracked_here(std::move(count));
    mark(slot, "add_module");
    return slot;
}

void DotGraph::remove(Slot slot) {
    if (has(slot, reads)) sources_[slot].clear();
    tell_followers(slot);
    set_switch_bit(slot, no_switch);
    if (history_) history_->forget(slot);
    blame("remove", slot);
    contribute(slot, -1);
    mark_stale(slot);
    mark_children_stale(slot);
    edges_.isolate(slot);
    if (has(slot, is_module)) release(ways_up_[slot]);
    (has(slot, is_module) ? free_ : retired_).push_back(slot);

    names_.remove(slot);
    ++revision_;
    wiring_.changed();
    deferred_[slot] = 0;
    if (holds_known_ && held_until(slot) > next_) holds_known_ = false;
    if (slot < stamps_.size()) stamps_[slot] = {};
    for (KindShares& shares : kinds_) shares.by_slot[slot] = {};
    Cell& cell = cells_[slot];
    cell = {.generation = std::max(cell.generation + 1, 1U), .flags = cell.flags & listed};

    // The user's destructors run last, since they may edit the graph.
    const Counter count = std::move(counters_[slot]);
    const auto extras = extras_.take(slot);
    if (extras) release(extras->cap_way);
    if (auto hooks = hooks_.take(slot)) {
        if (hooks->followers) --followed_nodes_;
        hooks->followers.reset();
        if (hooks->name != nullptr) queue_notification(*hooks->name);
        const auto triggers = std::move(hooks->triggers);
        const auto seen = std::move(hooks->seen);
        removed_hooks_.push_back(std::move(hooks));
        has_news_ = true;
    }
}

void DotGraph::reset() {
    if (history_) history_->begin_flush();
    for (auto& [name, late] : late_names_) {
        if (std::exchange(late.pushed, std::nullopt)) await(name, false);
    }
    for (Slot slot = 0; slot < slot_count(); ++slot) {
        if (!has(slot, is_node)) continue;
        if (history_) history_->settle(slot);
        blame("reset", slot);
        deferred_[slot] = 0;
        for (KindShares& shares : kinds_) shares.by_slot[slot] = {};
        if (DotExtras* extras = extras_.find(slot)) {
            extras->cap = {};
            extras->forced_in = 0;
        }
        if (const std::int64_t old = std::exchange(cells_[slot].value, 0); old != 0) {
            observe_change(cells_[slot], -old);
        }
        if (has(slot, pushed)) counters_[slot] = [] { return 0; };
        if (has(slot, has_function)) requeue(slot);
        set_seal(slot, forced, false);
    }
    for (int bit = 0; std::cmp_less(bit, switch_count()); ++bit) set_switch(bit, true);
}

DotSettings DotGraph::settings(Slot slot) const {
    const DotExtras defaults;
    const DotExtras& has_set = extras(slot) != nullptr ? *extras(slot) : defaults;
    return {has_set.switch_bit, kind(slot),  has(slot, any) ? Combine::any : Combine::sum,
            has_set.order,      has_set.tag, has_set.when};
}

void DotGraph::configure(Slot slot, DotSettings settings) {
    set_switch_bit(slot, settings.switch_bit);
    blame("the wiring", slot);
    if (has(slot, is_module)) set_kind(slot, settings.kind);
    const bool is_any = settings.combine == Combine::any;
    if (extras(slot) == nullptr && !is_any && settings.order == 0 && !settings.tag &&
        !settings.when)
        return;

    DotExtras& extras = extras_.get(slot);
    extras.order = settings.order;
    extras.tag = settings.tag;
    if (has(slot, any) != is_any) {
        set_flag(slot, any | capped, is_any);
        mark_stale(slot);
        mark_children_stale(slot);
    }
    const auto old = std::exchange(extras.when, tracked_here(std::move(settings.when)));
    if (!old && !extras.when) return;
    set_flag(slot, conditional, static_cast<bool>(extras.when));
    if (has(slot, queued)) holds_known_ = false;  // only a function keeps a collection waiting
    if (has(slot, reads)) sources_[slot].clear();
    // The last answer stands until the new condition is tested, so that a reload shuts nothing.
    if (!old || !extras.when) set_seal(slot, unmet, has(slot, conditional));
    requeue(slot);
}

void DotGraph::set_kind(Slot module, DotKind new_kind) {
    if (kind(module) == new_kind) return;
    const auto place = std::find_if(kinds_.begin(), kinds_.end(), [&](const KindShares& shares) {
        return shares.kind <= new_kind;
    });
    if (new_kind != DotKind::plain && (place == kinds_.end() || place->kind != new_kind)) {
        kinds_.insert(place, {new_kind, decltype(KindShares::by_slot)(slot_count(), memory_)});
    }
    contribute(module, -1);
    set_flag(module, kind_bits, false);
    set_flag(module, static_cast<std::uint32_t>(new_kind) << kind_shift, true);
    contribute(module, 1);
    if (value(module) != 0) observe_change(cells_[module], 0);
}

void DotGraph::force(Slot slot, std::optional<std::int64_t> value) {
    if (!value && !has(slot, forced)) return;
    blame("force", slot);
    extras_.get(slot).forced = clamp_count(value.value_or(0));
    set_seal(slot, forced, value.has_value());
    if (has(slot, is_collection)) mark_stale(slot);
    requeue(slot);
}

void DotGraph::push(Slot module, std::int64_t value) {
    counters_[module] = [value] { return value; };
    mark(module, "set");
    const DotHooks* hooks = find_hooks(module);
    if (hooks != nullptr && hooks->name != nullptr && hooks->name->second.pushed) {
        hooks->name->second.pushed = value;
    }
}

// Sets one of the flags that make up `sealed`.
void DotGraph::set_seal(Slot slot, Flag flag, bool on) {
    if (has(slot, flag) == on) return;
    const bool was_sealed = has(slot, sealed);
    set_flag(slot, flag, on);
    if (has(slot, sealed) != was_sealed) mark_children_stale(slot);
    tell_followers(slot);
}

// Unlike `mark`, this also queues a node that is switched off.
void DotGraph::requeue(Slot slot) {
    set_flag(slot, doubted, false);
    if (!has(slot, has_function)) return;
    if (history_) history_->park_for_recount(slot);
    if (!has(slot, queued)) enqueue(slot);
}

void DotGraph::blame(std::string_view cause, Slot origin) noexcept {
    if (history_) history_->blame(cause, names_[origin]);
}

void DotGraph::set_recording(bool on) {
    if (on == (history_ != nullptr)) return;
    history_ = on ? std::make_unique<DotHistory>(memory_) : nullptr;
    settled_ = false;
    for (Slot slot = 0; slot < slot_count(); ++slot) {
        set_flag(slot, recorded, on && has(slot, is_node));
        if (has(slot, recorded) && has(slot, queued))
            history_->park_for_recount(slot, "a change before recording", names_[slot]);
    }
}

bool DotGraph::switch_on(int bit) const noexcept {
    const auto index = static_cast<std::size_t>(bit);
    return index >= switches_.size() || switches_[index].on;
}

void DotGraph::set_switch(int bit, bool on) {
    if (switch_on(bit) == on) return;
    Switch& changed = switch_at(bit);
    changed.on = on;
    wiring_.changed();
    for (const Slot slot : changed.nodes) {
        if (history_) blame(concat("switch ", bit), slot);
        set_seal(slot, off, !on);
        requeue(slot);
    }
}

void DotGraph::set_switch_bit(Slot slot, int bit) {
    if (bit == (extras(slot) != nullptr ? extras(slot)->switch_bit : no_switch)) return;
    DotExtras& extras = extras_.get(slot);
    if (extras.switch_bit != no_switch) {
        Slots& nodes = switch_at(extras.switch_bit).nodes;
        extras_[nodes.back()].switch_place = extras.switch_place;
        nodes[extras.switch_place] = nodes.back();
        nodes.pop_back();
    }
    extras.switch_bit = bit;
    if (bit != no_switch) {
        Slots& nodes = switch_at(bit).nodes;
        extras.switch_place = static_cast<std::uint32_t>(nodes.size());
        nodes.push_back(slot);
    }
    ++revision_;
    if (const bool is_off = !switch_on(bit); is_off != has(slot, off)) {
        blame("set_switch_bit", slot);
        set_seal(slot, off, is_off);
        requeue(slot);
    }
}

DotGraph::Switch& DotGraph::switch_at(int bit) {
    const auto index = static_cast<std::size_t>(bit);
    while (switches_.size() <= index) switches_.push_back({.nodes = Slots(memory_)});
    return switches_[index];
}

}  // namespace uikit::detail
