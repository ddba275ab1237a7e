#include <sim_bridge/sim/behavior/detail/program.hpp>
#include <sim_bridge/sim/behavior/tree_json.hpp>
#include <sim_bridge/state/errors.hpp>

#include <algorithm>
#include <map>

namespace sim_bridge::detail {
namespace {

using uikit::detail::Json;
using uikit::detail::JsonReader;

constexpr std::uint32_t max_tree_depth = 64;
constexpr std::size_t max_library_nodes = 200'000;
constexpr std::size_t max_text_characters = 200;  // each use of a subtree copies its texts
constexpr std::int64_t max_weight = 10'000;

/// Compiles each tree once, and copies it into the trees that use it.
class TreeReader {
public:
    TreeReader(JsonReader& read, const LeafSet& leaves, const TreeOptions& options)
        : read_(read), leaves_(leaves), options_(options) {}

    SharedTrees read_all(std::span<const Json> groups) {
        for (const Json group : groups) {
            if (!read_.object(group)) continue;
            for (const Json root : group) declare(root);
        }
        for (std::size_t tree = 0; tree < sources_.size(); ++tree) compile(tree);
        if (!read_.empty()) return {};
        SharedTrees trees;
        for (TreeProgram& tree : library_->trees) {
            link(tree, options_.leave_before_start);
            trees.emplace_back(library_, &tree);
        }
        return trees;
    }

private:
    enum class Stage { declared, compiling, compiled, broken };
    struct Source {
        Json root;
        Stage stage = Stage::declared;
    };

    void declare(Json root) {
        const auto [entry, added] = by_name_.emplace(root.key(), sources_.size());
        if (!added) {
            const uikit::Place first = sources_[entry->second].root.key_place();
            read_.add(root.key_place(),
                      concat("the tree ", in_quotes(root.key()), " is also defined at ", first.file,
                             ':', first.line),
                      ErrorCode::name_taken);
            return;
        }
        sources_.push_back({root});
        library_->trees.push_back({library_.get(), std::string(root.key()), {}, {}});
        names_.push_back(root.key());
    }

    void compile(std::size_t index) {
        Source& source = sources_[index];
        if (source.stage != Stage::declared) return;
        source.stage = Stage::compiling;
        TreeProgram& tree = library_->trees[index];
        const std::size_t problems = read_.count();
        const std::size_t skipped = skipped_;
        add_node(tree, source.root, 0);
        const bool whole = read_.count() == problems && skipped_ == skipped;
        source.stage = whole ? Stage::compiled : Stage::broken;
        if (!whole) return;
        lay_out_cursor(tree);
        if (tree.cursor_words > options_.cursor_words) {
            read_.refuse(source.root, concat("this tree needs a cursor of ", tree.cursor_words,
                                             " words, but cursors have ", options_.cursor_words));
        }
    }

    /// A leaf's arguments may have any name, so `action` and `condition` are looked for first.
    std::optional<NodeKind> kind_of(Json node) {
        if (!read_.object(node)) return std::nullopt;
        for (std::size_t kind = 0; kind < node_keys.size(); ++kind) {
            if (node.find(node_keys[kind])) return static_cast<NodeKind>(kind);
        }
        if (node.size() == 0) {
            read_.expected(node, R"(a node such as {"sequence": [...]} or {"action": "name"})");
        } else {
            read_.object(node, node_keys);
        }
        return std::nullopt;
    }

    bool has_room(Json node, std::size_t count, std::uint32_t depth) {
        if (depth >= max_tree_depth) {
            read_.refuse(node, concat("nodes nest more than ", max_tree_depth, " deep here"));
            return false;
        }
        const bool was_full = node_count_ > max_library_nodes;
        if (!was_full) node_count_ += count;
        if (node_count_ <= max_library_nodes) return true;
        ++skipped_;
        if (!was_full) {
            read_.refuse(node, concat("with subtrees written out, the trees have more than ",
                                      max_library_nodes, " nodes"));
        }
        return false;
    }

