#include <uikit/tables/table.hpp>

#include <uikit/core/decimal.hpp>
#include <uikit/tables/detail/dates.hpp>
#include <uikit/tables/detail/table_data.hpp>
#include <uikit/tables/detail/write_json.hpp>

#include <algorithm>

namespace uikit::tables {
namespace {

using detail::concat;
using detail::in_quotes;
using detail::Kind;

// Whether there is a value of the wanted kind to read. An empty cell has none, and is no mistake.
bool holds(const Cell& cell, bool wanted_kind, std::string_view call) {
    if (cell.empty()) return false;
    return UIKIT_EXPECT(wanted_kind,
                        Problem({cell.place(), concat("Cell::", call, " does not suit ",
                                                      in_quotes(cell.to_string()))})
                            .message());
}

std::string padded(int number, std::size_t width) {
    const std::string digits = std::to_string(number);
    return std::string(width - std::min(width, digits.size()), '0') + digits;
}

}  // namespace

std::string Date::to_string() const {
    std::string text = concat(padded(year, 4), '-', padded(month, 2), '-', padded(day, 2));
    if (hour == 0 && minute == 0 && second == 0) return text;
    return concat(text, 'T', padded(hour, 2), ':', padded(minute, 2), ':', padded(second, 2));
}

bool Cell::empty() const noexcept {
    return !value_->filled() || (value_->kind() == Kind::list && value_->size() == 0);
}

Type Cell::type() const noexcept {
    switch (value_->kind()) {
        case Kind::integer: return Type::integer;
        case Kind::number: return Type::number;
        case Kind::boolean: return Type::boolean;
        case Kind::date: return Type::date;
        case Kind::choice: return Type::enumeration;
        case Kind::text: return Type::text;
        default: return Type::any;
    }
}

std::int64_t Cell::integer() const {
    return holds(*this, type() == Type::integer, "integer") ? value_->bits : 0;
}

double Cell::number() const {
    if (type() == Type::integer) return static_cast<double>(value_->bits);
    return holds(*this, type() == Type::number, "number") ? value_->number() : 0;
}

std::optional<std::int64_t> Cell::scaled(int places) const {
    if (!holds(*this, type() == Type::number || type() == Type::integer, "scaled")) return 0;
    return detail::Decimal::parse(to_string())->to_integer(std::clamp(places, -1000, 1000));
}

bool Cell::boolean() const {
    return holds(*this, type() == Type::boolean, "boolean") && value_->bits != 0;
}

std::string_view Cell::text() const {
    if (type() == Type::enumeration) return table_->columns[column_].choices->names[choice()];
    return holds(*this, type() == Type::text, "text") ? table_->text(*value_) : "";
}

std::size_t Cell::choice() const {
    return holds(*this, type() == Type::enumeration, "choice")
               ? static_cast<std::size_t>(value_->bits)
               : 0;
}

Date Cell::date() const {
    return holds(*this, type() == Type::date, "date") ? detail::to_date(value_->bits) : Date{};
}

Row Cell::target() const {
    const detail::TableData* other = table_->columns[column_].target;
    if (!UIKIT_EXPECT(other != nullptr,
                      "Cell::target: the column must refer to a table that the same "
                      "call to load_tables loaded") ||
        !holds(*this, value_->kind() != Kind::list, "target")) {
        return {};
    }
    std::string scratch;
    return {other, *other->by_key.find(*other, table_->spelling(*value_, column_, scratch))};
}

std::size_t Cell::size() const noexcept {
    return value_->kind() == Kind::list ? value_->size() : 0;
}

Cell Cell::operator[](std::size_t item) const {
    UIKIT_ASSERT(item < size(), concat("Cell: there is no item ", item, " in a list of ", size()));
    return {table_, &table_->items[value_->start() + item], row_, column_};
}

std::string Cell::to_string() const {
    std::string scratch;
    return std::string(table_->spelling(*value_, column_, scratch));
}

Place Cell::place() const {
    return table_->place(row_, column_);
}

Cell Row::operator[](std::size_t column) const {
    UIKIT_ASSERT(*this, "Row: there is no such row; test what find() or target() gave");
    UIKIT_ASSERT(column < table_->columns.size(), concat("Row: there is no column ", column));
    return {table_, &table_->at(index_, column), index_, column};
}

Cell Row::operator[](std::string_view column) const {
    if (!*this) return (*this)[0];
    const std::optional<std::size_t> found = detail::column_named(table_->schema, column);
    UIKIT_ASSERT(found, "Row: the schema has no column " + in_quotes(column));
    return (*this)[*found];
}

Place Row::place() const {
    return *this ? table_->origin.at(table_->rows[index_]) : Place{};
}

std::string Row::to_json() const {
    if (!*this) return "null";
    std::string json = "{";
    for (std::size_t column = 0; column < table_->columns.size(); ++column) {
        const detail::Value& value = table_->at(index_, column);
        if (value.kind() == Kind::absent) continue;
        if (json.size() > 1) json += ',';
        json += detail::json_string(table_->schema.columns[column].name);
        json += ':';
        table_->append_json(json, value, column);
    }
    json += '}';
    return json;
}

Row Rows::operator[](std::size_t position) const {
    UIKIT_ASSERT(position < size_, concat("Rows: there is no row ", position, " among ", size_));
    return {table_, chosen_ != nullptr ? chosen_[position] : position};
}

Table::Table(std::shared_ptr<const detail::TableData> data) noexcept
    : Rows(data.get(), nullptr, data->rows.size()), data_(std::move(data)) {}

const Schema& Table::schema() const noexcept {
    return data_->schema;
}

std::optional<std::size_t> Table::column(std::string_view name) const noexcept {
    return detail::column_named(data_->schema, name);
}

Row Table::find(std::string_view key) const {
    if (!UIKIT_EXPECT(!schema().key.empty(), "Table::find: the schema has no key")) return {};
    const std::optional<std::size_t> row = data_->by_key.find(*data_, key);
    return row ? Row(data_.get(), *row) : Row();
}

Row Table::find(std::int64_t key) const {
    return find(std::to_string(key));
}

Rows Table::referring_to(Row target, std::string_view column) const {
    const std::optional<std::size_t> found = this->column(column);
    if (!target || !UIKIT_EXPECT(found && data_->columns[*found].target == target.table_,
                                 concat("Table::referring_to: no column ", in_quotes(column),
                                        " refers to the table of this row"))) {
        return {};
    }
    const detail::ColumnData& links = data_->columns[*found];
    const std::uint32_t first = links.starts[target.index_];
    return {data_.get(), links.referrers.data() + first, links.starts[target.index_ + 1] - first};
}

void detail::write_json(const Table& table, TextSink write) {
    write("[");
    for (const Row row : table) {
        write(row.index() == 0 ? "\n" : ",\n");
        write(row.to_json());
    }
    write(table.empty() ? "]\n" : "\n]\n");
}

std::string Table::to_json() const {
    std::string json;
    detail::write_json(*this, [&](std::string_view text) { json += text; });
    return json;
}

const Table& TableSet::operator[](std::string_view name) const {
    const auto found = std::find_if(tables_.begin(), tables_.end(), [&](const Table& table) {
        return table.schema().name == name;
    });
    UIKIT_ASSERT(found != tables_.end(), "TableSet: there is no table " + in_quotes(name));
    return *found;
}

}  // namespace uikit::tables
