#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/list/detail/row_map.hpp>
#include <uikit/list/rows.hpp>

#include <cstddef>
#include <memory_resource>
#include <optional>

namespace uikit::detail {

/// The host's keys for the rows that were drawn, measured or picked. A host that sorts its data
/// before it calls `rearrange` can no longer say which items those rows showed.
class KnownKeys {
public:
    using KeyOf = CallbackRef<RowKey(Index)>;
    static constexpr std::size_t most_known = 262'144;

    explicit KnownKeys(std::pmr::memory_resource* memory) : known_(memory, 2 * first_trim) {}

    [[nodiscard]] std::optional<RowKey> find(Index row) const noexcept;
    /// Whether the host still gives every known row the same key.
    [[nodiscard]] bool agree_with(KeyOf key_of) const;

    /// Skips a range that is too long, so that selecting all of a huge list stays O(1).
    void read(RowRange rows, KeyOf key_of);
    void apply(const RowChange& change);
    /// Forgets the rows that are not `needed`, but only once there are twice as many as last time.
    void trim(CallbackRef<bool(Index)> needed);
    void clear() noexcept { known_.clear(); }

private:
    static constexpr Index most_in_one_read = 65'536;
    static constexpr std::size_t first_trim = 256;

    RowMap<RowKey> known_;
    std::size_t trim_at_ = first_trim;
};

}  // namespace uikit::detail
