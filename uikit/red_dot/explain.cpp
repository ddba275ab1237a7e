// The members of RedDots that inspect the graph, for tools and debugging.

#include <uikit/core/message.hpp>
#include <uikit/red_dot/red_dots.hpp>

#include <algorithm>

namespace uikit {
namespace {

/// Inside a DOT string, a backslash starts an escape and an ampersand an entity.
std::string graphviz_text(std::string_view name) {
    std::string text;
    for (const char c : detail::printable(name)) {
        if (c == '"' || c == '\\') text += '\\';
        text += c;
        if (c == '&') text += "amp;";
    }
    return text;
}

}  // namespace

std::vector<LitModule> RedDots::why(Dot node, std::size_t limit) const {
    std::vector<LitModule> reasons;
    if (!contains(node)) return reasons;
    const auto below = graph_.walk(node.index, &Graph::Node::children);
    for (std::uint32_t i = 0; i < below.size() && reasons.size() < limit; ++i) {
        const Graph::Slot slot = below[i].node;
        if (!graph_.has(slot, Graph::is_module) || graph_.value(slot) == 0) continue;
        LitModule reason{.value = graph_.value(slot)};
        for (std::uint32_t step = i; step != Graph::none; step = below[step].from) {
            reason.path.push_back(id(below[step].node));
        }
        std::reverse(reason.path.begin(), reason.path.end());
        for (const Dot step : reason.path) {
            if (step != node) reason.text += " > ";
            reason.text += detail::printable(info(step).name);
        }
        reason.text += detail::concat(" = ", reason.value);
        reasons.push_back(std::move(reason));
    }
    return reasons;
}

std::vector<StaleModule> RedDots::audit() const {
    std::vector<StaleModule> stale;
    if (!UIKIT_EXPECT(!graph_.counting(), "RedDots::audit: a counting function may only read"))
        return stale;
    for (const Dot node : nodes()) {
        const DotInfo about = info(node);
        if (about.is_collection || about.dirty || !about.on) continue;
        const std::int64_t cached = value(node);
        const std::int64_t actual = graph_.count(node.index);
        if (actual == cached) continue;
        stale.push_back(
            {node, cached, actual,
             detail::concat(detail::in_quotes(about.name), " was not marked dirty: cached ", cached,
                            ", actual ", actual)});
    }
    return stale;
}

std::string RedDots::to_graphviz() const {
    std::string text = "digraph red_dots {\n    rankdir=LR;\n";
    std::string edges;
    for (const Dot node : nodes()) {
        const DotInfo about = info(node);
        text += detail::concat("    n", node.index, " [label=\"", graphviz_text(about.name), "\\n",
                               value(node));
        if (about.switch_bit != no_switch) {
            text += detail::concat("\\nswitch ", about.switch_bit, about.on ? "" : ", off");
        }
        text += about.is_collection ? "\", shape=box" : "\"";
        if (!about.on) {
            text += ", style=dashed";
        } else if (value(node) > 0) {
            text += ", style=filled, fillcolor=lightcoral";
        }
        text += "];\n";
        for (const Graph::Edge edge : graph_.node(node.index).children) {
            edges += detail::concat("    n", node.index, " -> n", edge.node, ";\n");
        }
    }
    return text + edges + "}\n";
}

DotInfo RedDots::info(Dot node) const {
    if (!contains(node)) return {};
    const Graph::Node& data = graph_.node(node.index);
    const bool is_collection = graph_.has(node.index, Graph::is_collection);
    return {.name = data.name,
            .is_collection = is_collection,
            .dirty = !is_collection && graph_.has(node.index, Graph::queued),
            .on = !graph_.has(node.index, Graph::off),
            .switch_bit = data.switch_bit,
            .child_count = data.children.size(),
            .parent_count = data.parents.size()};
}

std::vector<Dot> RedDots::nodes() const {
    std::vector<Dot> all;
    all.reserve(graph_.node_count());
    for (Graph::Slot slot = 0; slot < graph_.slot_count(); ++slot) {
        if (graph_.has(slot, Graph::is_node)) all.push_back(id(slot));
    }
    return all;
}

std::vector<Dot> RedDots::children(Dot node) const {
    std::vector<Dot> found;
    if (!contains(node)) return found;
    for (const Graph::Edge edge : graph_.node(node.index).children) {
        found.push_back(id(edge.node));
    }
    return found;
}

}  // namespace uikit
