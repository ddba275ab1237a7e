#include <uikit/tables/detail/table_data.hpp>

#include <uikit/io/json.hpp>
#include <uikit/tables/detail/dates.hpp>
#include <uikit/tables/detail/formula_errors.hpp>
#include <uikit/text/decimal.hpp>
#include <uikit/text/spelling.hpp>

#include <algorithm>
#include <functional>
#include <numeric>

namespace uikit::tables::detail {
namespace {

std::uint32_t hash_of_key(std::string_view key) {
    return static_cast<std::uint32_t>(std::hash<std::string_view>{}(key));
}

void link_column(TableData& table, std::size_t column, Problems& problems) {
    ColumnData& data = table.columns[column];
    const TableData& target = *data.target;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> links;  // to, from
    std::vector<std::size_t> last_referrer(target.rows.size(), SIZE_MAX);
    std::string scratch;
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        for (const Value& value : table.items_of(table.at(row, column))) {
            if (!value.filled()) continue;
            const std::string_view key = table.spelling(value, column, scratch);
            const std::optional<std::size_t> found = target.by_key.find(target, key);
            if (!found) {
                problems.add(table.place(row, column),
                             concat("no row of ", in_quotes(target.schema.name), " has the ",
                                    target.schema.key, ' ', in_quotes(key)));
            } else if (std::exchange(last_referrer[*found], row) != row) {
                links.emplace_back(static_cast<std::uint32_t>(*found),
                                   static_cast<std::uint32_t>(row));
            }
        }
    }

    data.starts.assign(target.rows.size() + 1, 0);
    for (const auto& link : links) ++data.starts[link.first];
    std::partial_sum(data.starts.begin(), data.starts.end(), data.starts.begin());
    data.referrers.resize(links.size());
    for (std::size_t i = links.size(); i-- > 0;) {
        data.referrers[--data.starts[links[i].first]] = links[i].second;
    }
}

// Folding drops dashes, which would turn -1 into 1, and the grade A- into A.
std::string loosely(std::string_view text) {
    return concat(text.starts_with('-') ? "-" : "", fold_name(text),
                  text.ends_with('-') ? "-" : "");
}

}  // namespace

Choices::Choices(const std::vector<std::string>& values) : names(values.begin(), values.end()) {
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (!exact_.emplace(names[i], i).second) continue;
        const auto [entry, added] = loose_.emplace(loosely(names[i]), i);
        if (!added) entry->second.reset();
    }
}

std::optional<std::size_t> Choices::find(std::string_view text) const {
    if (const auto found = exact_.find(text); found != exact_.end()) return found->second;
    const auto found = loose_.find(loosely(trim(text)));
    return found != loose_.end() ? found->second : std::nullopt;
}

RowIndex::RowIndex(std::vector<std::size_t> columns, std::size_t rows)
    : columns_(std::move(columns)), slots_(std::bit_ceil(rows + rows / 2 + 1)) {}

std::string_view RowIndex::key_of(const TableData& table, std::size_t row,
                                  std::string& scratch) const {
    if (columns_.size() == 1)
        return table.spelling(table.at(row, columns_[0]), columns_[0], scratch);
    scratch.clear();
    for (const std::size_t column : columns_) {
        table.append_json(scratch, table.at(row, column), column);
        scratch += ',';
    }
    return scratch;
}

std::size_t RowIndex::slot_for(const TableData& table, std::string_view key,
                               std::uint32_t hash) const {
    std::string scratch;
    const std::size_t mask = slots_.size() - 1;
    for (std::size_t at = hash & mask;; at = (at + 1) & mask) {
        const Slot& slot = slots_[at];
        if (slot.row_plus_one == 0) return at;
        if (slot.hash == hash && key_of(table, slot.row_plus_one - 1, scratch) == key) return at;
    }
}

std::optional<std::size_t> RowIndex::insert(const TableData& table, std::size_t row) {
    for (const std::size_t column : columns_) {
        if (!table.at(row, column).filled()) return std::nullopt;
    }
    std::string scratch;
    const std::string_view key = key_of(table, row, scratch);
    const std::uint32_t hash = hash_of_key(key);
    Slot& slot = slots_[slot_for(table, key, hash)];
    if (slot.row_plus_one != 0) return slot.row_plus_one - 1;
    slot = {hash, static_cast<std::uint32_t>(row + 1)};
    return std::nullopt;
}

