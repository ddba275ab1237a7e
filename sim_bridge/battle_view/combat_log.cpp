#include <sim_bridge/battle_view/combat_log.hpp>

#include <uikit/core/message.hpp>

#include <algorithm>
#include <utility>

namespace sim_bridge::battle_view {
namespace {

LogEntry entry_of(const battle::Battle& battle, const battle::Event& event) {
    LogEntry entry{battle.tick(), event};
    std::visit(
        [&](const auto& held) {
            if constexpr (requires { held.command; }) entry.unit = held.command.unit;
            if constexpr (requires { held.unit; }) entry.unit = held.unit;
            if constexpr (requires { held.source; }) entry.other = held.source;
            if constexpr (requires { held.target; }) entry.other = held.target;
        },
        event);
    const auto type_of = [&](Entity id) {
        const std::optional<battle::UnitView> unit = battle.unit(id);
        return unit ? static_cast<battle::RuleIndex>(unit->rule - battle.rules().units.data())
                    : battle::no_rule;
    };
    entry.unit_type = type_of(entry.unit);
    entry.other_type = type_of(entry.other);
    return entry;
}

bool kind_passes(const LogFilter& filter, const battle::Event& event) {
    if (std::holds_alternative<battle::Hit>(event)) return filter.hits;
    if (std::holds_alternative<battle::Healed>(event)) return filter.heals;
    if (std::holds_alternative<battle::Died>(event)) return filter.deaths;
    if (std::holds_alternative<battle::CastChanged>(event)) return filter.skills;
    if (std::holds_alternative<battle::BuffChanged>(event)) return filter.buffs;
    return filter.others || !(std::holds_alternative<battle::Spawned>(event) ||
                              std::holds_alternative<battle::Attacked>(event));
}

}  // namespace

CombatLog::CombatLog(BattleTimeline followed, std::size_t capacity)
    : HistoryReader(followed),
      capacity_(std::max<std::size_t>(capacity, 4)),
      rows_({.selection = uikit::SelectionMode::single, .follow_end = true}) {
    const std::size_t reserved = std::min<std::size_t>(capacity_, 100'000);
    entries_.reserve(reserved);
    shown_.reserve(reserved);
    rows_.set_keys({.key_of = [this](uikit::Index row) {
        return static_cast<uikit::RowKey>(forgotten_ + shown_[static_cast<std::size_t>(row)]);
    }});
}

const LogEntry& CombatLog::operator[](uikit::Index row) const {
    static const LogEntry empty;
    if (!UIKIT_EXPECT(row >= 0 && row < count(),
                      uikit::detail::concat("CombatLog: there is no row ", row,
                                            "; check it against count()")))
        return empty;
    return entries_[shown_[static_cast<std::size_t>(row)]];
}

void CombatLog::read(const battle::Battle& battle) {
    for (const battle::Event& event : battle.events()) {
        if (entries_.size() == capacity_) forget_oldest();
        if (passes(entries_.emplace_back(entry_of(battle, event)))) {
            shown_.push_back(entries_.size() - 1);
        }
    }
    rows_.set_count(count());
}

Tick CombatLog::forget_after(Tick last) {
    while (!entries_.empty() && entries_.back().tick > last) entries_.pop_back();
    while (!shown_.empty() && shown_.back() >= entries_.size()) shown_.pop_back();
    rows_.set_count(count());
    return last;
}

void CombatLog::forget_oldest() {
    rows_.set_count(count());
    const std::size_t count = capacity_ / 4;
    entries_.erase(entries_.begin(), entries_.begin() + static_cast<std::ptrdiff_t>(count));
    const std::size_t rows = std::erase_if(shown_, [&](std::size_t at) { return at < count; });
    for (std::size_t& at : shown_) at -= count;
    forgotten_ += count;
    rows_.remove(0, static_cast<uikit::Index>(rows));
}

bool CombatLog::passes(const LogEntry& entry) const {
    return kind_passes(filter_, entry.event) &&
           (!filter_.unit || filter_.unit == entry.unit || filter_.unit == entry.other) &&
           (wanted_.empty() ||
            wanted_.matches(line_of(entry, Wording(timeline().sim(), filter_.translator))));
}

void CombatLog::set_filter(const LogFilter& filter) {
    // With no search, the language changes no row.
    if (wanted_.empty()) filter_.translator = filter.translator;
    if (filter == filter_) return;
    filter_ = filter;
    wanted_ = uikit::SearchQuery(filter.text);
    rows_.rearrange([this] {
        shown_.clear();
        for (std::size_t at = 0; at < entries_.size(); ++at) {
            if (passes(entries_[at])) shown_.push_back(at);
        }
        return count();
    });
}

}  // namespace sim_bridge::battle_view
