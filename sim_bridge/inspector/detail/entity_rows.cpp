#include <sim_bridge/inspector/detail/entity_rows.hpp>

#include <sim_bridge/inspector/detail/panel_context.hpp>
#include <sim_bridge/state/schema.hpp>
#include <sim_bridge/state/snapshot.hpp>
#include <uikit/text/spelling.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>
#include <utility>

namespace sim_bridge::detail {
namespace {

constexpr std::size_t max_columns = 63;  // ImGui 1.86 has 64, and the key takes one
// What reading rows may cost in a frame, and what one costs, as a `WorkBudget` counts.
constexpr std::size_t reading_per_frame = 384U << 10U;
constexpr std::size_t cost_of_all_cells = 3072;
constexpr std::size_t cost_of_one_cell = 768;

const Type& without_optional(const Schema& schema, const Type& type) {
    return type.kind == Kind::optional ? schema.of(type.members[0]) : type;
}

/// Visits what lies under nested records, optional ones too, until `visit` returns false.
bool each_nested(const Schema& schema, const Type& type, const std::string& path,
                 uikit::CallbackRef<bool(const std::string&, const Type&)> visit) {
    const Type& held = without_optional(schema, type);
    constexpr std::size_t longest_path = 100;  // ends a type that can hold itself
    if (held.kind != Kind::record || held.members.empty() || path.size() > longest_path) {
        return visit(path, held);
    }
    return std::ranges::all_of(held.members, [&](const Member& member) {
        return each_nested(schema, schema.of(member),
                           path + (path.empty() ? "" : ".") + member.name, visit);
    });
}

/// Appends a line for each cell, without the names of the fields.
void append_cells(std::string& out, const Namer& namer, const Value& value) {
    if (value.kind() != Kind::record || namer.is_named(value))
        return namer.append_text(out += '\n', value);
    value.each([&](const Part& field) { append_cells(out, namer, field.value); });
}

bool sorts_as_text(const Namer& namer, const Value& cell) {
    return cell.kind() == Kind::text || cell.kind() == Kind::variant || namer.is_named(cell);
}

double sort_number(const Value& cell) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    if (cell.kind() == Kind::id) return load<std::uint32_t>(cell.held().bytes());
    if (cell.kind() == Kind::optional) return -infinity;
    const double number = cell.number().value_or(static_cast<double>(cell.size()));
    return std::isnan(number) ? infinity : number;
}

/// Pads the number that ends a name, so that "Wolf 9" sorts before "Wolf 10".
void pad_last_number(std::string& name) {
    const std::size_t start = name.find_last_not_of("0123456789") + 1;
    constexpr std::size_t digits = 10;
    if (start < name.size())
        name.insert(start, digits - std::min(name.size() - start, digits), '0');
}

std::uint64_t row_identity(const Part& row) {
    return row.key ? hash_bytes(row.key.bytes()) : row.index;
}

}  // namespace

std::vector<TableLayout> find_tables(const Value& root) {
    const Schema& schema = root.schema();
    std::vector<TableLayout> tables;
    constexpr std::size_t most_fields = 10'000;
    constexpr std::size_t most_tables = 256;
    std::size_t fields = 0;
    each_nested(schema, root.type(), "", [&](const std::string& path, const Type& type) {
        if (type.kind == Kind::map || type.kind == Kind::list) {
            const Type& row = without_optional(schema, schema.of(type.members.back()));
            if (type.kind == Kind::map || row.kind == Kind::record || row.kind == Kind::variant) {
                TableLayout& table = tables.emplace_back(TableLayout{path});
                each_nested(schema, row, "", [&](const std::string& column, const Type&) {
                    table.columns.push_back(column);
                    return table.columns.size() < max_columns;
                });
            }
        }
        return ++fields < most_fields && tables.size() < most_tables;
    });
    return tables;
}

std::size_t main_table(const Namer& namer, std::span<const TableLayout> tables) {
    std::optional<std::string_view> first;
    namer.each_entity(
        [&](std::string_view table, const EntityFields& /*fields*/) {
            if (!first) first = table;
            return false;
        },
        [](const EntityRow& /*row*/) {});
    const auto weight = [&](const TableLayout& table) {
        return std::pair(first == table.path, namer.state().find(table.path).bytes().size());
    };
    return static_cast<std::size_t>(std::ranges::max_element(tables, {}, weight) - tables.begin());
}

void EntityRows::search(std::string_view query) {
    query_ = uikit::SearchQuery(query);
    auto condition = Condition::parse(query);
    condition_ = condition ? std::optional(*std::move(condition)) : std::nullopt;
    readings_.clear();
    cursor_ = 0;
    reread();
    stale_ = true;
}

void EntityRows::sort(Order order) {
    order_ = std::move(order);
    reread();
    stale_ = true;
}

