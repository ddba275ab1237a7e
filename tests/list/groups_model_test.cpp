#include <tests/list/lists.hpp>
#include <uikit/core/random.hpp>
#include <uikit/list/grouped_view.hpp>
#include <uikit/list/recycler.hpp>
#include <uikit/list/tree_view.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <vector>

namespace {

using namespace uikit;

/// One row of the obvious tree, which is flattened anew after every change.
struct FlatRow {
    std::optional<RowKey> key;  // a group's header has none of the host's
    int depth = 0;
    Index children = 0;
    bool open = false;
    bool header = false;
    std::string content{};

    [[nodiscard]] std::string picture() const {
        return content + (open ? " open " : " ") + std::to_string(children) + " at " +
               std::to_string(depth);
    }
};

/// A list with a retained UI and a selection, and what the obvious ones would hold.
class TreeScreen {
public:
    /// The rows must be drawn afresh by `picture_of` exactly when they have changed.
    TreeScreen(Random& random, Callback<std::string(Index)> picture_of)
        : random_(random),
          recycler_(list, {.create = [this](std::size_t, int) { pictures_.emplace_back(); },
                           .bind = [this, draw = std::move(picture_of)](
                                       std::size_t cell, Index row,
                                       Ticket) { pictures_[cell] = draw(row); }}),
          listening_(list.selection().subscribe([this] { told_ = true; })) {}

    Index any_row() { return random_.between(0, std::max(list.count() - 1, Index{0})); }

    void select(const std::vector<FlatRow>& rows) {
        const Index first = any_row();
        const RowRange range{first, std::min(first + random_.between(1, 9), list.count())};
        const bool on = random_.below(3) > 0;
        list.selection().set(range, on);
        for (Index row = range.first; row < range.end; ++row) {
            const FlatRow& flat = rows[static_cast<std::size_t>(row)];
            if (!flat.header && on) selected.insert(*flat.key);
            if (!flat.header && !on) selected.erase(*flat.key);
        }
    }

    void compare(const std::vector<FlatRow>& rows) {
        REQUIRE(list.count() == std::ssize(rows));
        std::set<RowKey> hidden = selected;
        Index header = no_row;
        for (Index row = 0; row < list.count(); ++row) {
            const FlatRow& flat = rows[static_cast<std::size_t>(row)];
            const TreeRow node = (*list.tree())[row];
            if (flat.header) header = row;
            const bool is_selected = flat.key && hidden.erase(*flat.key) > 0;
            REQUIRE(std::tuple(node.key, node.depth, node.children, node.open, list.is_header(row),
                               list.selection().contains(row)) ==
                    std::tuple(flat.key.value_or(list.key(row)), flat.depth, flat.children,
                               flat.open, flat.header, is_selected));
            if (row == list.visible().first && header != no_row)
                REQUIRE(list.placements().back().row == header);
        }
        REQUIRE(std::ranges::equal(list.selection().hidden_keys(), hidden));
        REQUIRE(list.selection().hidden_count() == std::ssize(hidden));

        list.advance(0.016);
        const auto now = std::pair(selected, hidden);
        if (std::exchange(last_selection_, now) != now) REQUIRE(told_);
        told_ = false;

        recycler_.update();
        for (const Placement& placed : list.placements()) {
            std::size_t cell = 0;
            while (cell < pictures_.size() && recycler_.row_of(cell) != placed.row) ++cell;
            REQUIRE(pictures_.at(cell) == rows.at(static_cast<std::size_t>(placed.row)).picture());
        }
    }

    VirtualList list = test::list_of({.selection = SelectionMode::multiple});
    std::set<RowKey> selected;

private:
    Random& random_;
    std::vector<std::string> pictures_;  // by cell
    Recycler recycler_;
    std::pair<std::set<RowKey>, std::set<RowKey>> last_selection_;
    bool told_ = false;
    Subscription listening_;
};

std::string picture_of(const TreeRow& node, std::string content) {
    return FlatRow{node.key, node.depth, node.children, node.open, false, std::move(content)}
        .picture();
}

/// Random edits of a hierarchy in a `TreeView`.
class HierarchyTrial {
public:
    explicit HierarchyTrial(std::uint64_t seed)
        : random_(seed), header_levels_(static_cast<int>(seed % 2)) {
        screen_.list.show(tree_);
    }

    void act() {
        const RowKey node = any_node();
        switch (nodes_.size() < 30 ? 0 : random_.below(9)) {
            case 0: add_children(node); break;
            case 1: remove_children(node); break;
            case 2: shuffle_children(node); break;
            case 3:
                ++nodes_[node].version;
                tree_.changed(node);
                break;
            case 4: screen_.select(rows()); break;
            case 5: screen_.list.scroll_to(screen_.any_row()); break;
            default: toggle();
        }
        screen_.compare(rows());
    }

private:
    struct Node {
        std::vector<RowKey> children{};
        int depth = -1;
        bool open = false;
        int version = 0;
    };

    RowKey any_node() {
        if (random_.below(6) == 0) return tree_root;
        return std::next(nodes_.begin(), random_.between(0, std::ssize(nodes_) - 1))->first;
    }

