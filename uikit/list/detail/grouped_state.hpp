#pragma once

#include <uikit/list/detail/key_set.hpp>
#include <uikit/list/detail/tree_state.hpp>
#include <uikit/list/detail/view_state.hpp>

#include <cstddef>
#include <memory_resource>
#include <optional>
#include <vector>

namespace uikit::detail {

/// The work behind `GroupedView`. The view sorts by group first, so a group's items are one run of
/// its rows. Every group has a node, whose children are that run. The
/// rows of a view with no groups are one run, beneath the root.
class GroupedState final : public TreeState {
public:
    explicit GroupedState(ViewState& view);

    [[nodiscard]] const ViewState* view() const noexcept override { return view_; }
    [[nodiscard]] Item item_at(Index row, RowKey under) const noexcept override;
    void each_run(VisitRun visit) const override;
    [[nodiscard]] bool has_headers() const noexcept override { return true; }
    void find_keys(KeySet& keys, Found found) const override;
    void settle() override;
    void forget_edits() noexcept override;
    void open_to_depth(int depth) override;

    [[nodiscard]] Index view_row(Index row) const noexcept;
    [[nodiscard]] std::optional<std::size_t> find_item(Index row) const noexcept;
    [[nodiscard]] std::optional<GroupKey> group(Index row) const noexcept;
    [[nodiscard]] Index header_row(GroupKey group) const noexcept;
    Index reveal(Index view_row);

private:
    struct Run {
        std::optional<GroupKey> group;
        Index first = 0;  // row of the view
    };
    /// Which groups are open: all that are not `toggled`, or the reverse.
    struct Openness {
        bool all_open = true;
        KeySet toggled;
    };

    [[nodiscard]] RowKey child_key(const Node& parent, Index index) const override;
    [[nodiscard]] Index children_of(RowKey key) const override;
    void note_toggle(const Node& node) override;

    [[nodiscard]] Openness& openness() noexcept { return searching_ ? in_search_ : usually_; }
    [[nodiscard]] Seed seed_for(GroupKey group, std::size_t run, Index items) noexcept;
    [[nodiscard]] std::optional<GroupKey> group_at(Index view_row) const noexcept;
    /// Where in `runs_` the group's run is, or belongs.
    [[nodiscard]] std::size_t run_of(std::optional<GroupKey> group) const noexcept;
    /// The view's row at which a run starts. `run` may be the number of runs.
    [[nodiscard]] Index start_of(std::size_t run) const noexcept;
    [[nodiscard]] Index view_row_of(const Node& parent, Index index) const noexcept;
    [[nodiscard]] TreeNodes::Spot spot_of(Index view_row) const noexcept;

    void follow(const SourceEvent& event);
    void follow(const RowChange& change);
    void move_item(Index from, Index to);
    /// Counts one more row in a group, or one less.
    void resize_run(std::optional<GroupKey> group, Index by);
    /// The group's node, which is added if need be.
    Node& add_group(std::optional<GroupKey> group);
    void remove_if_empty(const Node& group);
    void regroup();
    void find_runs();

    ViewState* view_;
    std::pmr::vector<Run> runs_;  // ascending, none of them empty
    Index view_rows_ = 0;         // where the last run ends
    Openness usually_;
    Openness in_search_;
    bool searching_ = false;
    Subscription events_;
};

}  // namespace uikit::detail
