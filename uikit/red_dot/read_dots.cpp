// The members of RedDots that widgets read.

#include <uikit/red_dot/red_dots.hpp>

#include <tuple>

namespace uikit {

std::int64_t RedDots::value(std::string_view name) const {
    const Graph::Slot slot = graph_.look_for(name);
    return slot != Graph::none ? graph_.read_value(slot) : 0;
}

DotTop RedDots::top(Dot node) const {
    return holds(node) ? graph_.read_top(node.index) : DotTop{};
}

DotTop RedDots::top(std::string_view name) const {
    const Graph::Slot slot = graph_.look_for(name);
    return slot != Graph::none ? graph_.read_top(slot) : DotTop{};
}

DotTarget RedDots::first_lit(Dot node) const {
    if (!contains(node) || !graph_.top(node.index)) return {};
    std::int64_t tag = 0;
    for (Graph::Slot slot = node.index; slot != Graph::none;) {
        if (const detail::DotExtras* extras = graph_.extras(slot)) tag = extras->tag.value_or(tag);
        if (graph_.has(slot, Graph::is_module | Graph::forced)) return {id(slot), tag};
        Graph::Slot first = Graph::none;
        std::tuple<int, int, std::uint32_t> first_place;
        graph_.edges().each_ranked(
            slot, detail::DotEdges::children, [&](Graph::Slot child, std::uint32_t rank) {
                graph_.track(child);
                const DotTop lit = graph_.top(child);
                const detail::DotExtras* extras = graph_.extras(child);
                const std::tuple place(-static_cast<int>(lit.kind),
                                       extras != nullptr ? extras->order : 0, rank);
                if (lit && (first == Graph::none || place < first_place)) {
                    first = child;
                    first_place = place;
                }
            });
        slot = first;
    }
    return {};  // the cause has gone since the last flush
}

}  // namespace uikit
