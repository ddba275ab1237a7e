// The half of CellReader that reads a single value of each type.

#include <uikit/tables/detail/cell_reader.hpp>
#include <uikit/tables/detail/dates.hpp>
#include <uikit/tables/detail/numbers.hpp>

#include <algorithm>
#include <array>
#include <charconv>

namespace uikit::tables::detail {
namespace {

constexpr std::string_view rounding_advice =
    ", which a spreadsheet may have rounded; type it in full, in a cell formatted as text";

// A spreadsheet writes a failed formula into CSV as plain text.
bool is_spreadsheet_error(std::string_view text) {
    constexpr std::array<std::string_view, 9> errors{
        "#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#SPILL!", "#CALC!"};
    return text.starts_with('#') && std::find(errors.begin(), errors.end(), text) != errors.end();
}

std::optional<std::int64_t> plain_integer(std::string_view text) {
    std::int64_t value = 0;
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || stop != text.data() + text.size()) return std::nullopt;
    return value;
}

struct NumberReading {
    std::optional<WrittenNumber> number{};
    std::string doubt{};
};

NumberReading read_by_convention(const Raw& raw, const Conventions& conventions) {
    if (raw.kind == RawKind::number) {
        const std::optional<Decimal> exact = Decimal::parse(raw.text);
        return exact ? NumberReading{WrittenNumber{*exact}} : NumberReading{};
    }
    if (raw.kind != RawKind::text) return {};
    if (conventions.decimal != 0) return {read_number(raw.text, conventions.decimal)};

    std::optional<WrittenNumber> point = read_number(raw.text, '.');
    std::optional<WrittenNumber> comma = read_number(raw.text, ',');
    if (!point || !comma) return {point ? std::move(point) : std::move(comma)};
    const std::string as_point = point->value.to_string();
    const std::string as_comma = comma->value.to_string();
    if (as_point == as_comma || (conventions.point_likely && raw.text.find('.') != raw.text.npos)) {
        return {std::move(point)};
    }
    return {.doubt = concat(in_quotes(raw.text), " is ambiguous: it may be ", as_point, " or ",
                            as_comma, R"(; set "decimal" to "." or "," in the schema)")};
}

}  // namespace

Value CellReader::read_one(const Raw& raw) {
    if (raw.kind == RawKind::fault) return refuse(raw);
    if (data_.type == Type::any) return read_any(raw);
    if (raw.kind == RawKind::nested || raw.kind == RawKind::null) return refuse(raw);
    if (conventions_.file == FileKind::csv && is_spreadsheet_error(raw.text)) {
        return refuse({concat("the error ", raw.text), RawKind::fault});
    }
    Value value;
    switch (data_.type) {
        case Type::boolean: return read_boolean(raw);
        case Type::enumeration: return read_choice(raw);
        case Type::date: value = read_day(raw); break;
        case Type::integer:
        case Type::number: value = read_numeric(raw); break;
        default: return read_text(raw);
    }
    return in_range(value) ? value : refuse(raw);
}

bool CellReader::too_long_for_sheet(const Raw& raw) const {
    if (conventions_.file != FileKind::workbook || raw.kind != RawKind::number) return false;
    if (raw.text.size() <= spreadsheet_digits && raw.text.find('e') == raw.text.npos) return false;
    const std::optional<Decimal> exact = Decimal::parse(raw.text);
    return exact && static_cast<int>(exact->digits.size()) + exact->exponent > spreadsheet_digits;
}

Value CellReader::read_any(const Raw& raw) {
    switch (raw.kind) {
        case RawKind::null: return Value::of(Kind::null);
        case RawKind::boolean: return read_boolean(raw);
        case RawKind::date: return read_day(raw);
        case RawKind::nested: return is_key_ ? refuse(raw) : table_.keep(Kind::json, raw.text);
        case RawKind::number: break;
        default: return read_text(raw);
    }
    if (too_long_for_sheet(raw)) return refuse(raw, rounding_advice);
    if (const std::optional<Decimal> exact = Decimal::parse(raw.text)) {
        if (const auto whole = exact->to_integer()) return Value::of(Kind::integer, *whole);
        const std::optional<double> near = exact->to_double();
        if (near && number_text(*near) == exact->to_string()) return Value::of(*near);
    }
    return table_.keep(Kind::json, raw.text);
}

