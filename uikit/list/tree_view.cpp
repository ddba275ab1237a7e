#include <uikit/list/tree_view.hpp>

#include <uikit/core/message.hpp>
#include <uikit/core/scope_exit.hpp>
#include <uikit/list/detail/key_set.hpp>
#include <uikit/list/detail/rearrangement.hpp>
#include <uikit/list/detail/tree_state.hpp>

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

namespace uikit {
namespace {

using detail::TreeNodes;

/// A tree whose nodes are the host's. The host's functions may throw, so each change first makes a
/// plan of the nodes to store, and then carries it out.
class HostTree final : public detail::TreeState {
public:
    HostTree(TreeViewOptions options, std::pmr::memory_resource* resource)
        : TreeState(resource), host_(std::move(options)) {
        if (!UIKIT_EXPECT(host_.child_count && host_.child,
                          "TreeViewOptions: child_count and child are required")) {
            host_ = {.child_count = [](RowKey) { return 0; }};
        }
        rearrange([] {});
    }

    [[nodiscard]] bool has_headers() const noexcept override { return host_.sections; }

    void open_to_depth(int depth) override {
        rebuild([] {}, depth);
    }
    void rearrange(CallbackRef<void()> change) { rebuild(change, std::nullopt); }

    void inserted(RowKey key, Index index, Index count) {
        Node* const parent = stored_parent(key);
        if (parent == nullptr || !UIKIT_EXPECT(index >= 0 && index <= parent->children &&
                                                   count >= 0 && count <= nodes.room(),
                                               not_within("inserted", *parent, index, count))) {
            return;
        }
        Plan plan(*this, nodes.room() - count);
        plan.add_beneath(key, parent->depth, {index, index + count});
        insert(*parent, index, count, plan.seeds);
    }

    [[nodiscard]] Callback<bool(RowKey)> exists() const override {
        if (!host_.exists) return {};
        return [this](RowKey key) { return host_.exists(key); };
    }

    void removed(RowKey key, Index index, Index count) {
        Node* const parent = stored_parent(key);
        if (count > 0 && !planning_)
            to_lists.publish({.kind = detail::SourceEvent::Kind::any_gone});
        if (parent == nullptr) return;
        const Index first = std::clamp(index, Index{0}, parent->children);
        const Index existing = std::clamp(count, Index{0}, parent->children - first);
        if (first != index || existing != count)
            UIKIT_MISTAKE(not_within("removed", *parent, index, count));
        remove(*parent, first, existing);
    }

    void changed(RowKey key) { redraw(key); }

    /// The row of the child `key` of the open node `parent_key`, or `no_row`.
    [[nodiscard]] Index row_of_child(RowKey parent_key, RowKey key) const {
        const Node* const parent = nodes.find(parent_key);
        if (parent == nullptr) return no_row;
        if (const Node* node = nodes.find(key))
            return node->parent == parent ? row_of_node(key) : no_row;
        for (Index index = 0; index < std::min(parent->children, most_sought); ++index) {
            if (host_.child(parent_key, index) != key) continue;
            const TreeNodes::Row at = TreeNodes::row_of(*parent, index);
            return at.under == no_key ? at.row : no_row;
        }
        return no_row;
    }

private:
    static constexpr Index most_sought = detail::Rearrangement::max_carried;
    static constexpr Index most_planned = Index{1} << 22;

    /// The nodes to store, found level by level.
    class Plan {
    public:
        Plan(const HostTree& tree, Index room)
            : seeds(tree.memory),
              tree_(tree),
              room_(room),
              depths_(tree.memory),
              keys_(tree.memory) {}

        /// Plans for all new nodes. Those above `open_depth` are open, or else as they were.
        void replace_all(std::optional<int> open_depth) {
            replaces_all_ = true;
            open_depth_ = open_depth;
            missing_ = open_depth ? 0 : tree_.nodes.size();
        }

        /// Adds those of the `children` of a node that must be stored, and what is beneath them.
        void add_beneath(RowKey parent, int depth, RowRange children) {
            tree_.planning_ = true;
            const detail::ScopeExit done([this] { tree_.planning_ = false; });
            add_children(parent, depth + 1, children);
            for (std::size_t next = 0; next < seeds.size(); ++next)
                add_children(seeds[next].key, depths_[next] + 1, {0, seeds[next].children});
        }

        std::pmr::vector<Seed> seeds;

    private:
        void add_children(RowKey parent, int depth, RowRange children) {
            const bool header = depth == 0 && tree_.host_.sections;
            const bool all = header || depth < open_depth_.value_or(0);
            children.end = std::min(children.end, children.first + most_sought);
            for (Index index = children.first; index < children.end; ++index) {
                if (all ? !may_look_at_another() : missing_ == 0) return;
                const RowKey key = tree_.host_.child(parent, index);
                const Node* const old = missing_ > 0 ? tree_.nodes.find(key) : nullptr;
                const bool was_needed = old != nullptr && (old->open || !old->branches.empty());
                if (old != nullptr) --missing_;
                if (!all && !was_needed) continue;
                const bool open = open_depth_ ? depth < *open_depth_ : old == nullptr || old->open;
                add({key, parent, index, tree_.children_of(key), open, header}, depth);
            }
        }

