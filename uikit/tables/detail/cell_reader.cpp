#include <uikit/tables/detail/cell_reader.hpp>

#include <uikit/io/json.hpp>
#include <uikit/tables/detail/formula_errors.hpp>

#include <algorithm>

namespace uikit::tables::detail {
namespace {

// The size of the separator that `text` starts with, or 0.
std::size_t separator_at(std::string_view text, std::string_view separators) {
    const std::size_t size = first_code_point(text).size;
    return separators.find(text.substr(0, size)) != separators.npos ? size : 0;
}

std::string_view usual_separators(std::string_view text) {
    if (text.find('|') != text.npos) return "|\n";
    if (text.find(';') != text.npos || text.find("；") != text.npos) return ";；\n";
    return ",，\n";
}

}  // namespace

CellReader::CellReader(TableData& table, std::size_t column, const Conventions& conventions,
                       const LubanField* luban)
    : table_(table),
      index_(column),
      column_(table.schema.columns[column]),
      data_(table.columns[column]),
      conventions_{.numbers = {.stated = '.'}},
      is_key_(column_.name == table.schema.key || column_.type == Type::reference) {
    const Value min = read_literal(column_.min, "min", false);
    max_ = read_literal(column_.max, "max", false);
    if (min.filled() && !in_range(min)) fail("min is above max");
    min_ = min;
    default_ = read_literal(column_.default_value, "the default", true);
    conventions_ = conventions;
    luban_ = luban;
}

Value CellReader::read_literal(const Literal& literal, std::string_view role, bool whole_cell) {
    if (!literal) return {};
    const Raw raw{*literal.text};
    if (whole_cell && raw.text.empty() && !column_.list) {
        return Value::of(data_.type == Type::text || data_.type == Type::any ? Kind::blank
                                                                             : Kind::null);
    }
    const std::size_t earlier = faults_.size();
    const Value value = whole_cell && column_.list ? read_list({&raw, 1}) : read_one(raw);
    for (std::size_t i = earlier; i < faults_.size(); ++i) faults_[i].insert(0, concat(role, ": "));
    return value;
}

bool CellReader::is_empty(const Raw& raw) const {
    if (raw.kind == RawKind::null) return true;
    if (raw.kind != RawKind::text) return false;
    if (data_.type == Type::any || data_.type == Type::text) {
        return (is_key_ ? trim(raw.text) : raw.text).empty();
    }
    return trim(raw.text).empty();
}

Value CellReader::read(std::span<const Raw> cells, bool worded) {
    faults_.clear();
    worded_ = worded;
    if (luban_ != nullptr) return read_luban(cells);
    if (cells.empty() || (cells.size() == 1 && is_empty(cells[0]))) return read_empty(cells);
    return read_filled(cells);
}

Value CellReader::read_filled(std::span<const Raw> cells) {
    if (column_.list) {
        const Value list = read_list(cells);
        if (list.kind() == Kind::list && list.size() == 0 && column_.required)
            return read_empty({});
        return list;
    }
    if (cells.size() == 1) return read_item(cells[0]);
    return fail(concat("expected ", expectation(), ", found ", cells.size(),
                       " values under one merged heading"));
}

Value CellReader::read_empty(std::span<const Raw> cells) {
    const bool json = conventions_.file == FileKind::json;
    if (column_.default_value) return default_;
    if (column_.required) {
        // A column that the file lacks is reported once, not in each row.
        if (!data_.in_file) return Value::of(Kind::invalid);
        return fail(
            concat("expected ", expectation(), ", found ", json ? "nothing" : "an empty cell"));
    }
    if (column_.list) return Value::range(Kind::list, 0, 0);
    if (data_.type != Type::any) return Value::of(Kind::null);
    if (json && cells.empty()) return Value::of(Kind::absent);
    const bool text = cells.empty() ? conventions_.file == FileKind::csv && data_.in_file
                                    : cells[0].kind == RawKind::text;
    return Value::of(text ? Kind::blank : Kind::null);
}

Value CellReader::read_list(std::span<const Raw> cells) {
    const std::size_t start = table_.items.size();
    const std::size_t earlier = faults_.size();
    for (const Raw& raw : cells) {
        if (cells.size() > 1 && column_.separators.empty()) {
            table_.items.push_back(read_item(raw));
        } else {
            add_items(raw);
        }
    }
    if (faults_.size() > earlier) return Value::of(Kind::invalid);
    return Value::range(Kind::list, start, table_.items.size() - start);
}

// A spreadsheet takes the list `101,102` for a number, `1:30` for a time and `3/4` for a date.
bool CellReader::refuse_if_reformatted(const Raw& raw, std::string_view separators) {
    const bool dated = raw.kind == RawKind::date && data_.type != Type::date;
    const char* const marks = dated ? "/-." : raw.kind == RawKind::number ? ",. '" : ":";
    if (!(raw.punctuated || dated) || separators.find_first_of(marks) == separators.npos)
        return false;
    fail(
        concat("this list may have been typed as several items, but the spreadsheet has made it "
               "the one value ",
               raw.text, "; format the cell as text, and type it again"));
    return true;
}

void CellReader::add_items(const Raw& raw) {
    const std::string_view stated = column_.separators;
    if (refuse_if_reformatted(raw, stated.empty() ? "," : stated)) return;
    // A spreadsheet writes one error for the whole cell, and some hold a separator.
    if (is_formula_error(raw.text)) return table_.items.push_back(read_one(raw));
    if (add_json_items(raw)) return;
    if (raw.kind != RawKind::text) return table_.items.push_back(read_item(raw));
    std::string_view separators = column_.separators;
    if (separators.empty()) {
        separators = usual_separators(raw.text);
        const bool comma_is_decimal = !conventions_.numbers.point_likely();
        if (separators[0] == ',' && data_.type == Type::number && comma_is_decimal &&
            raw.text.find(',') != raw.text.npos) {
            if (conventions_.numbers.decimal() != ',') {
                fail(concat(in_quotes(raw.text),
                            " is ambiguous: a comma may part the list or mark "
                            "decimals; part the list with |, or set \"separators\" in the schema"));
                return;
            }
            separators = "\n";
        }
    }
    each_piece(raw, separators, [&](const Raw& piece) {
        if (const std::string_view item = trim(piece.text); !item.empty())
            table_.items.push_back(read_item({item}));
    });
}

void CellReader::each_piece(const Raw& raw, std::string_view separators,
                            CallbackRef<void(const Raw&)> visit) {
    if (raw.kind != RawKind::text || separators.empty()) return visit(raw);
    for (std::string_view rest = raw.text; !rest.empty();) {
        std::size_t end = 0;
        while (end < rest.size() && separator_at(rest.substr(end), separators) == 0) {
            end += first_code_point(rest.substr(end)).size;
        }
        if (end > 0) visit({rest.substr(0, end)});
        rest.remove_prefix(end);
        if (!rest.empty()) rest.remove_prefix(separator_at(rest, separators));
    }
}

bool CellReader::add_json_items(const Raw& raw) {
    if (!raw.text.starts_with('[') || !raw.text.ends_with(']')) return false;
    const Result<JsonDocument> list = JsonDocument::parse(raw.text, {});
    if (!list) return false;
    for (const Json item : list->root()) {
        const RawKind kind = raw_kind_of(item);
        table_.items.push_back(
            read_item({kind == RawKind::nested ? item.dump() : item.text(), kind}));
    }
    return true;
}

bool CellReader::in_range(const Value& value) const {
    const auto less = [&](const Value& a, const Value& b) {
        if (!a.filled() || !b.filled()) return false;
        return value.kind() == Kind::number ? a.number() < b.number() : a.bits < b.bits;
    };
    return !less(value, min_) && !less(max_, value);
}

std::string CellReader::expectation() const {
    if (!words_faults()) return {};
    std::string what;
    switch (data_.type) {
        case Type::integer: what = "a whole number"; break;
        case Type::number: what = "a number"; break;
        case Type::date: what = "a date"; break;
        case Type::boolean: return "true or false";
        case Type::text: return "text";
        case Type::enumeration: return list_names(data_.choices->names);
        default: return "a value";
    }
    const bool dated = data_.type == Type::date;
    if (min_.filled() && max_.filled()) {
        return concat(what, " from ", *column_.min.text, " to ", *column_.max.text);
    }
    if (min_.filled()) return concat(what, dated ? " from " : " of at least ", *column_.min.text);
    if (max_.filled()) return concat(what, dated ? " up to " : " of at most ", *column_.max.text);
    return what;
}

Value CellReader::refuse(const Raw& raw, std::string_view advice) {
    std::string found;
    switch (raw.kind) {
        case RawKind::text: found = in_quotes(raw.text); break;
        case RawKind::nested: found = raw.text.starts_with('[') ? "an array" : "an object"; break;
        case RawKind::date: found = concat("the date ", raw.text); break;
        default: found = raw.text.substr(0, 200);
    }
    return fail(concat("expected ", expectation(), ", found ", found, advice));
}

Value CellReader::fail(std::string cause) {
    if (faults_.size() == most_faults) cause = "more items of this list are wrong";
    if (faults_.size() <= most_faults) faults_.push_back(std::move(cause));
    return Value::of(Kind::invalid);
}

}  // namespace uikit::tables::detail
