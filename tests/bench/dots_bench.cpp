#include <tests/bench/bench.hpp>
#include <uikit/core/random.hpp>
#include <uikit/red_dot/red_dots.hpp>
#include <uikit/red_dot/row_dots.hpp>

#include <array>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace {

constexpr std::size_t menu_count = 1000;
constexpr std::size_t module_count = 10'000;

/// The parent of every node. The collections come first, level by level, and then the modules.
std::vector<std::size_t> menu_shape() {
    constexpr std::array<std::size_t, 6> levels{1, 5, 30, 150, 814, module_count};
    std::vector<std::size_t> parents{0};
    for (std::size_t level = 1; level < levels.size(); ++level) {
        const std::size_t above = parents.size() - levels[level - 1];
        for (std::size_t i = 0; i < levels[level]; ++i) {
            parents.push_back(above + i * levels[level - 1] / levels[level]);
        }
    }
    return parents;
}

/// What the modules count. Each side has its own.
struct Counted {
    [[nodiscard]] auto counter(std::size_t module) const {
        return [at = &data[module]]() -> std::int64_t { return *at; };
    }
    std::vector<int> data = std::vector<int>(module_count);
};

class OurDots : public Counted {
public:
    OurDots() {
        const auto parents = menu_shape();
        nodes_.push_back(dots_.add_collection("home"));
        for (std::size_t i = 1; i < parents.size(); ++i) {
            const std::string name = "node" + std::to_string(i);
            nodes_.push_back(i < menu_count ? dots_.add_collection(name)
                                            : dots_.add_module(name, counter(i - menu_count)));
            UIKIT_ASSERT(dots_.link(nodes_[parents[i]], nodes_[i]), "the shape is a tree");
        }
        dots_.flush();
    }
    void changed(std::size_t module) { dots_.mark_dirty(nodes_[menu_count + module]); }
    std::int64_t home() {
        dots_.flush();
        return dots_.value(nodes_.front());
    }

private:
    uikit::RedDots dots_;
    std::vector<uikit::Dot> nodes_;
};

/// A change flags its ancestors, and a frame sums the children of each flagged collection again.
class DirtyFlags : public Counted {
public:
    DirtyFlags() : nodes_(menu_count + module_count) {
        const auto parents = menu_shape();
        for (std::size_t i = 1; i < parents.size(); ++i) {
            nodes_[i].parent = &nodes_[parents[i]];
            nodes_[i].parent->children.push_back(&nodes_[i]);
            if (i >= menu_count) nodes_[i].count = counter(i - menu_count);
        }
    }
    void changed(std::size_t module) {
        Node* node = &nodes_[menu_count + module];
        if (!node->dirty) dirty_.push_back(node);
        for (; node != nullptr && !node->dirty; node = node->parent) node->dirty = true;
    }
    std::int64_t home() {
        for (Node* module : dirty_) {
            module->value = module->count();
            module->dirty = false;
        }
        dirty_.clear();
        return sum(nodes_.front());
    }

private:
    struct Node {
        std::int64_t value = 0;
        bool dirty = false;
        Node* parent = nullptr;
        std::function<std::int64_t()> count;
        std::vector<Node*> children;
    };

    static std::int64_t sum(Node& node) {
        std::int64_t total = 0;
        for (Node* child : node.children) total += child->dirty ? sum(*child) : child->value;
        node.dirty = false;
        return node.value = total;
    }

    std::vector<Node> nodes_;
    std::vector<Node*> dirty_;
};

/// A change is looked up by a path such as "node1/node6/...", and sums its ancestors again at once.
class EagerTrie : public Counted {
public:
    EagerTrie() : nodes_(menu_count + module_count), paths_(nodes_.size()) {
        const auto parents = menu_shape();
        for (std::size_t i = 1; i < parents.size(); ++i) {
            const std::string name = "node" + std::to_string(i);
            nodes_[parents[i]].children.emplace(name, &nodes_[i]);
            paths_[i] = paths_[parents[i]] + name + '/';
            if (i >= menu_count) nodes_[i].count = counter(i - menu_count);
        }
    }
    void changed(std::size_t module) { update(nodes_.front(), paths_[menu_count + module]); }
    [[nodiscard]] std::int64_t home() const { return nodes_.front().value; }

private:
    struct Node {
        std::int64_t value = 0;
        std::function<std::int64_t()> count;
        std::map<std::string, Node*, std::less<>> children;
    };

    static void update(Node& node, std::string_view path) {
        if (path.empty()) {
            node.value = node.count();
            return;
        }
        const std::size_t slash = path.find('/');
        update(*node.children.find(path.substr(0, slash))->second, path.substr(slash + 1));
        node.value = 0;
        for (const auto& [name, child] : node.children) node.value += child->value;
    }

    std::vector<Node> nodes_;
    std::vector<std::string> paths_;
};

/// A batch changes every module once, in a shuffled order, with a frame after every `per_frame`.
template <class Baseline>
class DotFrames : public bench::Contest {
public:
    explicit DotFrames(std::size_t per_frame) : per_frame_(per_frame) {
        uikit::Random random(1);
        for (std::uint32_t i = 0; i < module_count; ++i) {
            order_.push_back(i);
            std::swap(order_.back(), order_[random.below(i + 1)]);
        }
    }
    std::uint64_t ours() override { return play(ours_); }
    std::uint64_t baseline() override { return play(baseline_); }

private:
    std::uint64_t play(auto& side) const {
        std::uint64_t digest = 0;
        for (std::size_t first = 0; first < module_count; first += per_frame_) {
            for (std::size_t i = first; i < first + per_frame_; ++i) {
                side.data[order_[i]] += static_cast<int>(i % 3 + 1);
                side.changed(order_[i]);
            }
            digest = digest * 31 + static_cast<std::uint64_t>(side.home());
        }
        return digest;
    }

    std::size_t per_frame_;
    std::vector<std::uint32_t> order_;
    OurDots ours_;
    Baseline baseline_;
};

template <class Baseline>
bench::Row dots_row(const char* name, const char* baseline, std::size_t per_frame, double target) {
    return {.name = name,
            .baseline = baseline,
            .target = target,
            .operations = static_cast<int>(module_count / per_frame),
            .set_up = [per_frame] { return std::make_unique<DotFrames<Baseline>>(per_frame); }};
}

const bench::Enter dots_trie(dots_row<EagerTrie>("dots_100_trie", "an eager trie of paths", 100,
                                                 25));
const bench::Enter dots_one(dots_row<DirtyFlags>("dots_1", "dirty flags", 1, 4));
const bench::Enter dots_some(dots_row<DirtyFlags>("dots_100", "dirty flags", 100, 3));
const bench::Enter dots_all(dots_row<DirtyFlags>("dots_all", "dirty flags", module_count, 0.7));

const bench::Enter dots_memory("dots_memory", [] {
    constexpr std::int64_t rows = 1'000'000;
    const std::size_t start = bench::heap_bytes();
    const OurDots graph;
    const auto for_nodes = static_cast<double>(bench::heap_bytes() - start);

    uikit::RedDots dots;
    uikit::RowDots lit(dots, "rows");
    const std::size_t before_rows = bench::heap_bytes();
    for (std::int64_t key = 0; key < rows; ++key) lit.light(key);
    const auto for_rows = static_cast<double>(bench::heap_bytes() - before_rows);
    return std::vector<bench::Figure>{
        {"memory per dot, with its name and edge", for_nodes / (menu_count + module_count),
         "bytes"},
        {"memory per lit row, of a million in a run", for_rows / rows, "bytes"}};
});

}  // namespace
