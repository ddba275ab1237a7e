#include <sim_bridge/battle_view/wording.hpp>

#include <sim_bridge/sim/math/decimal.hpp>
#include <uikit/core/message.hpp>

#include <array>

namespace sim_bridge::battle_view {
namespace {

using uikit::detail::concat;

struct AttributeWords {
    std::string_view id;
    const char* english;
    const char* chinese;
};

constexpr std::array<AttributeWords, 13> attribute_words = {{
    {"max_health", "max health", "生命上限"},
    {"speed", "speed", "速度"},
    {"sight", "sight", "视野"},
    {"range", "range", "射程"},
    {"reload", "reload", "攻击间隔"},
    {"can_move", "move", "移动"},
    {"can_aim", "aim", "瞄准"},
    {"can_cast", "cast", "施法"},
    {"can_be_hit", "be hit", "被击中"},
    {"attack", "attack", "攻击"},
    {"armor", "armour", "护甲"},
    {"power", "power", "威力"},
    {"crit_chance", "critical chance", "暴击率"},
}};

}  // namespace

std::string detail::rounded_text(Fixed value) {
    const Fixed whole = round_to_int(value);
    if (abs(value) > 1'000'000) return to_string(whole);
    return to_string(Fixed::ratio(round_to_int(value * 100), 100));
}

std::string_view Wording::of(const battle::Name& name) const noexcept {
    return language_ == Language::chinese && !name.chinese.empty() ? name.chinese : name.english;
}

std::string_view Wording::of(battle::Activity activity) const noexcept {
    if (language_ == Language::english) return to_string(activity);
    switch (activity) {
        case battle::Activity::idle: return "待命";
        case battle::Activity::moving: return "移动中";
        case battle::Activity::fighting: return "战斗中";
        case battle::Activity::casting: return "施法中";
        case battle::Activity::disabled: return "受控";
        case battle::Activity::dead: return "阵亡";
    }
    return {};
}

std::string_view Wording::of(battle::Refusal refusal) const noexcept {
    if (language_ == Language::english) return to_string(refusal);
    switch (refusal) {
        case battle::Refusal::battle_over: return "战斗已经结束";
        case battle::Refusal::unknown_verb: return "没有这种命令";
        case battle::Refusal::no_such_unit: return "该单位已不在场上";
        case battle::Refusal::not_your_unit: return "这不是你的单位";
        case battle::Refusal::takes_no_orders: return "该单位不接受命令";
        case battle::Refusal::outside_the_map: return "该位置在地图之外";
        case battle::Refusal::bad_target: return "目标无效";
        case battle::Refusal::unknown_skill: return "该单位没有这个技能";
        case battle::Refusal::cooling_down: return "技能冷却中";
        case battle::Refusal::used_up: return "技能次数已用完";
        case battle::Refusal::cannot_cast: return "该单位现在无法施法";
        case battle::Refusal::unknown_signal: return "没有这种信号";
    }
    return {};
}

std::string_view Wording::of(Attribute attribute) const noexcept {
    const auto& rules = battle_->rules().attributes;
    if (attribute.index >= rules.size()) return {};
    for (const AttributeWords& words : attribute_words) {
        if (words.id == rules[attribute.index].name) return pick(words.english, words.chinese);
    }
    return rules[attribute.index].name;
}

std::string Wording::unit(Entity id, battle::RuleIndex type) const {
    std::string_view name = pick("unit", "单位");
    if (type < battle_->rules().units.size()) {
        name = of(battle_->rules().units[type].name);
    } else if (const auto present = battle_->unit(id)) {
        name = of(present->rule->name);
    }
    return concat(name, ' ', slot_of(id));
}

std::string Wording::of(const battle::Origin& origin, Entity bearer) const {
    std::string text(of(origin.name));
    if (origin.source && origin.source != bearer) {
        text += concat(pick(" from ", "，来自"), unit(origin.source));
    }
    if (origin.ticks_left) {
        text += concat(pick(", ", "，剩余 "), *origin.ticks_left,
                       pick(*origin.ticks_left == 1 ? " tick left" : " ticks left", " 帧"));
    }
    return text;
}

std::string Wording::why_not(Entity id, Attribute flag) const {
    if (!battle_->world().alive(id)) return {};
    const battle::AttributeView why = battle_->why(id, flag);
    if (why.total != 0) return {};
    std::string text = concat(pick("cannot ", "无法"), of(flag));
    const char* separator = pick(": ", "：");
    for (const battle::SourceView& source : why.sources) {
        if (source.modifier.operation != Operation::lock && source.modifier.amount != 0) continue;
        text += concat(separator, of(source.origin, id));
        separator = pick("; ", "；");
    }
    return text;
}

}  // namespace sim_bridge::battle_view