Value CellReader::read_text(const Raw& raw) {
    if (too_long_for_sheet(raw)) return refuse(raw, rounding_advice);
    if (is_key_ && conventions_.file == FileKind::csv && raw.text.find("E+") != raw.text.npos) {
        const NumberReading reading = read_by_convention(raw, conventions_);
        if (reading.number && reading.number->maybe_rounded) return refuse(raw, rounding_advice);
    }
    return table_.keep(Kind::text, is_key_ ? trim(raw.text) : raw.text);
}

Value CellReader::read_numeric(const Raw& raw) {
    const bool whole = data_.type == Type::integer;
    if (whole && too_long_for_sheet(raw)) return refuse(raw, rounding_advice);
    if (const std::optional<std::int64_t> plain = plain_integer(raw.text)) {
        return whole ? Value::of(Kind::integer, *plain) : Value::of(static_cast<double>(*plain));
    }
    NumberReading reading = read_by_convention(raw, conventions_);
    if (!reading.doubt.empty()) return fail(std::move(reading.doubt));
    if (!reading.number) return refuse(raw);

    const Decimal& exact = reading.number->value;
    if (!whole) {
        const std::optional<double> number = exact.to_double();
        return number ? Value::of(*number) : refuse(raw, ", which is too large");
    }
    if (reading.number->maybe_rounded) return refuse(raw, rounding_advice);
    if (const auto integer = exact.to_integer()) return Value::of(Kind::integer, *integer);
    return refuse(raw, exact.exponent >= 0 ? ", which does not fit in 64 bits" : "");
}

Value CellReader::read_boolean(const Raw& raw) {
    // In pairs, the true word first. Excel writes CSV in the language that it runs in.
    constexpr std::array<std::string_view, 16> words{"true", "false", "1",   "0",  "yes",  "no",
                                                     "y",    "n",     "是",  "否", "wahr", "falsch",
                                                     "vrai", "faux",  "1.0", "0.0"};
    const std::string_view text = trim(raw.text);
    const auto found = std::find(words.begin(), words.end(), fold_name(text));
    if (found == words.end() || found->size() != text.size()) return refuse(raw);
    return Value::of(Kind::boolean, (found - words.begin()) % 2 == 0 ? 1 : 0);
}

Value CellReader::read_choice(const Raw& raw) {
    if (const std::optional<std::size_t> position = data_.choices->find(raw.text)) {
        return Value::of(Kind::choice, static_cast<std::int64_t>(*position));
    }
    return refuse(raw, words_faults() ? suggestion(raw.text, data_.choices->names) : "");
}

Value CellReader::read_day(const Raw& raw) {
    const DateOrder order = conventions_.date_order;
    std::optional<std::int64_t> seconds =
        read_date(raw.text, order == DateOrder::detect ? DateOrder::day_first : order);
    if (order == DateOrder::detect) {
        const std::optional<std::int64_t> other = read_date(raw.text, DateOrder::month_first);
        if (seconds && other && seconds != other) {
            return fail(
                concat(in_quotes(raw.text), " is ambiguous: it may be ",
                       to_date(*seconds).to_string(), " or ", to_date(*other).to_string(),
                       R"(; set "date_order" to "day_first" or "month_first" in the schema)"));
        }
        if (!seconds) seconds = other;
    }
    if (seconds) return Value::of(Kind::date, *seconds);
    return refuse(raw, read_number(raw.text, '.')
                           ? "; if that is a spreadsheet's day number, format the cell as a date"
                           : "; write a real date, such as 2024-03-15 or 2024-03-15 08:30");
}

}  // namespace uikit::tables::detail
