#include <uikit/list/detail/grouped_state.hpp>

#include <algorithm>

namespace uikit::detail {
namespace {

/// Headers have keys too. This moves them away from the small numbers that items' keys often are.
constexpr RowKey first_header_key = 0x9E37'79B9'7F4A'7C15;

RowKey header_key(std::optional<GroupKey> group) noexcept {
    return group ? static_cast<RowKey>(*group) + first_header_key : tree_root;
}

std::optional<GroupKey> group_of_node(const TreeNodes::Node& node) noexcept {
    if (node.parent == nullptr) return std::nullopt;
    return static_cast<GroupKey>(node.key - first_header_key);
}

}  // namespace

GroupedState::GroupedState(ViewState& view)
    : TreeState(view.memory),
      view_(&view),
      runs_(memory),
      usually_{true, KeySet(memory)},
      in_search_{true, KeySet(memory)},
      events_(view.to_lists.subscribe([this](const SourceEvent& event) { follow(event); })) {
    regroup();
}

Item GroupedState::item_at(Index row, RowKey under) const noexcept {
    return view_->item_at(under == no_key ? view_row(row) : view_row_of(*nodes.find(under), row),
                          no_key);
}

void GroupedState::each_run(VisitRun visit) const {
    for (std::size_t run = 0; run < runs_.size(); ++run) {
        const TreeNodes::Row at = TreeNodes::row_of(*nodes.find(header_key(runs_[run].group)), 0);
        visit({start_of(run), start_of(run + 1)}, at.row, at.under);
    }
}

void GroupedState::find_keys(KeySet& keys, Found found) const {
    for (const Node* header : nodes.root().branches) {
        if (keys.erase(header->key)) found(header->key, header->offset, no_key);
    }
    view_->find_keys(keys, [&](RowKey key, Index view_row, RowKey) {
        const TreeNodes::Spot spot = spot_of(view_row);
        const TreeNodes::Row at = TreeNodes::row_of(*spot.parent, spot.index);
        found(key, at.row, at.under);
    });
}

void GroupedState::settle() {
    if (view_ != nullptr) view_->settle();
}

void GroupedState::forget_edits() noexcept {
    if (view_ != nullptr) view_->forget_edits();
}

void GroupedState::open_to_depth(int depth) {
    openness() = {depth > 0, KeySet(memory)};
    if (view_ == nullptr) return;
    to_lists.publish({.kind = SourceEvent::Kind::rearranging});
    regroup();
}

Index GroupedState::view_row(Index row) const noexcept {
    if (row < 0 || row >= count()) return no_row;
    const TreeNodes::Spot spot = nodes.locate(nodes.root(), row);
    return spot.node != nullptr ? no_row : view_row_of(*spot.parent, spot.index);
}

std::optional<std::size_t> GroupedState::find_item(Index row) const noexcept {
    const Index shown = view_row(row);
    if (shown == no_row) return std::nullopt;
    return view_->shown().at(shown);
}

std::optional<GroupKey> GroupedState::group(Index row) const noexcept {
    if (row < 0 || row >= count()) return std::nullopt;
    const TreeNodes::Spot spot = nodes.locate(nodes.root(), row);
    return group_of_node(spot.node != nullptr ? *spot.node : *spot.parent);
}

Index GroupedState::header_row(GroupKey group) const noexcept {
    return row_of_node(header_key(group));
}

Index GroupedState::reveal(Index view_row) {
    if (view_row < 0 || view_row >= view_rows_) return no_row;
    set_open(row_of_node(spot_of(view_row).parent->key), true);
    if (owner == nullptr || view_row >= view_rows_) return no_row;  // a listener may do anything
    const TreeNodes::Spot spot = spot_of(view_row);
    return spot.parent->open ? TreeNodes::row_of(*spot.parent, spot.index).row : no_row;
}

RowKey GroupedState::child_key(const Node& parent, Index index) const {
    // While a change is being followed, the view is a row ahead.
    const Index row = view_row_of(parent, index);
    return view_ != nullptr && row < view_->count() ? view_->key_at(row) : no_key;
}

Index GroupedState::children_of(RowKey key) const {
    const Node* const node = nodes.find(key);
    return node != nullptr ? node->children : 0;
}

void GroupedState::note_toggle(const Node& node) {
    Openness& groups = openness();
    if (node.open == groups.all_open) {
        groups.toggled.erase(node.key);
    } else {
        groups.toggled.insert(node.key);
    }
}

GroupedState::Seed GroupedState::seed_for(GroupKey group, std::size_t run, Index items) noexcept {
    const RowKey key = header_key(group);
    const bool open = openness().all_open != openness().toggled.contains(key);
    return {key, tree_root, static_cast<Index>(run), items, open, true};
}

std::optional<GroupKey> GroupedState::group_at(Index view_row) const noexcept {
    return view_->items().group(view_->shown().at(view_row));
}

std::size_t GroupedState::run_of(std::optional<GroupKey> group) const noexcept {
    const auto run = std::partition_point(runs_.begin(), runs_.end(),
                                          [&](const Run& each) { return each.group < group; });
    return static_cast<std::size_t>(run - runs_.begin());
}

Index GroupedState::start_of(std::size_t run) const noexcept {
    return run < runs_.size() ? runs_[run].first : view_rows_;
}

Index GroupedState::view_row_of(const Node& parent, Index index) const noexcept {
    return start_of(run_of(group_of_node(parent))) + index;
}

TreeNodes::Spot GroupedState::spot_of(Index view_row) const noexcept {
    const Run& run = std::partition_point(
        runs_.begin(), runs_.end(), [=](const Run& each) { return each.first <= view_row; })[-1];
    return {nodes.find(header_key(run.group)), view_row - run.first};
}

void GroupedState::follow(const SourceEvent& event) {
    using Kind = SourceEvent::Kind;
    if (owner == nullptr) return;  // only a call that is under way keeps this alive
    if (event.kind == Kind::rows) {
        follow(event.change);
    } else if (event.kind == Kind::filtered_out) {
        const TreeNodes::Spot spot = spot_of(event.change.row);
        const TreeNodes::Row at = TreeNodes::row_of(*spot.parent, spot.index);
        to_lists.publish({event.kind, {.row = at.row}, event.key, event.item, at.under});
    } else if (event.kind == Kind::destroyed) {
        view_ = nullptr;
        runs_.clear();
        view_rows_ = 0;
        remove(nodes.root(), 0, nodes.root().children);
        to_lists.publish({.kind = Kind::replaced});
    } else {
        to_lists.publish(event);
    }
}

void GroupedState::follow(const RowChange& change) {
    // A view inserts, removes and moves one row at a time, and refreshes one or all.
    switch (change.kind) {
        case RowChange::Kind::inserted: {
            Node& parent = add_group(group_at(change.row));
            resize_run(group_of_node(parent), 1);
            return insert(parent, change.row - view_row_of(parent, 0), 1);
        }
        case RowChange::Kind::removed: {
            const TreeNodes::Spot spot = spot_of(change.row);
            resize_run(group_of_node(*spot.parent), -1);
            remove(*spot.parent, spot.index, 1);
            return remove_if_empty(*spot.parent);
        }
        case RowChange::Kind::moved: return move_item(change.row, change.to);
        case RowChange::Kind::refreshed: return redraw(view_->key_at(change.row));
        case RowChange::Kind::rearranged: return regroup();
    }
}

void GroupedState::move_item(Index from, Index to) {
    using Kind = RowChange::Kind;
    Node& target = add_group(group_at(to));
    const TreeNodes::Spot source = spot_of(from);
    const TreeNodes::Row old_row = TreeNodes::row_of(*source.parent, source.index);
    const bool crosses_closed = TreeNodes::row_of(target, 0).under != old_row.under;
    if (crosses_closed) {
        to_lists.publish({SourceEvent::Kind::filtered_out,
                          {.row = old_row.row},
                          view_->key_at(to),
                          view_->shown().at(to),
                          old_row.under});
    }

    resize_run(group_of_node(*source.parent), -1);
    resize_run(group_of_node(target), 1);
    const Index index = to - view_row_of(target, 0);
    if (crosses_closed) {
        remove(*source.parent, source.index, 1);
        insert(target, index, 1);
    } else {
        nodes.remove(*source.parent, source.index, 1, [](RowKey) {});
        nodes.insert(target, index, 1);
        const Index new_row = TreeNodes::row_of(target, index).row;
        to_lists.publish(
            {.change = {Kind::moved, old_row.row, 1, new_row}, .under = old_row.under});
        if (source.parent != &target) {
            redraw(source.parent->key);
            redraw(target.key);
        }
    }
    remove_if_empty(*source.parent);
}

void GroupedState::resize_run(std::optional<GroupKey> group, Index by) {
    auto run = runs_.begin() + static_cast<std::ptrdiff_t>(run_of(group));
    if (run == runs_.end() || run->group != group)
        run = runs_.insert(run, {group, run == runs_.end() ? view_rows_ : run->first});
    std::for_each(run + 1, runs_.end(), [by](Run& later) { later.first += by; });
    view_rows_ += by;
    if (run->first == (run + 1 == runs_.end() ? view_rows_ : run[1].first)) runs_.erase(run);
}

GroupedState::Node& GroupedState::add_group(std::optional<GroupKey> group) {
    if (group && nodes.find(header_key(group)) == nullptr) {
        const Seed seed = seed_for(*group, run_of(group), 0);
        insert(nodes.root(), seed.index, 1, {&seed, 1});
    }
    return *nodes.find(header_key(group));
}

void GroupedState::remove_if_empty(const Node& group) {
    if (group.children == 0 && group.parent != nullptr) remove(nodes.root(), group.index, 1);
}

void GroupedState::regroup() {
    searching_ = view_->items().searching();
    if (!searching_) in_search_ = {true, KeySet(memory)};
    find_runs();
    std::pmr::vector<Seed> seeds(memory);
    for (std::size_t run = 0; run < runs_.size(); ++run) {
        if (const std::optional<GroupKey> group = runs_[run].group)
            seeds.push_back(seed_for(*group, run, start_of(run + 1) - start_of(run)));
    }

    constexpr std::size_t most_redrawn_singly = 256;
    if (seeds.size() > most_redrawn_singly) {
        to_lists.publish({.kind = SourceEvent::Kind::all_edited});
    } else {
        for (const Seed& seed : seeds) redraw(seed.key);
    }
    replant(seeds.empty() ? view_rows_ : std::ssize(seeds), seeds);
}

void GroupedState::find_runs() {
    runs_.clear();
    view_rows_ = view_->count();
    for (Index first = 0; first < view_rows_;) {
        const std::optional<GroupKey> group = runs_.emplace_back(Run{group_at(first), first}).group;
        // A binary search for the first row of a later group.
        for (Index end = view_rows_; first < end;) {
            const Index middle = first + (end - first) / 2;
            if (group < group_at(middle)) {
                end = middle;
            } else {
                first = middle + 1;
            }
        }
    }
}

}  // namespace uikit::detail
