// The members of RedDots that inspect the graph, for tools and debugging.

#include <uikit/core/message.hpp>
#include <uikit/red_dot/detail/dot_history.hpp>
#include <uikit/red_dot/red_dots.hpp>

#include <algorithm>
#include <utility>

namespace uikit {
namespace {

using detail::DotGraph;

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

/// What holds a closed node shut.
std::string why_closed(const DotGraph& graph, DotGraph::Slot slot) {
    if (graph.has(slot, DotGraph::off)) {
        return detail::concat("switch ", graph.extras(slot)->switch_bit, " is off");
    }
    if (graph.has(slot, DotGraph::queued)) return "its condition waits for a flush";
    std::string text = "its condition is false";
    const char* separator = ", and reads ";
    for (const std::string_view source : graph.sources(slot)) {
        if (!source.empty()) text += std::exchange(separator, ", ") + detail::in_quotes(source);
    }
    return text;
}

/// By slot, whether the game shows the node or one above it.
std::vector<bool> find_shown(const DotGraph& graph) {
    std::vector<DotGraph::Slot> open;
    bool knows_a_menu = false;
    for (DotGraph::Slot slot = 0; slot < graph.slot_count(); ++slot) {
        const bool is_menu = graph.has(slot, DotGraph::is_collection);
        const detail::DotHooks* hooks = graph.find_hooks(slot);
        if (graph.has(slot, DotGraph::drawn) ||
            (is_menu && !graph.has(slot, DotGraph::never_read)) ||
            (hooks != nullptr && (hooks->has_watchers() || hooks->followers))) {
            open.push_back(slot);
            knows_a_menu = knows_a_menu || is_menu;
        }
    }
    for (DotGraph::Slot slot = 0; !knows_a_menu && slot < graph.slot_count(); ++slot) {
        if (graph.has(slot, DotGraph::is_collection)) open.push_back(slot);
    }
    std::vector<bool> shown(graph.slot_count());
    while (!open.empty()) {
        const DotGraph::Slot slot = open.back();
        open.pop_back();
        if (shown[slot]) continue;
        shown[slot] = true;
        graph.edges().each(slot, detail::DotEdges::children,
                           [&](DotGraph::Slot child) { open.push_back(child); });
    }
    return shown;
}

void add_unknown_names(const DotGraph& graph, std::vector<DotFault>& faults) {
    std::vector<std::string_view> names;
    for (const auto& [name, late] : graph.late_names()) {
        const bool wanted = late.awaited || late.pushed || late.watchers.listener_count() > 0;
        if (wanted && graph.names().find(name) == DotGraph::none) names.emplace_back(name);
    }
    std::sort(names.begin(), names.end());
    for (const std::string_view name : names) {
        faults.push_back(
            {.kind = DotFault::Kind::unknown_name,
             .name = std::string(name),
             .text = detail::in_quotes(name) + " is waited for, but no node has that name"});
    }
}

}  // namespace

std::vector<DotReason> RedDots::why(Dot node, std::size_t limit) const {
    std::vector<DotReason> reasons;
    if (!contains(node)) return reasons;
    const bool lit = graph_.value(node.index) > 0;
    const auto is_reason = [&](Graph::Slot slot) {
        return lit == (graph_.value(slot) > 0) &&
               graph_.has(slot, Graph::forced | (lit ? Graph::is_module : Graph::closed));
    };
    std::size_t found = 0;
    const auto below = graph_.walk(node.index, detail::DotEdges::children, [&](Graph::Slot slot) {
        if (is_reason(slot)) ++found;
        return found >= limit || graph_.has(slot, Graph::sealed) ||
               (lit && graph_.value(slot) == 0);
    });
    for (std::uint32_t i = 0; i < below.size() && reasons.size() < limit; ++i) {
        const Graph::Slot slot = below[i].node;
        graph_.track(slot);
        if (!is_reason(slot)) continue;
        DotReason reason{.value = graph_.value(slot)};
        for (std::uint32_t step = i; step != Graph::none; step = below[step].from) {
            reason.path.push_back(id(below[step].node));
        }
        std::reverse(reason.path.begin(), reason.path.end());
        for (const Dot step : reason.path) {
            if (step != node) reason.text += " > ";
            reason.text += detail::printable(graph_.names()[step.index]);
        }
        if (graph_.has(slot, Graph::forced)) {
            reason.text += detail::concat(" = ", reason.value, ", forced");
        } else {
            reason.text += lit ? detail::concat(" = ", reason.value)
                               : " is closed: " + why_closed(graph_, slot);
        }
        reasons.push_back(std::move(reason));
    }
    return reasons;
}

std::vector<DotFault> RedDots::audit() const {
    using Kind = DotFault::Kind;
    std::vector<DotFault> faults;
    if (!UIKIT_EXPECT(!graph_.counting(), "RedDots::audit: a counting function may only read"))
        return faults;
    const std::vector<bool> shown = find_shown(graph_);  // before any function reads a dot
    for (const Dot node : nodes()) {
        const DotInfo about = info(node);
        if (!graph_.has(node.index, Graph::has_function) || about.dirty || !about.on ||
            about.forced)
            continue;
        const std::int64_t cached = about.is_collection ? std::int64_t{about.open} : about.value;
        const std::int64_t actual = graph_.count_afresh(node.index);
        if (actual == cached) continue;
        faults.push_back(
            {Kind::stale, std::string(about.name), node, cached, actual,
             detail::concat(about.is_collection ? "the condition of " : "",
                            detail::in_quotes(about.name), " was not marked dirty: cached ", cached,
                            ", actual ", actual)});
    }
    add_unknown_names(graph_, faults);
    for (const Dot node : nodes()) {
        const DotInfo about = info(node);
        if (about.is_collection || about.value == 0 || shown[node.index]) continue;
        faults.push_back({Kind::not_shown, std::string(about.name), node, about.value, about.value,
                          detail::in_quotes(about.name) + " is lit, but no menu shows it"});
    }
    return faults;
}

std::vector<DotChange> RedDots::history(Dot node) const {
    if (!holds(node) || graph_.history() == nullptr) return {};
    return graph_.history()->changes(node.index);
}

std::string RedDots::to_graphviz() const {
    std::string text = "digraph red_dots {\n    rankdir=LR;\n";
    std::string edges;
    for (const Dot node : nodes()) {
        const DotInfo about = info(node);
        text += detail::concat("    n", node.index, " [label=\"", graphviz_text(about.name), "\\n",
                               about.value);
        if (about.combine == Combine::any) text += "\\ncounts as one";
        if (about.switch_bit != no_switch) {
            text += detail::concat("\\nswitch ", about.switch_bit, about.on ? "" : ", off");
        }
        text += about.is_collection ? "\", shape=box" : "\"";
        if (!about.open) {
            text += ", style=dashed";
        } else if (about.value > 0) {
            text += ", style=filled, fillcolor=lightcoral";
        }
        text += "];\n";
        for (const Dot child : children(node)) {
            edges += detail::concat("    n", node.index, " -> n", child.index, ";\n");
        }
    }
    return text + edges + "}\n";
}

DotInfo RedDots::info(Dot node) const {
    if (!contains(node)) return {};
    const Graph::Slot slot = node.index;
    const detail::DotExtras* extras = graph_.extras(slot);
    const bool is_collection = graph_.has(slot, Graph::is_collection);
    return {.name = graph_.names()[slot],
            .is_collection = is_collection,
            .dirty = graph_.has(slot, Graph::has_function) && graph_.has(slot, Graph::queued),
            .on = !graph_.has(slot, Graph::off),
            .open = !graph_.has(slot, Graph::closed),
            .forced = graph_.has(slot, Graph::forced),
            .switch_bit = extras != nullptr ? extras->switch_bit : no_switch,
            .value = graph_.value(slot),
            .kind = is_collection ? graph_.top(slot).kind : graph_.kind(slot),
            .combine = graph_.has(slot, Graph::any) ? Combine::any : Combine::sum,
            .child_count = graph_.edges().count(slot, detail::DotEdges::children),
            .parent_count = graph_.edges().count(slot, detail::DotEdges::parents)};
}

std::vector<Dot> RedDots::nodes() const {
    std::vector<Dot> all;
    graph_.track(Graph::none);
    all.reserve(graph_.names().size());
    for (Graph::Slot slot = 0; slot < graph_.slot_count(); ++slot) {
        if (graph_.has(slot, Graph::is_node)) all.push_back(id(slot));
    }
    return all;
}

std::vector<Dot> RedDots::children(Dot node) const {
    return neighbours(node, detail::DotEdges::children);
}

std::vector<Dot> RedDots::parents(Dot node) const {
    return neighbours(node, detail::DotEdges::parents);
}

std::vector<Dot> RedDots::neighbours(Dot node, detail::DotEdges::Side side) const {
    std::vector<Dot> found;
    if (!contains(node)) return found;
    graph_.edges().each(node.index, side, [&](Graph::Slot other) { found.push_back(id(other)); });
    return found;
}

}  // namespace uikit