        void add(Seed seed, int depth) {
            if (seed.children == 0 && !seed.header) return;
            const bool repeated = seed.key == tree_root || keys_.contains(seed.key) ||
                                  (!replaces_all_ && tree_.nodes.find(seed.key) != nullptr);
            if (!UIKIT_EXPECT(!repeated, repeated_key(seed.key))) return;
            seed.children = std::min(seed.children, room_);
            room_ -= seed.children;
            keys_.insert(seed.key);
            seeds.push_back(seed);
            depths_.push_back(depth);
        }

        bool may_look_at_another() {
            if (++looked_at_ == most_planned + 1) {
                UIKIT_MISTAKE(
                    "TreeView: the levels that sections or open_to_depth opens hold more than "
                    "4,194,304 nodes, so the rest stay closed; open fewer levels");
            }
            return looked_at_ <= most_planned;
        }

        const HostTree& tree_;
        Index room_;
        std::pmr::vector<int> depths_;  // beside `seeds`
        detail::KeySet keys_;
        bool replaces_all_ = false;
        std::optional<int> open_depth_;
        std::size_t missing_ = 0;  // nodes that are stored now, and have yet to be found again
        Index looked_at_ = 0;
    };

    static std::string repeated_key(RowKey key) {
        return detail::concat("TreeView: two nodes have the key ", key,
                              ", so one of them cannot open; give each place in the tree a key of "
                              "its own, other than tree_root");
    }

    static std::string not_within(const char* call, const Node& parent, Index index, Index count) {
        return detail::concat("TreeView::", call, ": index ", index, " and count ", count,
                              " do not fit the ", parent.children, " children of ",
                              parent.key == tree_root ? "the root" : std::to_string(parent.key),
                              "; report every change, or call rearrange");
    }

    [[nodiscard]] bool may_change() const {
        return UIKIT_EXPECT(!planning_,
                            "TreeView: child, child_count or the function given to rearrange "
                            "called the tree; they may only read it");
    }

    /// The node whose children have changed. If it is not stored, only its own row can show that.
    Node* stored_parent(RowKey key) {
        if (!may_change()) return nullptr;
        Node* const parent = nodes.find(key);
        if (parent == nullptr) redraw(key);
        return parent;
    }

    [[nodiscard]] RowKey child_key(const Node& parent, Index index) const override {
        return host_.child(parent.key, index);
    }

    [[nodiscard]] Index children_of(RowKey key) const override {
        return std::clamp(host_.child_count(key), Index{0}, max_rows);
    }

    Node* prepare_to_open(TreeNodes::Spot spot) override {
        if (!may_change()) return nullptr;
        const RowKey key =
            spot.node != nullptr ? spot.node->key : child_key(*spot.parent, spot.index);
        const Index children = children_of(key);
        if (spot.node == nullptr) {
            if (children == 0 || !UIKIT_EXPECT(nodes.find(key) == nullptr, repeated_key(key)))
                return nullptr;
            const Seed seed{key, spot.parent->key, spot.index, std::min(children, nodes.room())};
            nodes.insert(*spot.parent, spot.index, 0, {&seed, 1});
        } else if (spot.node->children != children) {  // it changed while closed, with no report
            remove(*spot.node, 0, spot.node->children);
            inserted(key, 0, std::min(children, nodes.room()));
        }
        return nodes.find(key);
    }

    void rebuild(CallbackRef<void()> change, std::optional<int> open_depth) {
        if (!may_change()) return;
        to_lists.publish({.kind = detail::SourceEvent::Kind::rearranging});
        if (!open_depth) to_lists.publish({.kind = detail::SourceEvent::Kind::any_left});
        // After a throw the old rows may name nodes that are gone, so the tree is left empty.
        bool planned = false;
        const detail::ScopeExit after_a_throw([&] {
            planning_ = false;
            if (!planned) replant(0, {});
        });
        planning_ = true;
        change();
        const Index top_level = children_of(tree_root);
        Plan plan(*this, max_rows - top_level);
        plan.replace_all(open_depth);
        plan.add_beneath(tree_root, -1, {0, top_level});
        planned = true;
        to_lists.publish({.kind = detail::SourceEvent::Kind::all_edited});
        replant(top_level, plan.seeds);
    }

    TreeViewOptions host_;
    mutable bool planning_ = false;
};

}  // namespace

TreeView::TreeView(TreeViewOptions options, std::pmr::memory_resource* memory)
    : TreeRows(std::make_shared<HostTree>(std::move(options), memory)) {}

Index TreeView::reveal(std::span<const RowKey> path) {
    const auto tree = state<HostTree>();
    RowKey parent = tree_root;
    Index row = no_row;
    for (const RowKey key : path) {
        tree->set_open(row, true);
        row = tree->row_of_child(std::exchange(parent, key), key);
        if (row == no_row) break;
    }
    return row;
}

void TreeView::inserted(RowKey parent, Index index, Index count) {
    state<HostTree>()->inserted(parent, index, count);
}

void TreeView::removed(RowKey parent, Index index, Index count) {
    state<HostTree>()->removed(parent, index, count);
}

void TreeView::changed(RowKey node) {
    state<HostTree>()->changed(node);
}

void TreeView::rearrange(CallbackRef<void()> change) {
    state<HostTree>()->rearrange(change);
}

}  // namespace uikit
