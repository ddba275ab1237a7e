// uikit.List and uikit.Recycler.

#include <uikit/core/scope_exit.hpp>
#include <uikit/list/recycler.hpp>
#include <uikit/list/virtual_list.hpp>
#include <uikit/lua/detail/parts.hpp>

#include <algorithm>
#include <array>
#include <iterator>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

namespace uikit::detail::lua {
namespace {

struct List : VirtualList {
    using VirtualList::VirtualList;
    Kept view;  // that it shows, if any
};

struct Cells : Recycler {
    using Recycler::Recycler;
    bool updating = false;
};

struct RecyclerSpec {
    Function type_of{};
    Function create{};
    Function bind{};
    Function measure{};
    Function place{};
    Function hide{};
};

enum class ListEvent { near_edge, pulled_to_refresh, row_dragged, row_dropped, selection };

/// A ticket is one number, in which the cell is above the generation.
constexpr unsigned generation_bits = 32;

}  // namespace

template <>
inline constexpr const char* handle_name<List> = "uikit.List";
template <>
inline constexpr const char* handle_name<Cells> = "uikit.Recycler";

template <>
inline constexpr std::array names_of<Axis>{"vertical", "horizontal"};
template <>
inline constexpr std::array names_of<Align>{"start", "center", "end", "nearest"};
template <>
inline constexpr std::array names_of<Edge>{"start", "end"};
template <>
inline constexpr std::array names_of<SelectionMode>{"none", "single", "multiple"};
template <>
inline constexpr std::array names_of<Pick>{"replace", "toggle", "range", "add_range", "focus_only"};
template <>
inline constexpr std::array names_of<Move>{"up",      "down",      "left", "right",
                                           "page_up", "page_down", "home", "end"};
template <>
inline constexpr std::array names_of<RowPhase>{"resting", "arriving", "leaving", "moving", "held"};
template <>
inline constexpr std::array names_of<ListEvent>{"near_edge", "pulled_to_refresh", "row_dragged",
                                                "row_dropped", "selection"};

template <>
struct Fields<ListOptions> {
    static void each(ListOptions& options, auto field) {
        field("count", options.count, Count());
        field("row_size", options.row_size);
        field("axis", options.axis);
        field("spacing", options.spacing);
        field("padding", options.padding);
        field("overscan", options.overscan);
        field("measured", options.measured);
        field("columns", options.columns);
        field("cell_size", options.cell_size);
        field("stretch", options.stretch);
        field("selection", options.selection);
        field("follow_start", options.follow_start);
        field("follow_end", options.follow_end);
        field("loop", options.loop);
        field("snap", options.snap);
        field("glide_seconds", options.glide_seconds);
        field("near_rows", options.near_rows, Count());
        field("loading_rows", options.loading_rows, Count());
        field("rest_at_end", options.rest_at_end);
        field("header_size", options.header_size);
        field("skip_headers", options.skip_headers);
        field("motion_seconds", options.motion_seconds);
        field("overscroll", options.overscroll);
        field("pull_to_refresh", options.pull_to_refresh);
    }
};

template <>
struct Fields<Placement> {
    static void each(const Placement& place, auto field) {
        field("row", place.row, Row());
        field("x", place.x);
        field("y", place.y);
        field("width", place.width);
        field("height", place.height);
        field("sticky", place.sticky);
        field("phase", place.phase);
        field("progress", place.progress);
        const auto key = static_cast<std::int64_t>(place.key % max_whole);  // exact in LuaJIT too
        field("key", place.key != no_key ? std::optional(key) : std::nullopt);
    }
};

template <>
struct Fields<RecyclerSpec> {
    static void each(RecyclerSpec& spec, auto field) {
        field("type_of", spec.type_of);
        field("create", spec.create);
        field("bind", spec.bind);
        field("measure", spec.measure);
        field("place", spec.place);
        field("hide", spec.hide);
    }
};

namespace {

Result<std::shared_ptr<List>> new_list(ListOptions options) {
    if (options.measured && (options.columns != 0 || options.cell_size != 0))
        return refusal("the cells of a grid are equal, so leave measured off");
    if (options.snap == Align::nearest)
        return refusal(R"(snap must be "start", "center" or "end")");
    return std::make_shared<List>(options);
}

/// Whether a script may report a change that needs `rows` rows, and adds `more`.
Result<> may_report(const List& list, Index rows, Index more) {
    if (list.view) return refusal("the rows come from a view, so tell the view instead");
    if (rows > list.count())
        return refusal("the list has only ", list.count(), " rows; report every change to it");
    if (more > max_whole - list.count()) return refusal("a list holds at most 2^53 rows");
    return {};
}

Result<> set_row_count(List& self, Count count) {
    Result<> allowed = may_report(self, 0, 0);
    if (allowed) self.set_count(count);
    return allowed;
}

Result<> insert_rows(List& self, Row row, std::optional<Count> how_many) {
    const Index count = how_many.value_or(Count{1});
    Result<> allowed = may_report(self, row, count);
    if (allowed) self.insert(row, count);
    return allowed;
}

Result<> remove_rows(List& self, Row row, std::optional<Count> how_many) {
    const Index count = how_many.value_or(Count{1});
    Result<> allowed = may_report(self, row + count, 0);
    if (allowed) self.remove(row, count);
    return allowed;
}

Result<> move_row(List& self, Row from, Row to) {
    Result<> allowed = may_report(self, std::max<Index>(from, to) + 1, 0);
    if (allowed) self.move(from, to);
    return allowed;
}

void show_view(List& self, HandleOf<View> view) {
    self.view = view.value.keep();
    if (self.view) self.show(*view);
}

Result<> set_headers(List& self, std::span<const Row> headers) {
    if (self.options().loop) return refusal("a loop cannot have sections");
    std::vector<Index> rows(headers.begin(), headers.end());
    std::ranges::sort(rows);
    self.set_sections([rows = std::move(rows)](Index row) {
        const auto after = std::ranges::upper_bound(rows, row);
        return after == rows.begin() ? no_row : *std::prev(after);
    });
    return {};
}

Result<> measure_row(List& self, Row row, float size) {
    if (!self.options().measured) return refusal("make the list with measured = true");
    self.measure(row, size);
    return {};
}

Result<bool> grab_row(List& self, Row row, float x, float y) {
    if (self.options().loop) return refusal("a loop cannot be reordered");
    return self.grab(row, x, y);
}

Result<> select_all(List& self) {
    if (self.options().selection != SelectionMode::multiple)
        return refusal(R"(make the list with selection = "multiple")");
    self.selection().select_all();
    return {};
}

/// The first selected row from `from` on.
Row next_selected(const List& self, std::optional<Row> from) {
    const Index least = from.value_or(Row{0});
    const std::span<const RowRange> ranges = self.selection().ranges();
    const auto range = std::ranges::upper_bound(ranges, least, {}, &RowRange::end);
    return {range == ranges.end() ? no_row : std::max(range->first, least)};
}

std::tuple<Row, Count> visible_rows(const List& self) {
    const RowRange rows = self.visible();
    return {{rows.first}, {rows.end}};
}

/// A copy, since a finalizer may lay the list out again while these are pushed.
std::vector<Placement> placements(const List& self) {
    const std::span<const Placement> now = self.placements();
    return {now.begin(), now.end()};
}

std::shared_ptr<Subscription> subscribe_to_list(List& self, ListEvent event, Function listener) {
    Kept kept = listener.keep();
    const auto from_and_to = [&kept] {
        return [kept = std::move(kept)](const auto& drag) {
            tell(kept, Row{drag.from}, Row{drag.to});
        };
    };
    const auto nothing = [&kept] { return [kept = std::move(kept)] { tell(kept); }; };
    switch (event) {
        case ListEvent::near_edge:
            return handle(self.subscribe<NearEdge>(
                [kept = std::move(kept)](NearEdge reached) { tell(kept, reached.edge); }));
        case ListEvent::pulled_to_refresh:
            return handle(self.subscribe<PulledToRefresh>(nothing()));
        case ListEvent::row_dragged: return handle(self.subscribe<RowDragged>(from_and_to()));
        case ListEvent::row_dropped: return handle(self.subscribe<RowDropped>(from_and_to()));
        case ListEvent::selection: break;
    }
    return handle(self.selection().subscribe(nothing()));
}

Result<std::shared_ptr<Cells>> new_recycler(List& self, RecyclerSpec spec) {
    if (!spec.bind) return refusal("the option bind is required");
    RecyclerOptions options{
        .create = [kept = spec.create.keep()](std::size_t cell,
                                              int type) { tell(kept, Position{cell}, type); },
        .bind =
            [kept = spec.bind.keep()](std::size_t cell, Index row, Ticket ticket) {
                tell(kept, Position{cell}, Row{row},
                     std::int64_t{ticket.index} << generation_bits | ticket.generation);
            },
        .place = [kept = spec.place.keep()](
                     std::size_t cell,
                     const Placement& place) { tell(kept, Position{cell}, place); },
        .hide = [kept = spec.hide.keep()](std::size_t cell) { tell(kept, Position{cell}); },
    };
    if (spec.type_of)
        options.type_of = [kept = spec.type_of.keep()](Index row) {
            return ask<int>(kept, Row{row});
        };
    if (spec.measure) {
        options.measure = [kept = spec.measure.keep(),
                           estimate = self.options().row_size](std::size_t cell) {
            return ask<float, std::optional<float>>(kept, Position{cell}).value_or(estimate);
        };
    }
    return std::make_shared<Cells>(self, std::move(options));
}

Result<> update_cells(Cells& self) {
    if (std::exchange(self.updating, true))
        return refusal("it was called from one of the recycler's own functions");
    const ScopeExit done([&self] { self.updating = false; });
    self.update();
    return {};
}

std::optional<Position> cell_of(const Cells& self, Count ticket) {
    const std::optional<std::size_t> cell =
        self.cell_of({static_cast<std::uint32_t>(ticket >> generation_bits),
                      static_cast<std::uint32_t>(ticket)});
    if (!cell) return std::nullopt;
    return Position{*cell};
}

}  // namespace

void add_lists(lua_State* state) {
    using Seconds = std::optional<float>;
    add_functions(state, "uikit", ".", {{"list", method<new_list>}});
    add_type<List>(
        state,
        {
            {"set_viewport",
             [](List& self, float width, float height) { self.set_viewport(width, height); }},
            {"advance", [](List& self, float seconds) { self.advance(seconds); }},
            {"placements", method<placements>},
            {"measure", method<measure_row>},
            {"set_row_size", [](List& self, float size) { self.set_row_size(size); }},

            {"count", [](const List& self) { return self.count(); }},
            {"set_count", method<set_row_count>},
            {"insert", method<insert_rows>},
            {"remove", method<remove_rows>},
            {"move", method<move_row>},
            {"refresh",
             [](List& self, Row row, std::optional<Count> count) {
                 self.refresh(row, count.value_or(Count{1}));
             }},
            {"show", method<show_view>},
            {"set_headers", method<set_headers>},

            {"scroll_by", [](List& self, double pixels) { self.scroll_by(pixels); }},
            {"scroll_to",
             [](List& self, Row row, std::optional<Align> align, Seconds seconds) {
                 self.scroll_to(row, align.value_or(Align::start), seconds.value_or(0));
             }},
            {"step",
             [](List& self, Index rows, Seconds seconds) { self.step(rows, seconds.value_or(0)); }},
            {"drag", [](List& self, float pixels) { self.drag(pixels); }},
            {"release", [](List& self) { self.release(); }},
            {"scroll_to_fraction",
             [](List& self, double fraction) { self.scroll_to_fraction(fraction); }},
            {"fraction", [](const List& self) { return self.fraction(); }},
            {"visible", method<visible_rows>},
            {"row_at", [](const List& self, float x, float y) { return Row{self.row_at(x, y)}; }},
            {"content_size", [](const List& self) { return self.content_size(); }},
            {"at_start", [](const List& self) { return self.at_start(); }},
            {"at_end", [](const List& self) { return self.at_end(); }},
            {"set_refreshing",
             [](List& self, bool refreshing) { self.set_refreshing(refreshing); }},

            {"grab", method<grab_row>},
            {"carry", [](List& self, float x, float y) { self.carry(x, y); }},
            {"drop", [](List& self) { self.drop(); }},
            {"put_back", [](List& self) { self.put_back(); }},

            {"pick",
             [](List& self, Row row, std::optional<Pick> how) {
                 self.selection().pick(row, how.value_or(Pick::replace));
             }},
            {"navigate",
             [](List& self, Move move, std::optional<Pick> how) {
                 return self.navigate(move, how.value_or(Pick::replace));
             }},
            {"select_all", method<select_all>},
            {"clear_selection", [](List& self) { self.selection().clear(); }},
            {"is_selected",
             [](const List& self, Row row) { return self.selection().contains(row); }},
            {"selected", method<next_selected>},
            {"selected_count", [](const List& self) { return self.selection().count(); }},
            {"focus", [](const List& self) { return Row{self.selection().focus()}; }},

            {"subscribe", method<subscribe_to_list>},
            {"recycler", method<new_recycler>},
        });
    add_type<Cells>(
        state,
        {
            {"update", method<update_cells>},
            {"cell_of", method<cell_of>},
            {"row_of", [](const Cells& self, Position cell) { return Row{self.row_of(cell)}; }},
        });
}

}  // namespace uikit::detail::lua