std::size_t EntityRows::update(const Namer& namer, const Value& table, bool changed) {
    if (changed) {
        rows_.assign(table);
        reread();
    }
    const bool needs_words = !query_.empty() || order_.by != Order::By::position;
    unread_ = needs_words ? std::min(unread_, rows_.size()) : 0;
    const std::size_t cost = !query_.empty() && !condition_ ? cost_of_all_cells : cost_of_one_cell;
    const std::size_t count = std::min(unread_, reading_per_frame / cost);
    const bool has_news = read_some(namer, count);
    if (std::exchange(ranks_are_stale_, false)) rank_texts();
    if (std::exchange(stale_, false) || changed || has_news) arrange(namer);
    return count * cost;
}

std::optional<std::size_t> EntityRows::place_of(const Value& row) const {
    const std::optional<std::size_t> index = rows_.holding(row.bytes());
    if (!index || rows_[*index].value.bytes().data() != row.bytes().data()) return std::nullopt;
    const auto found = std::ranges::find(shown_, *index, &Shown::row);
    if (found == shown_.end()) return std::nullopt;
    return static_cast<std::size_t>(found - shown_.begin());
}

bool EntityRows::read_some(const Namer& namer, std::size_t count) {
    bool has_news = false;
    for (unread_ -= count; count > 0; --count) {
        if (cursor_ >= rows_.size()) {
            // A row that two rounds have missed has gone.
            std::erase_if(readings_,
                          [&](const auto& one) { return round_ - one.second.round > 1; });
            ++round_;
            cursor_ = 0;
        }
        has_news |= read(namer, rows_[cursor_++]);
    }
    return has_news;
}

bool EntityRows::read(const Namer& namer, const Part& row) {
    const Match found = query_.empty() ? Match::by_cell : match(namer, row);
    text_.clear();
    if (found != Match::none && order_.by == Order::By::name) text_ = namer.label(row);
    if (found != Match::none && order_.by == Order::By::column) {
        const Value cell = row.value.find(order_.column);
        if (sorts_as_text(namer, cell))
            text_ = namer.is_named(cell) ? namer.text(cell) : cell.to_string();
    }
    if (found == Match::none || (query_.empty() && text_.empty()))
        return readings_.erase(row_identity(row)) != 0;

    pad_last_number(text_);
    Reading& reading = readings_[row_identity(row)];
    reading.round = round_;
    const bool is_new_text = keep_if_new(reading.sort_text, text_);
    ranks_are_stale_ |= is_new_text;
    return keep_if_new(reading.match, found) || is_new_text;
}

EntityRows::Match EntityRows::match(const Namer& namer, const Part& row) {
    if (condition_) return condition_->holds(namer, row.value) ? Match::by_cell : Match::none;
    text_ = namer.label(row);
    if (query_.matches(text_)) return Match::by_name;
    append_cells(text_, namer, row.value);
    return query_.matches(text_) ? Match::by_cell : Match::none;
}

void EntityRows::rank_texts() {
    std::vector<Reading*> sorted;
    sorted.reserve(readings_.size());
    for (auto& [identity, reading] : readings_) sorted.push_back(&reading);
    std::ranges::sort(sorted, {}, &Reading::sort_text);
    std::uint32_t rank = 0;
    for (std::size_t i = 0; i < sorted.size(); ++i) {
        if (i == 0 || sorted[i]->sort_text != sorted[i - 1]->sort_text) ++rank;
        sorted[i]->rank = rank;
    }
}

void EntityRows::arrange(const Namer& namer) {
    const bool by_position = order_.by == Order::By::position;
    const Column column = order_.by == Order::By::column ? Column(rows_, order_.column) : Column();
    const bool takes_all =
        by_position && query_.empty() &&
        (rows_.size() == 0 || rows_[0].key || rows_[0].value.type().kind != Kind::optional);
    const auto is_before = [](const Shown& a, const Shown& b) {
        return std::tie(a.number, a.rank, a.row) < std::tie(b.number, b.rank, b.row);
    };
    shown_.clear();
    for (std::uint32_t index = 0; index < rows_.size(); ++index) {
        if (takes_all) {
            shown_.push_back({.row = index});
            continue;
        }
        const Part row = rows_[index];
        if (row.value.kind() == Kind::optional && !row.key) continue;
        const auto reading = readings_.find(row_identity(row));
        const bool is_read = reading != readings_.end();
        if (!is_read && !query_.empty()) continue;
        Shown& entry = shown_.emplace_back(Shown{.row = index});
        const Value cell = column.in(row.value);
        if (by_position) {
            entry.number = is_read && reading->second.match == Match::by_name ? 0 : 1;
        } else if (order_.by == Order::By::name || sorts_as_text(namer, cell)) {
            entry.rank = is_read ? reading->second.rank : UINT32_MAX;
        } else {
            entry.number = sort_number(cell);
        }
    }
    if (!takes_all) std::sort(shown_.begin(), shown_.end(), is_before);
    if (order_.descending) std::reverse(shown_.begin(), shown_.end());
}

}  // namespace sim_bridge::detail
