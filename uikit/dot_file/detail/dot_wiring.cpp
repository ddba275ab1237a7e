#include <uikit/dot_file/detail/dot_wiring.hpp>

#include <uikit/core/assert.hpp>
#include <uikit/core/scope_exit.hpp>

#include <algorithm>
#include <tuple>

namespace uikit::detail {

DotWiring::DotWiring(RedDots& dots, JsonDocument document, DotPlan plan)
    : dots_(dots), document_(std::move(document)), plan_(std::move(plan)) {
    for (const Entry& entry : plan_.entries) {
        Spot* own = plan_.stars(entry.name) == 0 ? &spot_for(entry.name) : nullptr;
        if (own != nullptr) {
            own->entry = &entry;
            if (!entry.is_collection && !dots_.find(entry.name)) unmatched_.insert(entry.name);
        } else {
            pattern_entries_.push_back(&entry);
            unmatched_.insert(entry.name);
        }
        for (std::uint32_t rank = 0; rank < entry.children.size(); ++rank) {
            const std::string_view child = entry.children[rank];
            if (plan_.stars(child) > 0) {
                child_patterns_.push_back({&entry, child, rank});
                unmatched_.insert(child);
            } else if (own != nullptr) {
                add_edge(*own, spot_for(child), rank);
            }
        }
    }
}

void DotWiring::apply(const std::vector<Dot>& old_collections, CodeSettings from_code) {
    to_restore_ = std::move(from_code);
    inherited_.insert(old_collections.begin(), old_collections.end());
    for (const std::string_view pattern : unmatched_) dots_.graph_.await(pattern);
    for (const Dot node : dots_.nodes()) {
        if (!inherited_.contains(node)) pending_.push_back(node);
    }
    subscriptions_ += dots_.added_.subscribe([this](Dot node) {
        pending_.push_back(node);
        wire_pending();
    });
    subscriptions_ += dots_.removing_.subscribe([this](Dot node) { unwire(node); });

    std::vector<Spot*> in_order;
    for (const Entry& entry : plan_.entries) {
        if (!entry.is_collection || plan_.stars(entry.name) > 0) continue;
        make_collection(*in_order.emplace_back(&spot_for(entry.name)));
    }
    wire_pending();
    linking_ = true;
    for (const Spot* spot : in_order) link_children(*spot);
    for (const auto& [name, spot] : spots_) {
        if (spot.entry == nullptr) link_children(spot);
    }
    for (const Dot old : std::exchange(inherited_, {})) dots_.remove(old);
    to_restore_.clear();
}

DotWiring::CodeSettings DotWiring::undo() {
    for (const auto& [parent, child] : edges()) dots_.unlink(parent, child);
    for (const std::string_view pattern : unmatched_) dots_.graph_.await(pattern, false);
    CodeSettings from_code;
    for (auto& [name, spot] : spots_) {
        if (!spot.from_code) continue;
        const int bit = dots_.info(spot.node).switch_bit;
        if (bit != spot.switch_bit) spot.from_code->switch_bit = bit;  // code has moved it since
        from_code.emplace(spot.node, std::move(*spot.from_code));
    }
    return from_code;
}

std::vector<Dot> DotWiring::made() const {
    std::vector<Dot> found;
    for (const auto& [name, spot] : spots_) {
        if (spot.made) found.push_back(spot.node);
    }
    std::sort(found.begin(), found.end());
    return found;
}

std::vector<std::pair<Dot, Dot>> DotWiring::edges() const {
    std::vector<std::pair<Dot, Dot>> found;
    for (const auto& [name, spot] : spots_) {
        if (!spot.node) continue;
        std::vector<Dot> listed;
        listed.reserve(spot.children.size());
        for (const auto& [child, edge] : spot.children) listed.push_back(child->node);
        std::sort(listed.begin(), listed.end());
        // Where code had made the edge before the file could, it is the code's.
        dots_.graph_.edges().each_ranked(
            spot.node.index, DotEdges::children,
            [&, parent = spot.node](DotSlot slot, std::uint32_t rank) {
                const Dot child = dots_.id(slot);
                if (rank != DotEdges::unranked &&
                    std::binary_search(listed.begin(), listed.end(), child)) {
                    found.emplace_back(parent, child);
                }
            });
    }
    std::sort(found.begin(), found.end());
    return found;
}

DotWiring::Spot& DotWiring::spot_for(std::string_view name) {
    auto found = spots_.find(name);
    if (found == spots_.end()) {
        found = spots_.emplace(name, Spot{}).first;
        found->second.name = found->first;
    }
    return found->second;
}

void DotWiring::drop_if_unused(Spot& spot) {
    if (!spot.node && spot.entry == nullptr && spot.children.empty() && spot.parents.empty()) {
        spots_.erase(spots_.find(spot.name));
    }
}

void DotWiring::add_edge(Spot& parent, Spot& child, std::uint32_t rank) {
    ++parent.children.try_emplace(&child, Spot::Edge{rank}).first->second.uses;
    child.parents.insert(&parent);
}

std::vector<DotWiring::Implied> DotWiring::implied_by(Dot node) {
    const DotInfo about = dots_.info(node);
    std::vector<Implied> implied;
    for (const auto& [parent, pattern, rank] : child_patterns_) {
        const auto stars = match_stars(pattern, about.name);
        if (!stars) continue;
        note_match(pattern);
        implied.push_back({fill_stars(parent->name, *stars), std::string(about.name), rank,
                           plan_.stars(parent->name) > 0});
    }
    for (const Entry* entry : pattern_entries_) {
        if (entry->is_collection != about.is_collection || !match_stars(entry->name, about.name))
            continue;
        note_match(entry->name);
        for (std::uint32_t rank = 0; rank < entry->children.size(); ++rank) {
            const std::string_view child = entry->children[rank];
            if (plan_.stars(child) > 0) continue;
            implied.push_back({std::string(about.name), std::string(child), rank, false});
        }
    }
    return implied;
}

void DotWiring::note_match(std::string_view pattern) {
    if (unmatched_.erase(pattern) > 0) dots_.graph_.await(pattern, false);
}

void DotWiring::make_collection(Spot& spot) {
    const Dot found = dots_.find(spot.name);
    if (!found) {
        spot.made = static_cast<bool>(dots_.add_collection(spot.name));
    } else if (inherited_.erase(found) > 0) {
        spot.made = true;
        pending_.push_back(found);
    }
}

// Wiring one node may add a collection, which waits here for its turn.
void DotWiring::wire_pending() {
    if (std::exchange(wiring_, true)) return;
    const ScopeExit done([this] {
        wiring_ = false;
        pending_.clear();
    });
    // NOLINTNEXTLINE(modernize-loop-convert): it grows
    for (std::size_t i = 0; i < pending_.size(); ++i) wire(pending_[i]);
}

void DotWiring::wire(Dot node) {
    for (const Implied& edge : implied_by(node)) {
        Spot& parent = spot_for(edge.parent);
        Spot& child = spot_for(edge.child);
        add_edge(parent, child, edge.rank);
        if (const Dot found = dots_.find(child.name); !inherited_.contains(found))
            child.node = found;
        if (!edge.makes_parent) continue;
        ++parent.members;
        make_collection(parent);
    }
    configure(node);
    const auto found = spots_.find(dots_.info(node).name);
    if (found == spots_.end()) return;
    Spot& spot = found->second;
    spot.node = node;
    if (!linking_) return;
    link_children(spot);
    for (Spot* parent : spot.parents) link(*parent, spot, parent->children[&spot].rank);
}

void DotWiring::unwire(Dot node) {
    const auto found = spots_.find(dots_.info(node).name);
    if (found == spots_.end() || found->second.node != node) return;
    Spot& spot = found->second;
    std::vector<Dot> emptied;
    for (const Implied& edge : implied_by(node)) {
        Spot& parent = spot_for(edge.parent);
        Spot& child = spot_for(edge.child);
        if (--parent.children[&child].uses == 0) {
            parent.children.erase(&child);
            child.parents.erase(&parent);
        }
        if (edge.makes_parent && --parent.members == 0 && parent.made && parent.entry == nullptr) {
            emptied.push_back(parent.node);
        }
        drop_if_unused(&parent == &spot ? child : parent);
    }
    spot.node = {};
    spot.made = false;
    spot.from_code.reset();
    drop_if_unused(spot);
    for (const Dot collection : emptied) {
        if (collection != node) dots_.remove(collection);
    }
}

// The patterns apply in the file's order, and then the entry that has the node's own name.
void DotWiring::configure(Dot node) {
    const DotInfo about = dots_.info(node);
    std::optional<DotSettings> settings;
    if (auto old = to_restore_.extract(node)) settings = std::move(old.mapped());
    Spot* changed = nullptr;
    const auto take = [&](const Entry& entry, std::span<const std::string_view> stars) {
        if (!entry.has_settings || entry.is_collection != about.is_collection) return;
        if (!settings) settings = dots_.graph_.settings(node.index);
        if (changed == nullptr) {
            changed = &spot_for(about.name);
            changed->from_code = settings;
        }
        apply_settings(entry, stars, *settings);
        changed->switch_bit = settings->switch_bit;
    };
    for (const Entry* entry : pattern_entries_) {
        if (const auto stars = match_stars(entry->name, about.name)) take(*entry, *stars);
    }
    const auto own = spots_.find(about.name);
    if (own != spots_.end() && own->second.entry != nullptr) take(*own->second.entry, {});
    if (settings) dots_.graph_.configure(node.index, std::move(*settings));
}

void DotWiring::apply_settings(const Entry& entry, std::span<const std::string_view> stars,
                               DotSettings& settings) const {
    settings.switch_bit = entry.switch_bit.value_or(settings.switch_bit);
    settings.kind = entry.kind.value_or(settings.kind);
    settings.combine = entry.combine.value_or(settings.combine);
    settings.order = entry.order.value_or(settings.order);
    if (entry.tag) settings.tag = entry.tag;
    if (entry.when.empty()) return;
    std::vector<std::string> needed;
    needed.reserve(entry.when.size());
    for (const std::string_view name : entry.when) {
        needed.push_back(stars.empty() ? std::string(name) : fill_stars(name, stars));
    }
    settings.when = [&dots = dots_, needed = std::move(needed), before = std::move(settings.when)] {
        const auto is_lit = [&](const std::string& name) { return bool(dots.top(name)); };
        return (!before || before()) && std::all_of(needed.begin(), needed.end(), is_lit);
    };
}

void DotWiring::link(const Spot& parent, const Spot& child, std::uint32_t rank) const {
    if (!child.node || !dots_.info(parent.node).is_collection) return;
    // Code may have made this edge since the load, or one that closes a cycle.
    const Result<> linked = dots_.link(parent.node, child.node, rank);
    if (!linked && linked.error().code() != ErrorCode::conflict) {
        UIKIT_MISTAKE("DotFile: an edge of the file is left out: " + linked.error().message());
    }
}

void DotWiring::link_children(const Spot& parent) const {
    std::vector<std::tuple<std::uint32_t, Dot, const Spot*>> children;
    children.reserve(parent.children.size());
    for (const auto& [child, edge] : parent.children) {
        children.emplace_back(edge.rank, child->node, child);
    }
    std::sort(children.begin(), children.end());
    for (const auto& [rank, node, child] : children) link(parent, *child, rank);
}

}  // namespace uikit::detail
