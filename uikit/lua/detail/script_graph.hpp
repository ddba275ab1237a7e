#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/core/result.hpp>
#include <uikit/red_dot/red_dots.hpp>
#include <uikit/red_dot/seen_marks.hpp>

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace uikit::detail::lua {

class ScriptGroup;

/// A `RedDots` as scripts wire it: by name, and again at each reload. It is plain C++.
///
/// A node that is added under a name which a script has used replaces the old one. It has the links
/// that it asks for, and those that others had made to the old node.
class ScriptGraph : public std::enable_shared_from_this<ScriptGraph> {
public:
    struct Node {
        const ScriptGroup* group = nullptr;
        bool is_mark = false;
        bool has_function = false;
        Dot id{};
        std::vector<std::string> asked_for{};  ///< Its own parents and children, sorted.
    };
    using Names = std::span<const std::string_view>;

    /// Makes its own of each that is null.
    explicit ScriptGraph(RedDots* host = nullptr, SeenMarks* host_marks = nullptr);
    ScriptGraph(const ScriptGraph&) = delete;
    ScriptGraph& operator=(const ScriptGraph&) = delete;
    ~ScriptGraph();

    /// False once the host has destroyed its graph.
    [[nodiscard]] bool is_open() const { return lifetime_.active(); }
    [[nodiscard]] RedDots& dots() const { return dots_; }
    [[nodiscard]] SeenMarks& marks() const { return marks_; }

    /// Has `make` add a node called `name` to `dots()`, and links it. Gives the name back.
    Result<std::string> add(std::string name, Node node, Names parents, Names children,
                            CallbackRef<Dot(std::string_view name)> make);
    /// Removes a script's node, if there is one of this name.
    Result<> remove(std::string_view name);
    /// The node of this name, unless there is none or it is the host's.
    [[nodiscard]] const Node* find(std::string_view name) const;
    /// Whether `node` is a script's collection with no condition. It is quick, for `mark_dirty`.
    [[nodiscard]] bool only_sums(Dot node) const {
        return node.index < only_sums_.size() && only_sums_[node.index] &&
               find(dots_.info(node).name) != nullptr;
    }

private:
    friend class ScriptGroup;

    struct Links {
        std::vector<Dot> parents{};
        std::vector<Dot> children{};
    };
    using Nodes = std::map<std::string, Node, std::less<>>;

    [[nodiscard]] Result<Links> find_links(std::string_view name, Names parents,
                                           Names children) const;
    /// Makes each link that it can, and gives the first cycle that it met.
    Result<> link(Dot node, const Links& links);
    Nodes::iterator erase(Nodes::iterator entry);
    void erase_group(std::string_view prefix);

    std::optional<RedDots> own_dots_;
    RedDots& dots_;
    std::optional<SeenMarks> own_marks_;
    SeenMarks& marks_;
    Subscription lifetime_;
    Nodes nodes_;
    std::vector<bool> only_sums_;  // by index, for the last node that a script added there
    std::map<std::string, const ScriptGroup*, std::less<>> groups_;  // by prefix
    std::map<std::string, Links, std::less<>> left_;  // others' links to names that are gone
    std::size_t left_at_sweep_ = 0;
};

/// Names and owns some of a graph's nodes. It ends the earlier group of the same prefix, so that a
/// script which is run again keeps only the nodes that it still adds.
class ScriptGroup {
public:
    ScriptGroup(ScriptGraph& graph, std::string_view name);
    ScriptGroup(const ScriptGroup&) = delete;
    ScriptGroup& operator=(const ScriptGroup&) = delete;
    ~ScriptGroup();

    [[nodiscard]] bool is_open() const;
    [[nodiscard]] ScriptGraph& graph() const { return *graph_.lock(); }
    /// The group's name and a full stop.
    [[nodiscard]] const std::string& prefix() const { return prefix_; }

private:
    std::weak_ptr<ScriptGraph> graph_;
    std::string prefix_;
};

}  // namespace uikit::detail::lua