    void add_node(TreeProgram& tree, Json node, std::uint32_t depth) {
        const std::optional<NodeKind> kind = kind_of(node);
        if (!kind || !has_room(node, 1, nesting_)) return;
        const std::size_t at = tree.code.size();
        tree.code.emplace_back();
        tree.nodes.push_back(
            {*kind, depth, uikit::detail::shortened(text_of(node, *kind), max_text_characters)});
        Instruction instruction{.kind = *kind};
        ++nesting_;
        add_contents(tree, node, depth + 1, instruction);
        --nesting_;
        instruction.size = static_cast<std::uint32_t>(tree.code.size() - at);
        tree.code[at] = instruction;
    }

    void add_contents(TreeProgram& tree, Json node, std::uint32_t depth, Instruction& parent) {
        const std::string_view key = to_string(parent.kind);
        const Json value = node.find(key);
        const auto allow = [&](std::string_view other = "label") {
            const std::array known = {key, std::string_view("label"), other};
            read_.object(node, std::span(known).first(other == "label" ? 2 : 3));
        };
        switch (parent.kind) {
            case NodeKind::action:
                parent.operand = add_leaf(node, key, leaves_.actions, library_->actions);
                return;
            case NodeKind::condition:
                parent.operand = add_leaf(node, key, leaves_.conditions, library_->conditions);
                return;
            case NodeKind::parallel: {
                allow("succeed");
                const auto count =
                    static_cast<std::int64_t>(add_children(tree, value, depth).size());
                parent.operand = static_cast<std::uint32_t>(
                    read_.integer(node.find("succeed"), 1, std::max<std::int64_t>(count, 1))
                        .value_or(count));
                return;
            }
            case NodeKind::random:
                allow("weights");
                parent.operand =
                    weigh(tree, add_children(tree, value, depth), node.find("weights"));
                return;
            case NodeKind::invert: allow(); return add_node(tree, value, depth);
            case NodeKind::wait: allow(); return read_amount(value, parent);
            case NodeKind::subtree: allow(); return add_subtree(tree, value, depth);
            case NodeKind::repeat:
            case NodeKind::retry:
            case NodeKind::timeout:
            case NodeKind::cooldown:
                allow("child");
                read_amount(value, parent);
                return add_node(tree, read_.require(node, "child"), depth);
            case NodeKind::precondition:
                allow("child");
                add_check(tree, value, depth);
                return add_node(tree, read_.require(node, "child"), depth);
            default: allow(); add_children(tree, value, depth);
        }
    }

    /// Returns where each child starts.
    std::vector<std::size_t> add_children(TreeProgram& tree, Json list, std::uint32_t depth) {
        std::vector<std::size_t> starts;
        if (!read_.array(list)) return starts;
        if (list.size() == 0) read_.refuse(list, "expected at least one child");
        for (const Json child : list) {
            starts.push_back(tree.code.size());
            add_node(tree, child, depth);
        }
        return starts;
    }

    /// Returns the total weight.
    std::uint32_t weigh(TreeProgram& tree, const std::vector<std::size_t>& children, Json list) {
        std::vector<std::int64_t> weights(children.size(), 1);
        if (read_.array(list)) {
            weights.clear();
            for (const Json weight : list) {
                weights.push_back(read_.integer(weight, 0, max_weight).value_or(1));
            }
            if (weights.size() != children.size()) {
                read_.refuse(list, concat("expected ", children.size(),
                                          " weights, one for each child, found ", weights.size()));
                return 1;
            }
        }
        std::uint32_t total = 0;
        for (std::size_t i = 0; i < children.size(); ++i) {
            const auto weight = static_cast<std::uint32_t>(weights[i]);
            if (children[i] < tree.code.size()) tree.code[children[i]].weight = weight;
            total += weight;
        }
        if (list && total == 0) read_.refuse(list, "at least one weight must be above 0");
        return total;
    }

    void add_check(TreeProgram& tree, Json check, std::uint32_t depth) {
        const std::size_t first = tree.code.size();
        add_node(tree, check, depth);
        for (std::size_t at = first; at < tree.code.size(); ++at) {
            const NodeKind kind = tree.code[at].kind;
            if (kind != NodeKind::condition && kind != NodeKind::sequence &&
                kind != NodeKind::selector && kind != NodeKind::invert &&
                kind != NodeKind::subtree) {
                return read_.refuse(
                    check, concat("a precondition only checks, so it cannot hold ",
                                  in_quotes(to_string(kind)), ": move that into its child"));
            }
        }
    }

