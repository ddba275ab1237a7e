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
constexpr std::size_t rows_searched_per_frame = 1000;

/// Visits what lies under nested records.
void each_nested(const Schema& schema, const Type& type, const std::string& path,
                 uikit::CallbackRef<void(const std::string&, const Type&)> visit) {
    if (type.kind != Kind::record) return visit(path, type);
    for (const Member& member : type.members) {
        each_nested(schema, schema.of(member), path + (path.empty() ? "" : ".") + member.name,
                    visit);
    }
}

std::uint64_t row_identity(const Part& row) {
    return row.key ? hash_bytes(row.key.bytes()) : row.index;
}

}  // namespace

std::vector<TableLayout> find_tables(const Value& root) {
    const Schema& schema = root.schema();
    std::vector<TableLayout> tables;
    each_nested(schema, root.type(), "", [&](const std::string& path, const Type& type) {
        if (type.kind != Kind::map && type.kind != Kind::list) return;
        const Type& row = schema.of(type.members.back());
        if (type.kind == Kind::list && row.kind != Kind::record && row.kind != Kind::variant)
            return;
        TableLayout& table = tables.emplace_back(TableLayout{path});
        each_nested(schema, row, "", [&](const std::string& column, const Type&) {
            if (table.columns.size() < max_columns) table.columns.push_back(column);
        });
    });
    return tables;
}

void EntityRows::search(std::string_view query) {
    query_ = uikit::SearchQuery(query);
    auto condition = Condition::parse(uikit::detail::trim(query));
    condition_ = condition ? std::optional(*std::move(condition)) : std::nullopt;
    matching_.clear();
    cursor_ = 0;
    unsearched_ = std::numeric_limits<std::size_t>::max();
    stale_ = true;
}

void EntityRows::sort(std::optional<std::string> column, bool descending) {
    column_ = std::move(column);
    descending_ = descending;
    stale_ = true;
}

void EntityRows::update(const TableLayout& layout, const Value& table, bool changed) {
    if (changed) {
        rows_.clear();
        table.each([&](const Part& row) { rows_.push_back(row); });
        unsearched_ = rows_.size();
    }
    const bool found_more = search_some(layout);
    if (std::exchange(stale_, false) || changed || found_more) arrange();
}

bool EntityRows::search_some(const TableLayout& layout) {
    unsearched_ = query_.empty() ? 0 : std::min(unsearched_, rows_.size());
    bool differs = false;
    for (std::size_t left = rows_searched_per_frame; left > 0 && unsearched_ > 0; --left) {
        --unsearched_;
        if (cursor_ >= rows_.size()) cursor_ = 0;
        const Part& row = rows_[cursor_++];
        const std::uint64_t identity = row_identity(row);
        differs |= matches(layout, row) ? matching_.insert(identity).second
                                        : matching_.erase(identity) != 0;
    }
    return differs;
}

bool EntityRows::matches(const TableLayout& layout, const Part& row) {
    if (condition_) return condition_->holds(row.value);
    text_.clear();
    row.append_to(text_);
    for (const std::string& column : layout.columns) {
        row.value.find(column).append_string(text_ += '\n');
    }
    return query_.matches(text_);
}

void EntityRows::arrange() {
    shown_.clear();
    for (const Part& row : rows_) {
        if (!query_.empty() && !matching_.contains(row_identity(row))) continue;
        Shown& entry = shown_.emplace_back(Shown{&row, 0, {}});
        if (!column_) continue;
        const Value cell = row.value.find(*column_).held();
        switch (cell.kind()) {
            case Kind::text: entry.text = cell.bytes().substr(sizeof(Count)); break;
            case Kind::id: entry.number = load<std::uint32_t>(cell.bytes()); break;
            case Kind::variant: entry.text = cell.bytes(); break;
            case Kind::optional: entry.number = -std::numeric_limits<double>::infinity(); break;
            default: entry.number = cell.number().value_or(static_cast<double>(cell.size()));
        }
        if (std::isnan(entry.number)) entry.number = std::numeric_limits<double>::infinity();
    }
    if (column_) {
        std::sort(shown_.begin(), shown_.end(), [](const Shown& a, const Shown& b) {
            return std::tie(a.number, a.text, a.row) < std::tie(b.number, b.text, b.row);
        });
    }
    if (descending_) std::reverse(shown_.begin(), shown_.end());
}

}  // namespace sim_bridge::detail
