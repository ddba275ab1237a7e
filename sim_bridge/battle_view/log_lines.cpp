#include <sim_bridge/battle_view/combat_log.hpp>
#include <sim_bridge/sim/math/decimal.hpp>

namespace sim_bridge::battle_view {
namespace {

using uikit::Translation;

struct LineWriter {
    const LogEntry& entry;
    const Wording& words;
    const uikit::Translator& tr = words.translator();
    const battle::Rules& rules = words.battle().rules();
    const std::string unit = words.unit(entry.unit, entry.unit_type);
    const std::string other =
        entry.other ? words.unit(entry.other, entry.other_type) : std::string(tr("The field"));

    [[nodiscard]] std::string_view name(const auto& list, std::size_t index) const {
        return index < list.size() ? words.of(list[index].name) : "?";
    }

    Translation operator()(const battle::Spawned& /*event*/) const {
        return entry.other ? tr("{0} summons {1}", other, unit) : tr("{0} arrives", unit);
    }
    Translation operator()(const battle::Attacked& /*event*/) const {
        return tr("{0} attacks {1}", unit, other);
    }
    Translation operator()(const battle::Hit& hit) const {
        const std::string amount = to_string(hit.amount, 2);
        const std::string_view impact = name(rules.impacts, hit.impact);
        if (hit.absorbed == 0) return tr("{0} hits {1} for {2} ({3})", other, unit, amount, impact);
        return tr("{0} hits {1} for {2} ({3}), {4} absorbed", other, unit, amount, impact,
                  to_string(hit.absorbed, 2));
    }
    Translation operator()(const battle::Healed& heal) const {
        return tr("{0} heals {1} for {2} ({3})", other, unit, to_string(heal.amount, 2),
                  name(rules.impacts, heal.impact));
    }
    Translation operator()(const battle::Died& /*event*/) const {
        return entry.other ? tr("{0} kills {1}", other, unit) : tr("{0} dies", unit);
    }
    Translation operator()(const battle::CastChanged& cast) const {
        const std::string_view skill = name(rules.skills, cast.skill);
        switch (cast.stage) {
            case battle::CastStage::started: return tr("{0} casts {1}", unit, skill);
            case battle::CastStage::finished: return tr("{0} finishes {1}", unit, skill);
            case battle::CastStage::failed: return tr("{0} fails to cast {1}", unit, skill);
            case battle::CastStage::interrupted: break;
        }
        return tr("{0} is interrupted in {1}", unit, skill);
    }
    Translation operator()(const battle::BuffChanged& change) const {
        const std::string_view buff = name(rules.buffs, change.buff);
        switch (change.stage) {
            case battle::BuffStage::applied: return tr("{0} gains {1}", unit, buff);
            case battle::BuffStage::refreshed: return tr("{0} gains {1} again", unit, buff);
            case battle::BuffStage::resisted: return tr("{0} resists {1}", unit, buff);
            case battle::BuffStage::expired: return tr("{0} loses {1}", unit, buff);
            case battle::BuffStage::dispelled: return tr("{0} is rid of {1}", unit, buff);
            case battle::BuffStage::spent: break;
        }
        return tr("{0} uses up {1}", unit, buff);
    }
    Translation operator()(const battle::Rejected& rejection) const {
        return tr("{0} ignores an order: {1}", unit, words.of(rejection.reason));
    }
    Translation operator()(const battle::Ended& ending) const {
        if (!ending.winner) return tr("The battle is a draw");
        return tr("Victory for {0}", name(rules.teams, *ending.winner));
    }
    Translation operator()(const battle::PlayerLeft& event) const {
        return tr("Player {0} leaves", int{event.player});
    }
    Translation operator()(const battle::PlayerJoined& event) const {
        return tr("Player {0} joins", int{event.player});
    }
};

}  // namespace

std::string line_of(const LogEntry& entry, const Wording& words) {
    return std::string(std::visit(LineWriter{entry, words}, entry.event));
}

}  // namespace sim_bridge::battle_view