std::optional<std::size_t> RowIndex::find(const TableData& table, std::string_view key) const {
    if (slots_.empty()) return std::nullopt;
    const Slot& slot = slots_[slot_for(table, key, hash_of_key(key))];
    if (slot.row_plus_one == 0) return std::nullopt;
    return slot.row_plus_one - 1;
}

std::span<const Value> TableData::items_of(const Value& value) const noexcept {
    if (value.kind() != Kind::list) return {&value, 1};
    return {items.data() + value.start(), value.size()};
}

std::string_view TableData::text(const Value& value) const noexcept {
    if (value.start() < texts.size()) return {texts.data() + value.start(), value.size()};
    return {more_texts.data() + (value.start() - texts.size()), value.size()};
}

bool TableData::is_failed_formula(const Value& value) const {
    return origin.kind == FileKind::csv && value.kind() == Kind::text &&
           is_formula_error(text(value));
}

Value TableData::keep(Kind kind, std::string_view content) {
    const std::less<> before;
    if (!before(content.data(), texts.data()) &&
        before(content.data(), texts.data() + texts.size())) {
        return Value::range(kind, static_cast<std::size_t>(content.data() - texts.data()),
                            content.size());
    }
    const std::size_t start = texts.size() + more_texts.size();
    more_texts += content;
    return Value::range(kind, start, content.size());
}

std::string_view TableData::spelling(const Value& value, std::size_t column,
                                     std::string& scratch) const {
    switch (value.kind()) {
        case Kind::text:
        case Kind::json: return text(value);
        case Kind::choice:
            return columns[column].choices->names[static_cast<std::size_t>(value.bits)];
        case Kind::boolean: return value.bits != 0 ? "true" : "false";
        case Kind::integer: return scratch = std::to_string(value.bits);
        case Kind::number: return scratch = number_text(value.number());
        case Kind::date: return scratch = to_date(value.bits).to_string();
        case Kind::list:
            scratch = "[";
            for (const Value& item : items_of(value)) {
                if (scratch.size() > 1) scratch += ',';
                append_json(scratch, item, column);
            }
            return scratch += ']';
        default: return {};
    }
}

void TableData::append_json(std::string& json, const Value& value, std::size_t column) const {
    std::string scratch;
    const std::string_view spelled = spelling(value, column, scratch);
    switch (value.kind()) {
        case Kind::absent:
        case Kind::null:
        case Kind::invalid: json += "null"; break;
        case Kind::blank:
        case Kind::text:
        case Kind::choice:
        case Kind::date: json += json_string(spelled); break;
        default: json += spelled;
    }
}

Place TableData::place(std::size_t row, std::size_t column) const {
    const Value& value = at(row, column);
    return origin.at(rows[row], value.line, value.column, columns[column].heading);
}

const TableData& TableData::of(const Rows& rows) noexcept {
    static const TableData none{};
    return rows.table_ ? *rows.table_ : none;
}

TableSet TableData::publish(const std::shared_ptr<std::vector<TableData>>& tables) {
    TableSet set;
    for (TableData& table : *tables) {
        for (std::size_t i = 0; i < table.columns.size(); ++i) {
            table.by_name.emplace(table.schema.columns[i].name, i);
            table.columns[i].numbers = table.numbers;
        }
        for (std::size_t i = 0; i < table.values.size(); ++i) {
            ColumnData& column = table.columns[i % table.columns.size()];
            if (column.type == Type::any && table.values[i].kind() == Kind::text)
                column.numbers.learn_from(table.text(table.values[i]));
        }
        set.tables_.push_back(Table(SharedTable(tables, &table)));
    }
    return set;
}

std::optional<std::size_t> column_named(const Schema& schema, std::string_view name) noexcept {
    for (std::size_t i = 0; i < schema.columns.size(); ++i) {
        if (schema.columns[i].name == name) return i;
    }
    return std::nullopt;
}

void link_references(TableData& table, Problems& problems) {
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        if (table.columns[column].target != nullptr) link_column(table, column, problems);
    }
}

}  // namespace uikit::tables::detail
