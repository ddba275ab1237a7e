#include <uikit/lua/detail/script_graph.hpp>

#include <uikit/core/message.hpp>

#include <algorithm>
#include <iterator>
#include <utility>

namespace uikit::detail::lua {

ScriptGraph::ScriptGraph(RedDots* host, SeenMarks* host_marks)
    : dots_(host != nullptr ? *host : own_dots_.emplace()),
      marks_(host_marks != nullptr ? *host_marks : own_marks_.emplace(dots_)),
      lifetime_(dots_.subscribe<DotsReset>([] {})) {}

ScriptGraph::~ScriptGraph() {
    if (own_dots_) return;
    for (const auto& [name, node] : nodes_) {
        if (is_open()) dots_.remove(node.id);
    }
}

const ScriptGraph::Node* ScriptGraph::find(std::string_view name) const {
    const auto entry = nodes_.find(name);
    return entry != nodes_.end() && dots_.contains(entry->second.id) ? &entry->second : nullptr;
}

Result<std::string> ScriptGraph::add(std::string name, Node node, Names parents, Names children,
                                     CallbackRef<Dot(std::string_view)> make) {
    const Result<Links> asked = find_links(name, parents, children);
    if (!asked) return asked.error();
    if (const Result<> freed = remove(name); !freed) return freed.error();
    node.id = make(name);
    if (!node.id) return Error("the graph is full");
    if (const Result<> linked = link(node.id, *asked); !linked) {
        dots_.remove(node.id);
        return linked.error();
    }
    // What the script asks for now wins over an old link that would make a cycle with it.
    if (const auto left = left_.extract(name)) static_cast<void>(link(node.id, left.mapped()));

    if (node.id.index >= only_sums_.size()) only_sums_.resize(node.id.index + std::size_t{1});
    only_sums_[node.id.index] = !node.has_function && dots_.info(node.id).is_collection;
    node.asked_for.assign(parents.begin(), parents.end());
    node.asked_for.insert(node.asked_for.end(), children.begin(), children.end());
    std::ranges::sort(node.asked_for);
    nodes_.insert_or_assign(name, std::move(node));
    return name;
}

Result<ScriptGraph::Links> ScriptGraph::find_links(std::string_view name, Names parents,
                                                   Names children) const {
    Links links;
    for (const auto& [names, nodes] :
         {std::pair(parents, &links.parents), {children, &links.children}}) {
        for (const std::string_view other : names) {
            if (other == name) return Error(concat(in_quotes(name), " cannot be inside itself"));
            const Dot node = nodes->emplace_back(dots_.find(other));
            if (!node) return Error(concat("there is no node named ", in_quotes(other)));
            if (nodes == &links.parents && !dots_.info(node).is_collection)
                return Error(concat("the parent ", in_quotes(other), " is not a collection"));
        }
    }
    return links;
}

Result<> ScriptGraph::link(Dot node, const Links& links) {
    Result<> first_cycle;
    const auto join = [&](Dot collection, Dot child) {
        if (!dots_.contains(child) || !dots_.info(collection).is_collection) return;
        Result<> linked = dots_.link(collection, child);
        if (first_cycle && !linked && linked.error().code() != ErrorCode::conflict)
            first_cycle = std::move(linked);
    };
    for (const Dot parent : links.parents) join(parent, node);
    for (const Dot child : links.children) join(node, child);
    return first_cycle;
}

Result<> ScriptGraph::remove(std::string_view name) {
    if (find(name) == nullptr && dots_.find(name))
        return Error(concat(in_quotes(name), " is the host's node, and no script's"));
    if (const auto entry = nodes_.find(name); entry != nodes_.end()) erase(entry);
    return {};
}

ScriptGraph::Nodes::iterator ScriptGraph::erase(Nodes::iterator entry) {
    const auto& [name, node] = *entry;
    Links others{dots_.parents(node.id), dots_.children(node.id)};
    const auto is_own = [this, &own = node.asked_for](Dot other) {
        return std::binary_search(own.begin(), own.end(), dots_.info(other).name);
    };
    std::erase_if(others.parents, is_own);
    std::erase_if(others.children, is_own);
    if (!others.parents.empty() || !others.children.empty()) left_[name] = std::move(others);

    if (left_.size() > 2 * left_at_sweep_ + 16) {
        const auto exists = [this](Dot other) { return dots_.contains(other); };
        std::erase_if(left_, [&](const auto& left) {
            return std::ranges::none_of(left.second.parents, exists) &&
                   std::ranges::none_of(left.second.children, exists);
        });
        left_at_sweep_ = left_.size();
    }
    dots_.remove(node.id);
    return nodes_.erase(entry);
}

void ScriptGraph::erase_group(std::string_view prefix) {
    const auto group = groups_.find(prefix);
    if (group == groups_.end()) return;
    auto entry = nodes_.lower_bound(prefix);
    while (entry != nodes_.end() && entry->first.starts_with(prefix))
        entry = entry->second.group == group->second ? erase(entry) : std::next(entry);
    groups_.erase(group);
}

ScriptGroup::ScriptGroup(ScriptGraph& graph, std::string_view name)
    : graph_(graph.weak_from_this()), prefix_(concat(name, '.')) {
    graph.erase_group(prefix_);
    graph.groups_[prefix_] = this;
}

ScriptGroup::~ScriptGroup() {
    if (is_open()) graph().erase_group(prefix_);
}

bool ScriptGroup::is_open() const {
    const auto graph = graph_.lock();
    if (!graph || !graph->is_open()) return false;
    const auto current = graph->groups_.find(prefix_);
    return current != graph->groups_.end() && current->second == this;
}

}  // namespace uikit::detail::lua
