#pragma once

#include <sim_bridge/battle/battle.hpp>
#include <sim_bridge/battle_view/history_reader.hpp>
#include <sim_bridge/battle_view/wording.hpp>
#include <uikit/list/virtual_list.hpp>
#include <uikit/search/search_query.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// Threads: use a log only on the thread that owns its timeline.

namespace sim_bridge::battle_view {

/// One event of the battle, with what its line of text needs.
struct LogEntry {
    Tick tick = 0;
    battle::Event event{};
    Entity unit{};   ///< The unit that the event is about, if any.
    Entity other{};  ///< Who did it to that unit, or whom that unit attacked.
    /// The two units' types, which the battle forgets when they leave the field.
    battle::RuleIndex unit_type = battle::no_rule;
    battle::RuleIndex other_type = battle::no_rule;
};

/// "Knight 3 hits Wolf 12 for 17.5 (Slash)"
[[nodiscard]] std::string line_of(const LogEntry& entry, const Wording& words);

/// Which entries a `CombatLog` shows.
struct LogFilter {
    bool hits = true;
    bool heals = true;
    bool deaths = true;
    bool skills = true;
    bool buffs = true;
    bool others = false;  ///< Arrivals and swings. Rejections, players and the ending always pass.
    Entity unit{};        ///< Only what involves this unit, unless it is empty.
    std::string text{};   ///< Only lines that match this text, as a `uikit::SearchQuery`.
    uikit::Translator translator{};  ///< Words the lines in which `text` is looked for.

    friend bool operator==(const LogFilter&, const LogFilter&) = default;
};

/// The events of a timeline's history, oldest first, as the rows of a virtual list.
class CombatLog final : public HistoryReader {
public:
    /// The log keeps `capacity` entries of about 200 bytes, and forgets the oldest quarter when it
    /// is full. Up to 100,000 are reserved at once.
    explicit CombatLog(BattleTimeline followed, std::size_t capacity = 100'000);

    [[nodiscard]] const LogFilter& filter() const noexcept { return filter_; }
    /// Costs O(entries) if the filter differs. The reader's place and selection stay with their
    /// entries.
    void set_filter(const LogFilter& filter);
    /// The same without a hitch: call it each frame. It tests as many entries as the timeline's
    /// `budget` allows, and the rows change once it has tested all.
    void filter_gradually(const LogFilter& filter);
    /// Whether that or `catch_up` has work left, so that a game which sleeps should draw again.
    [[nodiscard]] bool busy() const noexcept { return behind() || sifted_.has_value(); }

    /// The list of the entries that pass the filter. The log keeps its count up to date.
    [[nodiscard]] uikit::VirtualList& rows() noexcept { return rows_; }
    [[nodiscard]] uikit::Index count() const noexcept { return std::ssize(shown_); }
    /// A row's entry, valid until the timeline moves or the log changes. A row that is not there is
    /// a mistake, and gives an empty entry.
    [[nodiscard]] const LogEntry& operator[](uikit::Index row) const;

private:
    void read(const battle::Battle& battle) override;
    Tick forget_after(Tick last) override;
    void forget_oldest();
    [[nodiscard]] bool passes(const LogEntry& one) const;
    void apply_filter(const LogFilter& filter, WorkBudget& budget);
    [[nodiscard]] const LogEntry& entry(std::uint64_t number) const {
        return entries_[static_cast<std::size_t>(number % capacity_)];
    }

    // Entries are numbered as they come, and those from `first_` up to `end_` are kept.
    std::size_t capacity_;
    std::vector<LogEntry> entries_;  // a ring
    std::uint64_t first_ = 0;
    std::uint64_t end_ = 0;
    std::vector<std::uint64_t> shown_;
    std::optional<std::uint64_t> sifted_;  // while a new filter has tested only those before it
    std::vector<std::uint64_t> passed_;    // of those
    std::uint64_t frame_mark_ = 0;
    LogFilter filter_;
    uikit::SearchQuery wanted_;
    uikit::VirtualList rows_;
};

}  // namespace sim_bridge::battle_view