    void add_subtree(TreeProgram& tree, Json name, std::uint32_t depth) {
        const auto known = by_name_.find(name.text());
        if (!name.is_string() || known == by_name_.end()) {
            if (read_.full()) return read_.refuse(name, {});
            read_.choice(name, names_);  // to word the refusal, which searches every name
            return;
        }
        const std::size_t index = known->second;
        if (sources_[index].stage == Stage::compiling) {
            return read_.refuse(name, concat("the tree ", in_quotes(name.text()),
                                             " contains itself: use \"repeat\" to loop"));
        }
        compile(index);
        if (sources_[index].stage == Stage::broken) {
            ++skipped_;
            return;
        }
        const TreeProgram& part = library_->trees[index];
        std::uint32_t deepest = 0;
        for (const TreeNode& node : part.nodes) deepest = std::max(deepest, node.depth);
        if (!has_room(name, part.code.size(), depth + deepest)) return;
        tree.code.insert(tree.code.end(), part.code.begin(), part.code.end());
        for (const TreeNode& node : part.nodes) {
            tree.nodes.push_back({node.kind, depth + node.depth, node.text});
        }
    }

    void read_amount(Json amount, Instruction& node) {
        if (amount.find("value")) {
            node.computed = true;
            node.operand = add_leaf(amount, "value", leaves_.values, library_->values);
        } else if (amount.is_string()) {
            read_.choice(amount, {"forever"});
            node.operand = forever;
        } else if (node.kind == NodeKind::repeat || node.kind == NodeKind::retry) {
            node.operand =
                static_cast<std::uint32_t>(read_.integer(amount, 0, max_ticks).value_or(0));
        } else {
            node.operand = read_ticks(read_, amount, options_.ticks_per_second).value_or(0);
        }
    }

    template <class Leaf>
    std::uint32_t add_leaf(Json node, std::string_view key, const LeafFactories<Leaf>& known,
                           std::vector<Leaf>& made) {
        const std::vector<std::string_view> names(known.names.begin(), known.names.end());
        const std::optional<std::size_t> index = read_.choice(node.find(key), names);
        if (!index) return 0;
        read_members(read_, node, options_.ticks_per_second, [&](LeafArgs& args) {
            args.has(key);
            args.has("label");
            made.push_back(known.factories[*index](args));
        });
        return static_cast<std::uint32_t>(made.size() - 1);
    }

    std::string text_of(Json node, NodeKind kind) {
        if (const auto label = read_.text(node.find("label"))) return std::string(*label);
        const std::string_view key = to_string(kind);
        const Json value = node.find(key);
        if (kind == NodeKind::action || kind == NodeKind::condition) return leaf_text(node, key);
        if (value.is_array() || kind == NodeKind::invert || kind == NodeKind::precondition) {
            return std::string(key);
        }
        if (value.find("value")) return concat(key, ' ', leaf_text(value, "value"));
        if (const Json seconds = value.find("seconds"))
            return concat(key, ' ', seconds.text(), " s");
        return concat(key, ' ', value.text());
    }

    static std::string leaf_text(Json leaf, std::string_view key) {
        std::string text(leaf.find(key).text());
        for (const Json argument : leaf) {
            if (argument.key() == key) continue;
            text += concat(' ', argument.key(), '=',
                           argument.is_string() ? std::string(argument.text()) : argument.dump());
        }
        return text;
    }

    JsonReader& read_;
    const LeafSet& leaves_;
    const TreeOptions& options_;
    std::shared_ptr<TreeLibrary> library_ = std::make_shared<TreeLibrary>();
    std::vector<Source> sources_;
    std::vector<std::string_view> names_;
    std::map<std::string_view, std::size_t> by_name_;
    std::uint32_t nesting_ = 0;  // also through subtrees that are being compiled
    std::size_t node_count_ = 0;
    std::size_t skipped_ = 0;  // nodes left out for a problem that was reported elsewhere
};

}  // namespace

SharedTrees compile_trees(JsonReader& read, std::span<const Json> groups, const LeafSet& leaves,
                          const TreeOptions& options) {
    if (options.ticks_per_second == 0) {
        read.add({}, "TreeOptions::ticks_per_second must be above 0", ErrorCode::other);
        return {};
    }
    return TreeReader(read, leaves, options).read_all(groups);
}

}  // namespace sim_bridge::detail
