#pragma once

#include <uikit/red_dot/detail/dot_slots.hpp>
#include <uikit/red_dot/dot.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <string_view>
#include <vector>

namespace uikit::detail {

/// Each node's last changes, and their causes.
///
/// A cause is known at the edit, and its effect only at the flush. So there is one current cause,
/// which the graph parks on the nodes that it queues, and takes up again when their turn comes.
class DotHistory {
public:
    explicit DotHistory(std::pmr::memory_resource* memory) : parked_(memory), logs_(memory) {}

    void begin_flush() noexcept { ++flush_; }
    /// Makes `cause`, acting on the node `origin`, the current cause.
    void blame(std::string_view cause, std::string_view origin) noexcept;

    void park_for_recount(DotSlot slot);
    /// Parks another cause, and leaves the current one as it is.
    void park_for_recount(DotSlot slot, std::string_view cause, std::string_view origin);
    void park_for_rewire(DotSlot slot);
    /// A node with no parked cause was marked by hand.
    void resume_recount(DotSlot slot, std::string_view name) noexcept;
    void resume_rewire(DotSlot slot) noexcept;
    /// Takes up the cause of the last change of an `any` collection, which is passing it on.
    void resume_last_change(DotSlot slot) noexcept;

    /// Notes that the current cause has sent a collection a difference.
    void reach(DotSlot collection, std::int64_t difference);
    /// Forgets what reached a collection, once that has been shown or has cancelled out.
    void settle(DotSlot collection) noexcept;
    void record(DotSlot slot, std::int64_t before, std::int64_t after, DotKind kind);
    void forget(DotSlot slot) noexcept;

    /// Newest first.
    [[nodiscard]] std::vector<DotChange> changes(DotSlot slot) const;

private:
    struct Cause {
        ShortName what;
        ShortName origin;
    };
    /// What has reached a collection. A rewire takes values out and puts most of them back, so it
    /// is the cause only if something `moved` in all.
    struct Arrivals {
        Cause first_change;
        std::size_t changes = 0;
        Cause rewire;
        std::int64_t moved = 0;
    };
    struct Parked {
        std::optional<Cause> recount;
        Cause rewire;
        Arrivals arrivals;
    };
    struct Entry {
        std::uint64_t flush = 0;
        std::int64_t before = 0;
        std::int64_t after = 0;
        DotKind kind_before = DotKind::plain;
        DotKind kind = DotKind::plain;
        Cause cause;
        std::size_t others = 0;
    };
    struct Log {
        std::array<Entry, 8> entries{};  // newest first
        std::size_t size = 0;
    };

    SideTable<Parked> parked_;
    SideTable<Log> logs_;
    Cause current_;
    bool rewiring_ = false;
    std::uint64_t flush_ = 0;
};

}  // namespace uikit::detail
