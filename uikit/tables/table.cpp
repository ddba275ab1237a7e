#include <uikit/tables/table.hpp>

#include <uikit/tables/detail/dates.hpp>
#include <uikit/tables/detail/table_data.hpp>
#include <uikit/tables/typed_table.hpp>
#include <uikit/text/cell_text.hpp>

#include <algorithm>

namespace uikit::tables {
namespace {

using detail::concat;
using detail::in_quotes;
using detail::Kind;
using detail::TableData;

constexpr std::string_view needs_type = "; give the column that type in the schema";

std::string located(Place place, std::string cause) {
    return Problem{std::move(place), std::move(cause)}.message();
}

std::string wrong_type(const Cell& cell, std::string_view call, std::string_view expected,
                       const detail::Unreadable& why = {}) {
    return located(cell.place(),
                   concat("Cell::", call, ": ", why.cause(expected, cell.to_string())));
}

std::string known_names(std::string_view name, const std::vector<std::string_view>& known) {
    const std::string hint = detail::suggestion(name, known);
    return hint.empty() && !known.empty() ? "; there is " + detail::list_names(known, "and") : hint;
}

std::string unknown_column(const TableData& table, std::string_view name) {
    std::vector<std::string_view> known;
    known.reserve(table.schema.columns.size());
    for (const Column& column : table.schema.columns) known.push_back(column.name);
    return located(table.origin.whole(),
                   concat("Row: there is no column ", in_quotes(name), known_names(name, known)));
}

std::string no_row(std::string_view column) {
    return concat("Row: column ", column,
                  " was read from no row; test what find() or target() gave");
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

const detail::Value& Cell::value() const noexcept {
    static constexpr detail::Value absent{};
    return table_ ? *value_ : absent;
}

bool Cell::empty() const noexcept {
    return !value().filled() || (value().kind() == Kind::list && value().size() == 0);
}

Type Cell::type() const noexcept {
    switch (value().kind()) {
        case Kind::integer: return Type::integer;
        case Kind::number: return Type::number;
        case Kind::boolean: return Type::boolean;
        case Kind::date: return Type::date;
        case Kind::choice: return Type::enumeration;
        case Kind::text: return Type::text;
        default: return Type::any;
    }
}

bool Cell::untyped() const noexcept {
    return table_->columns[column_].type == Type::any;
}

detail::NumberStyle Cell::number_style() const noexcept {
    if (type() != Type::text) return {.exact = true};
    return table_->columns[column_].numbers;
}

std::int64_t Cell::integer() const {
    if (type() == Type::integer) return value().bits;
    if (empty()) return 0;
    detail::CellReading<std::int64_t> read;
    if (untyped()) read = detail::parse_integer(to_string(), number_style());
    if (!read.value) UIKIT_MISTAKE(wrong_type(*this, "integer", "a whole number", read.why));
    return read.value.value_or(0);
}

double Cell::number() const {
    if (type() == Type::number) return value().number();
    if (type() == Type::integer) return static_cast<double>(value().bits);
    if (empty()) return 0;
    detail::CellReading<double> read;
    if (untyped()) read = detail::parse_double(to_string(), number_style());
    if (!read.value) UIKIT_MISTAKE(wrong_type(*this, "number", "a number", read.why));
    return read.value.value_or(0);
}

std::optional<std::int64_t> Cell::scaled(int places) const {
    if (empty()) return 0;
    detail::CellReading<detail::WrittenNumber> read;
    if (type() == Type::number || type() == Type::integer || untyped()) {
        read = detail::parse_decimal(to_string(), number_style());
    }
    if (read.value) return read.value->value.to_integer(std::clamp(places, -1000, 1000));
    UIKIT_MISTAKE(wrong_type(*this, "scaled", "a number", read.why));
    return std::nullopt;
}

bool Cell::boolean() const {
    if (type() == Type::boolean) return value().bits != 0;
    if (empty()) return false;
    const auto flag = untyped() ? detail::parse_boolean(to_string()).value : std::nullopt;
    if (!flag) UIKIT_MISTAKE(wrong_type(*this, "boolean", "true or false"));
    return flag.value_or(false);
}

std::string_view Cell::text() const {
    if (type() == Type::text && !table_->is_failed_formula(value())) return table_->text(value());
    if (type() == Type::enumeration) return table_->columns[column_].choices->names[choice()];
    if (!empty())
        UIKIT_MISTAKE(wrong_type(*this, "text", "text", {"; to_string() spells any cell"}));
    return "";
}

std::size_t Cell::choice() const {
    if (type() == Type::enumeration) return static_cast<std::size_t>(value().bits);
    if (!empty()) UIKIT_MISTAKE(wrong_type(*this, "choice", "an enum", {needs_type}));
    return 0;
}

Date Cell::date() const {
    if (type() == Type::date) return detail::to_date(value().bits);
    if (!empty()) UIKIT_MISTAKE(wrong_type(*this, "date", "a date", {needs_type}));
    return {};
}

Row Cell::target() const {
    if (empty()) return {};
    const TableData* other = table_->columns[column_].target;
    if (other == nullptr || size() > 0) {
        UIKIT_MISTAKE(located(place(), concat("Cell::target expected one reference to a table that "
                                              "the same load_tables call loaded, found ",
                                              in_quotes(to_string()))));
        return {};
    }
    std::string scratch;
    const std::string_view key = table_->spelling(value(), column_, scratch);
    return {detail::SharedTable(table_, other), *other->by_key.find(*other, key)};
}

std::size_t Cell::size() const noexcept {
    return value().kind() == Kind::list ? value().size() : 0;
}

Cell Cell::operator[](std::size_t item) const {
    if (item < size()) return {table_, table_->items[value().start() + item], row_, column_};
    UIKIT_MISTAKE(located(place(), concat("Cell: there is no item ", item, " among ", size())));
    return {};
}

std::string Cell::to_string() const {
    std::string scratch;
    return std::string(table_ ? table_->spelling(value(), column_, scratch) : "");
}

Place Cell::place() const {
    return table_ ? table_->place(row_, column_) : Place{};
}

Cell Row::operator[](std::size_t column) const {
    if (!UIKIT_EXPECT(table_, no_row(concat(column)))) return {};
    const std::size_t count = table_->columns.size();
    if (column < count) return {table_, table_->at(index_, column), index_, column};
    UIKIT_MISTAKE(located(place(), concat("Row: there is no column ", column, " among ", count)));
    return {};
}

Cell Row::operator[](std::string_view column) const {
    if (!UIKIT_EXPECT(table_, no_row(in_quotes(column)))) return {};
    const auto found = table_->by_name.find(column);
    if (!UIKIT_EXPECT(found != table_->by_name.end(), unknown_column(*table_, column))) return {};
    return (*this)[found->second];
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
    if (position < size()) return {table_, chosen_ != nullptr ? chosen_[position] : position};
    UIKIT_MISTAKE(located(TableData::of(*this).origin.whole(),
                          concat("Rows: there is no row ", position, " among ", size())));
    return {};
}

Table::Table(const detail::SharedTable& data) noexcept : Rows(data, nullptr, data->rows.size()) {}

const Schema& Table::schema() const noexcept {
    return TableData::of(*this).schema;
}

std::optional<std::size_t> Table::column(std::string_view name) const noexcept {
    const auto& by_name = TableData::of(*this).by_name;
    const auto found = by_name.find(name);
    return found != by_name.end() ? std::optional(found->second) : std::nullopt;
}

Row Table::find(std::string_view key) const {
    if (!table_) return {};
    if (schema().key.empty()) {
        UIKIT_MISTAKE(
            located(table_->origin.whole(), concat("Table::find cannot look for ", in_quotes(key),
                                                   ": name a column as the schema's key")));
    }
    const std::optional<std::size_t> row = table_->by_key.find(*table_, key);
    return row ? Row(table_, *row) : Row();
}

Row Table::find(std::int64_t key) const {
    return find(std::to_string(key));
}

Rows Table::referring_to(const Row& target, std::string_view column) const {
    if (!table_ || !target) return {};
    const std::optional<std::size_t> found = this->column(column);
    if (!found || table_->columns[*found].target != target.table_.get()) {
        UIKIT_MISTAKE(located(table_->origin.whole(),
                              concat("Table::referring_to: no column ", in_quotes(column),
                                     " refers to the table of this row; after a reload, find the "
                                     "row again")));
        return {};
    }
    const detail::ColumnData& links = table_->columns[*found];
    const std::uint32_t first = links.starts[target.index_];
    return {table_, links.referrers.data() + first, links.starts[target.index_ + 1] - first};
}

void Table::write_json(CallbackRef<void(std::string_view)> write) const {
    write("[");
    for (const Row& row : *this) {
        write(row.index() == 0 ? "\n" : ",\n");
        write(row.to_json());
    }
    write(empty() ? "]\n" : "\n]\n");
}

std::string Table::to_json() const {
    std::string json;
    write_json([&](std::string_view text) { json += text; });
    return json;
}

const Table& TableSet::operator[](std::string_view name) const& {
    for (const Table& table : tables_) {
        if (table.schema().name == name) return table;
    }
    std::vector<std::string_view> known;
    known.reserve(tables_.size());
    for (const Table& table : tables_) known.push_back(table.schema().name);
    UIKIT_MISTAKE(
        concat("TableSet: there is no table ", in_quotes(name), known_names(name, known)));
    static const Table none{};
    return none;
}

bool detail::has_columns_of(const Table& table, const Schema& schema) {
    return std::all_of(schema.columns.begin(), schema.columns.end(), [&](const Column& column) {
        const std::optional<std::size_t> found = table.column(column.name);
        return UIKIT_EXPECT(found && table.schema().columns[*found].values == column.values,
                            concat("TypedTable: the column ", in_quotes(column.name), " of ",
                                   in_quotes(schema.name),
                                   " is missing or has other values; load the table with the "
                                   "record's schema()"));
    });
}

}  // namespace uikit::tables