    RowKey make_node(int depth) {
        const RowKey key = next_key_++;
        nodes_[key] = {.depth = depth, .open = depth < header_levels_};
        while (random_.below(5) < 2) nodes_[key].children.push_back(make_node(depth + 1));
        return key;
    }

    void add_children(RowKey parent) {
        Node& node = nodes_[parent];
        const Index index = random_.between(0, std::ssize(node.children));
        const Index count = random_.between(1, 4);
        for (Index i = 0; i < count; ++i)
            node.children.insert(node.children.begin() + index, make_node(node.depth + 1));
        tree_.inserted(parent, index, count);
    }

    void destroy(RowKey key) {
        for (const RowKey child : nodes_[key].children) destroy(child);
        nodes_.erase(key);
        screen_.selected.erase(key);
    }

    void remove_children(RowKey parent) {
        // A tree cannot tell that a node is gone if a rearrangement had left it hidden.
        if (hidden_by_key_) forget_hidden();
        std::vector<RowKey>& children = nodes_[parent].children;
        const Index index = random_.between(0, std::ssize(children));
        const Index count = std::min<Index>(random_.between(1, 2), std::ssize(children) - index);
        const auto first = children.begin() + index;
        std::for_each(first, first + count, [this](RowKey key) { destroy(key); });
        children.erase(first, first + count);
        tree_.removed(parent, index, count);
    }

    void forget_hidden() {
        for (const RowKey key : screen_.list.selection().hidden_keys()) screen_.selected.erase(key);
        screen_.list.selection().clear_hidden();
        hidden_by_key_ = false;
    }

    void shuffle_children(RowKey parent) {
        tree_.rearrange([&] { std::ranges::reverse(nodes_[parent].children); });
        hidden_by_key_ = true;
        for (auto& [key, node] : nodes_)
            node.open = node.open && (!node.children.empty() || node.depth < header_levels_);
    }

    void toggle() {
        const Index row = screen_.any_row();
        if (row >= tree_.count()) return;
        Node& node = nodes_[tree_[row].key];
        const bool can = node.open || !node.children.empty() || node.depth < header_levels_;
        REQUIRE(tree_.toggle(row) == can);
        node.open = can && !node.open;
    }

    [[nodiscard]] std::string content_of(RowKey key) const {
        return std::to_string(key) + 'v' + std::to_string(nodes_.at(key).version);
    }

    void flatten(RowKey parent, std::vector<FlatRow>& flat) const {
        for (const RowKey key : nodes_.at(parent).children) {
            const Node& node = nodes_.at(key);
            flat.push_back({key, node.depth, std::ssize(node.children), node.open,
                            node.depth < header_levels_, content_of(key)});
            if (node.open) flatten(key, flat);
        }
    }

    [[nodiscard]] std::vector<FlatRow> rows() const {
        std::vector<FlatRow> flat;
        flatten(tree_root, flat);
        return flat;
    }

    Random random_;
    int header_levels_;
    std::map<RowKey, Node> nodes_{{tree_root, Node{}}};
    RowKey next_key_ = 0;
    bool hidden_by_key_ = false;
    TreeView tree_{{.child_count = [this](RowKey node) { return nodes_.at(node).children.size(); },
                    .child =
                        [this](RowKey node, Index index) {
                            return nodes_.at(node).children.at(static_cast<std::size_t>(index));
                        },
                    .sections = header_levels_ > 0,
                    .exists = [this](RowKey node) { return nodes_.contains(node); }}};
    TreeScreen screen_{
        random_, [this](Index row) { return picture_of(tree_[row], content_of(tree_[row].key)); }};
};

/// Random edits of a container in a `GroupedView`.
class GroupsTrial {
public:
    explicit GroupsTrial(std::uint64_t seed) : random_(seed) {
        view_.group_by([this](std::size_t item) { return things_.at(item).group; });
        sort();
        screen_.list.show(groups_);
    }

    void act() {
        switch (things_.size() < 20 ? 0 : random_.below(13)) {
            case 0: add(); break;
            case 1: remove(); break;
            case 2: sort(); break;
            case 3:
                hidden_digit_ = random_.between(0, 4);
                view_.refilter();
                break;
            case 4: search(); break;
            case 5: replace(); break;
            case 6: screen_.list.scroll_to(screen_.any_row()); break;
            case 7:
            case 8: screen_.select(rows()); break;
            case 9:
            case 10: toggle(); break;
            default: edit();
        }
        screen_.compare(rows());
    }

private:
    struct Thing {
        RowKey key = 0;
        GroupKey group = 0;
        std::int64_t value = 0;

        friend bool operator==(const Thing&, const Thing&) = default;
    };

    std::size_t any_item() { return static_cast<std::size_t>(random_.below(things_.size())); }
    Thing roll(RowKey key) { return {key, random_.between(-1, 14), random_.between(0, 99)}; }
    std::set<GroupKey>& closed() { return query_.empty() ? closed_ : closed_in_search_; }

