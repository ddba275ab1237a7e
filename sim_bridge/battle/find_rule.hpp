#pragma once

#include <sim_bridge/battle/rules.hpp>
#include <sim_bridge/sim/behavior/leaf_args.hpp>
#include <uikit/core/result.hpp>

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sim_bridge::battle {

namespace detail {
/// The position of `id` in `ids`. `what` names the list in the error: "buff".
uikit::Result<RuleIndex> find_id(std::span<const std::string_view> ids, std::string_view id,
                                 std::string_view what);
}  // namespace detail

/// The position of the rule with this id in one of the lists of `Rules`. The error calls it a
/// `what`, and suggests a spelling. O(rules), and it allocates, so look a rule up once.
template <class Rule>
uikit::Result<RuleIndex> find_rule(const std::vector<Rule>& list, std::string_view id,
                                   std::string_view what = "rule") {
    std::vector<std::string_view> ids;
    ids.reserve(list.size());
    for (const Rule& rule : list) ids.emplace_back(rule.name.id);
    return detail::find_id(ids, id, what);
}

/// For a leaf's factory: the rule that the argument `key` names. An unknown id fails the load at
/// its place, and gives `no_rule`.
template <class Rule>
RuleIndex rule_argument(LeafArgs& args, std::string_view key, const std::vector<Rule>& list,
                        std::string_view what = {}) {
    const std::string id = args.text(key);
    if (!args.has(key)) return no_rule;
    const uikit::Result<RuleIndex> found = find_rule(list, id, what.empty() ? key : what);
    if (!found) args.refuse(key, found.error().message());
    return found ? *found : no_rule;
}

}  // namespace sim_bridge::battle
