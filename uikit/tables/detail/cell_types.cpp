// The half of CellReader that reads a single value of each type.

#include <uikit/tables/detail/cell_reader.hpp>
#include <uikit/tables/detail/dates.hpp>
#include <uikit/tables/detail/formula_errors.hpp>
#include <uikit/text/cell_text.hpp>

namespace uikit::tables::detail {

Value CellReader::read_one(const Raw& raw) {
    if (raw.kind == RawKind::fault) return refuse(raw);
    if (data_.type == Type::any) return read_any(raw);
    if (raw.kind == RawKind::nested || raw.kind == RawKind::null) return refuse(raw);
    if (conventions_.file == FileKind::csv && is_formula_error(raw.text)) {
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
        const auto number = parse_decimal(raw.text, conventions_.numbers).value;
        if (number && number->maybe_rounded) return refuse(raw, rounding_advice);
    }
    return table_.keep(Kind::text, is_key_ ? trim(raw.text) : raw.text);
}

Value CellReader::read_numeric(const Raw& raw) {
    const auto refused = [&](const Unreadable& why) {
        return why.doubt.empty() ? refuse(raw, why.advice) : fail(why.doubt);
    };
    NumberStyle style = conventions_.numbers;
    style.exact = raw.kind == RawKind::number;
    if (data_.type == Type::number) {
        const auto [number, why] = parse_double(raw.text, style);
        return number ? Value::of(*number) : refused(why);
    }
    if (too_long_for_sheet(raw)) return refuse(raw, rounding_advice);
    const auto [integer, why] = parse_integer(raw.text, style);
    return integer ? Value::of(Kind::integer, *integer) : refused(why);
}

Value CellReader::read_boolean(const Raw& raw) {
    const std::optional<bool> flag = parse_boolean(raw.text).value;
    return flag ? Value::of(Kind::boolean, *flag ? 1 : 0) : refuse(raw);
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
