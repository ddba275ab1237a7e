#include <sim_bridge/battle_view/wording.hpp>

#include <array>

namespace sim_bridge::battle_view {

std::string_view name_of(const battle::Name& name, const uikit::Translator& tr) {
    const std::string_view own = name.in(tr.language());
    return own.empty() ? tr.translate(name.english.c_str(), name.id) : own;
}

// NOLINTBEGIN(bugprone-suspicious-stringview-data-usage): both are views of literals
std::string_view Wording::of(battle::Activity activity) const {
    return tr_.translate(to_string(activity).data());
}

std::string_view Wording::of(battle::Refusal refusal) const {
    return tr_.translate(to_string(refusal).data());
}
// NOLINTEND(bugprone-suspicious-stringview-data-usage)

std::string_view Wording::of(Attribute attribute) const {
    using uikit::translatable;
    // In the order of `battle::attribute`. The flags complete "cannot {0}".
    constexpr std::array own{
        translatable("max health"), translatable("speed"),  translatable("sight"),
        translatable("range"),      translatable("reload"), translatable("move"),
        translatable("aim"),        translatable("cast"),   translatable("be hit")};
    if (attribute.index < own.size()) return tr_.translate(own[attribute.index]);
    const auto& declared = battle_->rules().attributes;
    if (attribute.index >= declared.size()) return {};
    const std::string& id = declared[attribute.index].name;
    return tr_.translate(id.c_str(), id);
}

std::string Wording::unit(Entity id, battle::RuleIndex type) const {
    const auto& types = battle_->rules().units;
    const std::optional<battle::UnitView> present = battle_->unit(id);
    const battle::UnitRule* rule = type < types.size() ? &types[type]
                                   : present           ? present->rule
                                                       : nullptr;
    return std::string(rule != nullptr ? tr_("{0} {1}", of(rule->name), slot_of(id))
                                       : tr_("unit {0}", slot_of(id)));
}

std::string Wording::of(const battle::Origin& origin, Entity bearer) const {
    std::string text(of(origin.name));
    if (origin.source && origin.source != bearer)
        text = tr_("{0} from {1}", text, unit(origin.source));
    if (const auto ticks = origin.ticks_left) {
        text =
            *ticks == 1 ? tr_("{0}, 1 tick left", text) : tr_("{0}, {1} ticks left", text, *ticks);
    }
    return text;
}

std::string Wording::why_not(Entity id, Attribute flag) const {
    if (!battle_->world().alive(id)) return {};
    const battle::AttributeView why = battle_->why(id, flag);
    if (why.total != 0) return {};
    std::string causes;
    for (const battle::SourceView& source : why.sources) {
        if (source.modifier.operation != Operation::lock && source.modifier.amount != 0) continue;
        const std::string cause = of(source.origin, id);
        causes += causes.empty() ? cause : tr_("; {0}", cause).view();
    }
    return std::string(causes.empty() ? tr_("cannot {0}", of(flag))
                                      : tr_("cannot {0}: {1}", of(flag), causes));
}

}  // namespace sim_bridge::battle_view
