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
        return static_cast<uikit::RowKey>(shown_[static_cast<std::size_t>(row)]);
    }});
}

const LogEntry& CombatLog::operator[](uikit::Index row) const {
    static const LogEntry empty;
    if (!UIKIT_EXPECT(row >= 0 && row < count(),
                      uikit::detail::concat("CombatLog: there is no row ", row,
                                            "; check it against count()")))
        return empty;
    return entry(shown_[static_cast<std::size_t>(row)]);
}

void CombatLog::read(const battle::Battle& battle) {
    for (const battle::Event& event : battle.events()) {
        if (end_ - first_ == capacity_) forget_oldest();
        const auto place = static_cast<std::size_t>(end_ % capacity_);
        if (place == entries_.size()) entries_.emplace_back();
        entries_[place] = entry_of(battle, event);
        if (passes(entries_[place])) shown_.push_back(end_);
        ++end_;
    }
    rows_.set_count(count());
}

Tick CombatLog::forget_after(Tick last) {
    while (end_ > first_ && entry(end_ - 1).tick > last) --end_;
    for (std::vector<std::uint64_t>* numbers : {&shown_, &passed_})
        numbers->erase(std::ranges::lower_bound(*numbers, end_), numbers->end());
    if (sifted_) sifted_ = std::min(*sifted_, end_);
    rows_.set_count(count());
    return last;
}

void CombatLog::forget_oldest() {
    rows_.set_count(count());
    const uikit::Index before = count();
    first_ += capacity_ / 4;
    for (std::vector<std::uint64_t>* numbers : {&shown_, &passed_})
        numbers->erase(numbers->begin(), std::ranges::lower_bound(*numbers, first_));
    if (sifted_) sifted_ = std::max(*sifted_, first_);
    rows_.remove(0, before - count());
}

bool CombatLog::passes(const LogEntry& one) const {
    return kind_passes(filter_, one.event) &&
           (!filter_.unit || filter_.unit == one.unit || filter_.unit == one.other) &&
           (wanted_.empty() ||
            wanted_.matches(line_of(one, Wording(timeline().sim(), filter_.translator))));
}

void CombatLog::set_filter(const LogFilter& filter) {
    WorkBudget unlimited;
    apply_filter(filter, unlimited);
}

void CombatLog::filter_gradually(const LogFilter& filter) {
    timeline()->budget().begin_frame(frame_mark_);
    apply_filter(filter, timeline()->budget());
}

void CombatLog::apply_filter(const LogFilter& filter, WorkBudget& budget) {
    // With no search, the language changes no row.
    if (wanted_.empty()) filter_.translator = filter.translator;
    if (filter != filter_) {
        filter_ = filter;
        wanted_ = uikit::SearchQuery(filter.text);
        sifted_ = first_;
        passed_.clear();
    }
    if (!sifted_) return;
    const std::size_t cost = wanted_.empty() ? 8 : 512;
    for (std::uint64_t& next = *sifted_; next < end_; ++next) {
        if (!budget.take(cost)) return;
        if (passes(entry(next))) passed_.push_back(next);
    }
    sifted_.reset();
    rows_.rearrange([this] {
        shown_.assign(passed_.begin(), passed_.end());
        return count();
    });
    passed_.clear();
}

}  // namespace sim_bridge::battle_view
