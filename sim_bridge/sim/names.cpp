#include <sim_bridge/sim/names.hpp>

#include <sim_bridge/state/errors.hpp>

#include <bit>
#include <limits>
#include <map>

namespace sim_bridge {

void name_entity_table(Names& names, std::string_view path, EntityFields fields) {
    constexpr std::uint32_t every_bit = std::numeric_limits<std::uint32_t>::max();
    fields.pool = "entity";
    fields.number_bits = static_cast<std::uint8_t>(std::popcount(slot_of({every_bit})));
    if (!fields.host_lane.empty() && fields.host.empty()) fields.host = "host";
    names.field("Id", {.row_of = fields.pool});
    names.entities(path, std::move(fields));
}

void name_attributes(Names& names, std::string_view path, std::span<const AttributeRule> rules) {
    names.table("attribute names", rules, &AttributeRule::name);
    names.field("Modifier.attribute", {.row_of = "attribute names"});
    name_entity_table(names, concat(path, ".sources"),
                      {.name = "{attribute} {operation}", .host_lane = "locks and modifiers"});
}

void name_blackboard(Names& names, std::string_view path, const Keys& keys) {
    names.table("blackboard keys", keys.rules(), &KeyRule::name);
    names.field("Entry.key", {.row_of = "blackboard keys"});
    name_entity_table(names, concat(path, ".values"), {.name = "key"});
}

void name_state_machines(Names& names, std::string_view path) {
    name_entity_table(names, concat(path, ".stays"), {.name = "state", .host_lane = "states"});
}

void name_routes(Names& names) {
    names.fields({"Route.checked_at", "Route.goal", "Route.corner", "Route.next_corner"},
                 {.none = -1, .x_bits = 16});
}

Meaning name_tree_cursor(Names& names, const TreeShape& tree) {
    // A cursor starts with 1 more than the index of its running node, or else 0.
    std::map<std::size_t, std::string_view> nodes;
    for (const TreeNode& node : tree.nodes()) {
        nodes.emplace(nodes.size() + 1, node.text.empty() ? to_string(node.kind) : node.text);
    }
    Meaning meaning{.row_of = "nodes of " + in_quotes(tree.name()), .none = 0, .first_only = true};
    names.table(meaning.row_of, nodes);
    return meaning;
}

}  // namespace sim_bridge
