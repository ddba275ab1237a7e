#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/events/tracked.hpp>
#include <uikit/red_dot/red_dots.hpp>

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

namespace uikit {

/// Modules that are lit until the player has seen them. `RedDots::mark_seen` dismisses one, or all
/// below a collection, and `RedDots::reset` makes them all unseen again.
///
/// What was seen is kept by name, also for marks that this run never adds. Each `add` takes an
/// optional `count`, which gives the value while the mark is unseen; otherwise that is 1. The
/// modules are removed with this object. The graph must outlive every call but the destructor. Use
/// it only on the thread that owns its `RedDots`.
class SeenMarks {
public:
    explicit SeenMarks(RedDots& dots);
    SeenMarks(const SeenMarks&) = delete;
    SeenMarks& operator=(const SeenMarks&) = delete;

    /// Adds a mark that stays dark for good once it is seen.
    Dot add_once(std::string_view name, ModuleOptions options = {}, RedDots::Counter count = {});

    /// Adds a mark that is lit while its version is not the one that was seen. The mark is dark
    /// until `set_version` gives it a version.
    Dot add_versioned(std::string_view name, ModuleOptions options = {},
                      RedDots::Counter count = {});
    /// Gives a mark from `add_versioned` the version of the content that it stands for.
    void set_version(Dot mark, std::int64_t version);

    /// Adds a mark that, once seen, stays dark until the time `returns_at(now)`, such as the next
    /// daily reset. The mark is dark until `set_time` is first called. If it was seen under a clock
    /// that was ahead, it returns on time by the right clock, or at once if that is in an earlier
    /// period.
    Dot add_timed(std::string_view name, Callback<std::int64_t(std::int64_t now)> returns_at,
                  ModuleOptions options = {}, RedDots::Counter count = {});
    /// Gives the host's time, in any unit that holds across runs. Call it every frame: it costs
    /// only the marks that return. The first call, and a time before the last one, cost every mark.
    void set_time(std::int64_t now);

    /// Makes a mark unseen again.
    void forget(Dot mark);
    /// Makes every mark unseen again, including those that this run has not added.
    void forget_all();

    /// A section that keeps what was seen in a `SaveGame`. This object must outlive the section.
    [[nodiscard]] SaveSection save_section();

private:
    enum class Kind { once, versioned, timed };

    /// What the player saw. It has an entry for each kind, since a mark's kind may change.
    struct Sighting {
        bool once = false;
        std::optional<std::int64_t> version{};
        std::optional<std::int64_t> until{};
        std::optional<std::int64_t> at{};   // when a timed mark was seen; older saves lack it
        std::optional<std::int64_t> due{};  // `until` by a clock that has since been behind `at`
    };
    using Sightings = std::map<std::string, Sighting, std::less<>>;

    struct Mark {
        Kind kind = Kind::once;
        std::optional<std::int64_t> version{};
        Callback<std::int64_t(std::int64_t)> returns_at{};
        RedDots::Counter count{};
        Tracked tracked{"SeenMarks"};
        bool unseen = false;
        Subscription seen{};
        ScopedDot module{};
    };
    using Marks = std::map<std::string, Mark, std::less<>>;

    Dot add(std::string_view name, ModuleOptions options, Mark mark);
    [[nodiscard]] Marks::value_type* find(Dot mark);
    [[nodiscard]] const Sighting& sighting(std::string_view name) const;
    [[nodiscard]] bool unseen(const Marks::value_type& entry) const;
    void see(Marks::value_type& entry);
    void replace(Sightings sightings);
    void follow_clock(const Marks::value_type& entry, std::optional<std::int64_t> before);
    void update(Marks::value_type& entry);

    RedDots& dots_;
    Sightings sightings_;
    Marks marks_;
    std::optional<std::int64_t> now_;
    // When a timed mark may next change, and its key in `marks_`. An outdated entry is harmless.
    std::set<std::pair<std::int64_t, std::string_view>> alarms_;
    Subscription reset_;
};

}  // namespace uikit
