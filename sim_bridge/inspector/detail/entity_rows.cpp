#include <sim_bridge/inspector/detail/entity_rows.hpp>

#include <sim_bridge/state/schema.hpp>
#include <sim_bridge/state/snapshot.hpp>
#include <uikit/text/spelling.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

namespace sim_bridge::detail {
namespace {

constexpr std::size_t max_columns = 63;  // ImGui 1.86 has 64, and the key takes one
constexpr std::size_t rows_searched_per_frame = 500;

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

void set_sort_key(EntityRows::Shown& entry, const Namer& namer, const Value& cell) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    if (namer.is_named(cell)) {
        entry.text = namer.text(cell);
    } else if (cell.kind() == Kind::text || cell.kind() == Kind::variant) {
        entry.text = cell.to_string();
    } else if (cell.kind() == Kind::id) {
        entry.number = load<std::uint32_t>(cell.held().bytes());
    } else if (cell.kind() == Kind::optional) {
        entry.number = -infinity;
    } else {
        entry.number = cell.number().value_or(static_cast<double>(cell.size()));
        if (std::isnan(entry.number)) entry.number = infinity;
    }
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
    const auto entities = namer.entities();
    const auto weight = [&](const TableLayout& table) {
        return std::pair(!entities.empty() && entities.front().table == table.path,
                         namer.state().find(table.path).bytes().size());
    };
    return static_cast<std::size_t>(std::ranges::max_element(tables, {}, weight) - tables.begin());
}

void EntityRows::search(std::string_view query) {
    query_ = uikit::SearchQuery(query);
    auto condition = Condition::parse(query);
    condition_ = condition ? std::optional(*std::move(condition)) : std::nullopt;
    matches_.clear();
    cursor_ = 0;
    unsearched_ = std::numeric_limits<std::size_t>::max();
    stale_ = true;
}

void EntityRows::sort(Order order) {
    order_ = std::move(order);
    stale_ = true;
}

void EntityRows::update(const Namer& namer, const Value& table, bool changed) {
    if (changed) {
        rows_.clear();
        table.each([&](const Part& row) {
            if (row.value.kind() != Kind::optional || row.key) rows_.push_back(row);
        });
        unsearched_ = rows_.size();
    }
    const bool found_more = search_some(namer);
    if (std::exchange(stale_, false) || changed || found_more) arrange(namer);
}

bool EntityRows::search_some(const Namer& namer) {
    unsearched_ = query_.empty() ? 0 : std::min(unsearched_, rows_.size());
    bool differs = false;
    for (std::size_t left = rows_searched_per_frame; left > 0 && unsearched_ > 0; --left) {
        --unsearched_;
        if (cursor_ >= rows_.size()) cursor_ = 0;
        const Part& row = rows_[cursor_++];
        const Match found = match(namer, row);
        differs |= found == Match::none
                       ? matches_.erase(row_identity(row)) != 0
                       : matches_.insert_or_assign(row_identity(row), found).second;
    }
    return differs;
}

EntityRows::Match EntityRows::match(const Namer& namer, const Part& row) {
    if (condition_) return condition_->holds(namer, row.value) ? Match::by_cell : Match::none;
    text_ = namer.label(row);
    if (query_.matches(text_)) return Match::by_name;
    append_cells(text_, namer, row.value);
    return query_.matches(text_) ? Match::by_cell : Match::none;
}

void EntityRows::arrange(const Namer& namer) {
    shown_.clear();
    for (const Part& row : rows_) {
        const auto found = query_.empty() ? matches_.end() : matches_.find(row_identity(row));
        if (!query_.empty() && found == matches_.end()) continue;
        Shown& entry = shown_.emplace_back(Shown{&row});
        if (order_.by == Order::By::column)
            set_sort_key(entry, namer, row.value.find(order_.column));
        if (order_.by == Order::By::name) entry.text = namer.label(row);
        if (order_.by == Order::By::position && !query_.empty()) {
            entry.number = found->second == Match::by_name ? 0 : 1;
        }
        pad_last_number(entry.text);
    }
    if (order_.by != Order::By::position || !query_.empty()) {
        std::sort(shown_.begin(), shown_.end(), [](const Shown& a, const Shown& b) {
            return std::tie(a.number, a.text, a.row) < std::tie(b.number, b.text, b.row);
        });
    }
    if (order_.descending) std::reverse(shown_.begin(), shown_.end());
}

}  // namespace sim_bridge::detail
