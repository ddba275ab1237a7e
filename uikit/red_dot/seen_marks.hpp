#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/red_dot/red_dots.hpp>

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

// Threads: the graph's.

namespace uikit {

/// Modules that are lit until the player has seen them, which `RedDots::mark_seen` says, for one
/// module or a whole collection.
///
/// What was seen is kept by name, also for marks that this run never adds. Each `add` takes an
/// optional `count`, which gives the value while the mark is unseen; otherwise that is 1. The
/// modules are removed with this object. The graph must outlive every call but the destructor.
class SeenMarks {
public:
    explicit SeenMarks(RedDots& dots) noexcept : dots_(dots) {}
    SeenMarks(const SeenMarks&) = delete;
    SeenMarks& operator=(const SeenMarks&) = delete;

    /// Once seen, it stays dark.
    Dot add_once(std::string_view name, ModuleOptions options = {}, RedDots::Counter count = {});

    /// Lit while its version is not the one that was seen. Dark until `set_version` gives one.
    Dot add_versioned(std::string_view name, ModuleOptions options = {},
                      RedDots::Counter count = {});
    void set_version(Dot mark, std::int64_t version);

    /// Once seen, it stays dark until the time `returns_at(now)`, such as the next daily reset.
    /// Dark until `set_time` is first called.
    Dot add_timed(std::string_view name, Callback<std::int64_t(std::int64_t now)> returns_at,
                  ModuleOptions options = {}, RedDots::Counter count = {});
    /// The host's clock, in any unit that holds across runs. O(1) unless a mark returns or the
    /// clock goes back, so it may be called every frame.
    void set_time(std::int64_t now);

    /// Makes one mark unseen again, or all, as for a new account.
    void forget(Dot mark);
    void forget_all();

    /// Keeps what was seen in a `SaveGame`. This object must outlive the section.
    [[nodiscard]] SaveSection save_section();

private:
    enum class Kind { once, versioned, timed };

    /// What the player saw. It has an entry for each kind, since a mark's kind may change.
    struct Sighting {
        bool once = false;
        std::optional<std::int64_t> version{};
        std::optional<std::int64_t> until{};
    };
    using Sightings = std::map<std::string, Sighting, std::less<>>;

    struct Mark {
        Kind kind = Kind::once;
        std::optional<std::int64_t> version{};
        Callback<std::int64_t(std::int64_t)> returns_at{};
        RedDots::Counter count{};
        Subscription seen{};
        ScopedDot module{};
    };
    using Marks = std::map<std::string, Mark, std::less<>>;

    Dot add(std::string_view name, ModuleOptions options, Mark mark);
    [[nodiscard]] Marks::value_type* find(Dot mark);
    [[nodiscard]] bool unseen(const Marks::value_type& entry) const;
    void see(const Marks::value_type& entry);
    void replace(Sightings sightings);
    void find_next_return();

    RedDots& dots_;
    Sightings sightings_;
    Marks marks_;
    std::optional<std::int64_t> now_;
    std::int64_t next_return_ = INT64_MAX;
};

}  // namespace uikit