    void add() {
        const Index at = random_.between(0, std::ssize(things_));
        const std::size_t count = random_.below(25) == 0 ? 70 : 3;
        for (std::size_t i = 0; i < count; ++i)
            things_.insert(things_.begin() + at, roll(next_key_++));
        view_.inserted(static_cast<std::size_t>(at), count);
    }

    void remove() {
        const std::size_t item = any_item();
        const std::size_t count = things_.size() > item + 70 ? 70 : 1;
        const auto first = things_.begin() + static_cast<std::ptrdiff_t>(item);
        for (std::size_t i = 0; i < count; ++i) screen_.selected.erase(things_[item + i].key);
        if (count == 1 && random_.below(2) == 0) {
            things_[item] = things_.back();
            things_.pop_back();
            return view_.removed_by_swap(item);
        }
        things_.erase(first, first + static_cast<std::ptrdiff_t>(count));
        view_.removed(item, count);
    }

    void edit() {
        std::vector<std::size_t> items(static_cast<std::size_t>(random_.between(1, 8)));
        for (std::size_t& item : items) {
            item = any_item();
            things_[item] = roll(things_[item].key);
        }
        for (const std::size_t item : items) view_.changed(item);
    }

    void replace() {
        std::vector<Thing> fresh(things_.rbegin(), things_.rend());
        screen_.selected.erase(fresh.back().key);
        fresh.back() = roll(next_key_++);
        fresh.front().value = random_.between(0, 99);
        view_.replace(things_, fresh);
    }

    void sort() {
        descending_ = random_.below(2) == 0;
        const auto value = [this](std::size_t item) { return things_.at(item).value; };
        if (random_.below(2) == 0) return view_.sort_by_key(value, {.descending = descending_});
        view_.sort_by([=](std::size_t a, std::size_t b) { return value(a) < value(b); },
                      {.descending = descending_});
    }

    void search() {
        query_ = random_.below(3) > 0 ? "" : std::to_string(random_.below(10));
        view_.search(query_);
        if (query_.empty()) closed_in_search_.clear();
    }

    void toggle() {
        const Index row = groups_.header_row(random_.between(-1, 14));
        if (row == no_row) return;
        const GroupKey group = groups_.group(row).value_or(0);
        if (closed().erase(group) == 0) closed().insert(group);
        groups_.toggle(row);
    }

    std::vector<FlatRow> rows() {
        std::vector<Thing> shown = things_;
        std::erase_if(shown, [this](const Thing& thing) {
            return thing.value % 4 == hidden_digit_ ||
                   std::to_string(thing.value).find(query_) == std::string::npos;
        });
        std::ranges::stable_sort(shown, {}, [this](const Thing& thing) {
            return descending_ ? -thing.value : thing.value;
        });
        std::vector<FlatRow> flat;
        for (GroupKey group = -1; group < 15; ++group) {
            const Index inside = std::ranges::count(shown, group, &Thing::group);
            const bool open = !closed().contains(group);
            if (inside > 0)
                flat.push_back({std::nullopt, 0, inside, open, true, std::to_string(group)});
            for (const Thing& thing : shown) {
                if (open && thing.group == group)
                    flat.push_back(
                        {.key = thing.key, .depth = 1, .content = std::to_string(thing.value)});
            }
        }
        return flat;
    }

    Random random_;
    std::vector<Thing> things_;
    RowKey next_key_ = 0;
    std::int64_t hidden_digit_ = 4;
    std::string query_;
    bool descending_ = false;
    std::set<GroupKey> closed_;
    std::set<GroupKey> closed_in_search_;
    SortedView view_{
        {.filter = [this](std::size_t item) { return things_.at(item).value % 4 != hidden_digit_; },
         .text = [this](std::size_t item) { return std::to_string(things_.at(item).value); },
         .key = [this](std::size_t item) { return things_.at(item).key; }}};
    GroupedView groups_{view_};
    TreeScreen screen_{random_, [this](Index row) {
                           const auto item = groups_.find_item(row);
                           return picture_of(groups_[row],
                                             std::to_string(item ? things_[*item].value
                                                                 : groups_.group(row).value_or(0)));
                       }};
};

template <class Trial>
void compare_with_flattening(std::uint64_t seeds, int steps) {
    for (std::uint64_t seed = 0; seed < seeds; ++seed) {
        CAPTURE(seed);
        Trial trial(seed);
        for (int step = 0; step < steps; ++step) {
            CAPTURE(step);
            trial.act();
        }
    }
}

TEST_CASE("random edits, toggles and picks in a tree agree with flattening it from scratch") {
    compare_with_flattening<HierarchyTrial>(6, 200);
}

TEST_CASE("random edits, searches and toggles among groups agree with grouping from scratch") {
    compare_with_flattening<GroupsTrial>(6, 200);
}

TEST_SUITE("soak") {
    TEST_CASE("many more random changes of trees and groups agree with flattening from scratch") {
        compare_with_flattening<HierarchyTrial>(60, 400);
        compare_with_flattening<GroupsTrial>(60, 400);
    }
}

}  // namespace
