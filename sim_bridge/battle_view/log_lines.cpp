#include <sim_bridge/battle_view/combat_log.hpp>
#include <uikit/core/message.hpp>

namespace sim_bridge::battle_view {
namespace {

using uikit::detail::concat;

struct LineWriter {
    const LogEntry& entry;
    const Wording& words;
    const battle::Rules& rules = words.battle().rules();

    [[nodiscard]] const char* say(const char* english, const char* chinese) const {
        return words.pick(english, chinese);
    }
    [[nodiscard]] std::string unit() const { return words.unit(entry.unit, entry.unit_type); }
    [[nodiscard]] std::string other() const {
        return entry.other ? words.unit(entry.other, entry.other_type) : say("The field", "战场");
    }
    [[nodiscard]] std::string_view name(const auto& list, std::size_t index) const {
        return index < list.size() ? words.of(list[index].name) : "?";
    }
    [[nodiscard]] std::string effect(const char* verb, Fixed amount,
                                     battle::RuleIndex impact) const {
        return concat(other(), verb, unit(), say(" for ", "，"), detail::rounded_text(amount),
                      say(" (", " 点（"), name(rules.impacts, impact), say(")", "）"));
    }

    std::string operator()(const battle::Spawned& /*event*/) const {
        if (!entry.other) return unit() + say(" arrives", " 入场");
        return other() + say(" summons ", " 召唤了 ") + unit();
    }
    std::string operator()(const battle::Attacked& /*event*/) const {
        return unit() + say(" attacks ", " 攻击 ") + other();
    }
    std::string operator()(const battle::Hit& hit) const {
        std::string line = effect(say(" hits ", " 命中 "), hit.amount, hit.impact);
        if (hit.absorbed == 0) return line;
        return concat(line, say(", ", "，护盾吸收 "), detail::rounded_text(hit.absorbed),
                      say(" absorbed", ""));
    }
    std::string operator()(const battle::Healed& heal) const {
        return effect(say(" heals ", " 治疗 "), heal.amount, heal.impact);
    }
    std::string operator()(const battle::Died& /*event*/) const {
        if (!entry.other) return unit() + say(" dies", " 阵亡");
        return other() + say(" kills ", " 击杀 ") + unit();
    }
    std::string operator()(const battle::CastChanged& cast) const {
        const auto line = [&](const char* verb) {
            return concat(unit(), verb, name(rules.skills, cast.skill));
        };
        switch (cast.stage) {
            case battle::CastStage::started: return line(say(" casts ", " 施放 "));
            case battle::CastStage::finished: return line(say(" finishes ", " 完成 "));
            case battle::CastStage::failed: return line(say(" fails to cast ", " 未能施放 "));
            case battle::CastStage::interrupted:
                return line(say(" is interrupted in ", " 被打断："));
        }
        return {};
    }
    std::string operator()(const battle::BuffChanged& change) const {
        const auto line = [&](const char* verb, const char* tail = "") {
            return concat(unit(), verb, name(rules.buffs, change.buff), tail);
        };
        switch (change.stage) {
            case battle::BuffStage::applied: return line(say(" gains ", " 获得 "));
            case battle::BuffStage::refreshed:
                return line(say(" gains ", " 再次获得 "), say(" again", ""));
            case battle::BuffStage::resisted: return line(say(" resists ", " 抵抗了 "));
            case battle::BuffStage::expired: return line(say(" loses ", " 失去 "));
            case battle::BuffStage::dispelled: return line(say(" is rid of ", " 被驱散了 "));
            case battle::BuffStage::spent: return line(say(" uses up ", " 耗尽了 "));
        }
        return {};
    }
    std::string operator()(const battle::Rejected& rejection) const {
        return concat(unit(), say(" ignores an order: ", " 未执行命令："),
                      words.of(rejection.reason));
    }
    std::string operator()(const battle::Ended& ending) const {
        if (!ending.winner) return say("The battle is a draw", "战斗以平局结束");
        return concat(say("Victory for ", "胜者："), name(rules.teams, *ending.winner));
    }
};

}  // namespace

std::string line_of(const LogEntry& entry, const Wording& words) {
    return std::visit(LineWriter{entry, words}, entry.event);
}

}  // namespace sim_bridge::battle_view
