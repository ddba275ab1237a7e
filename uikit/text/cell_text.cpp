#include <uikit/text/cell_text.hpp>

#include <uikit/core/message.hpp>
#include <uikit/text/spelling.hpp>

#include <algorithm>
#include <array>
#include <charconv>

namespace uikit::detail {
namespace {

constexpr std::size_t longest_number = 400;

std::string in_ascii(std::string_view text) {
    std::string ascii;
    while (!text.empty()) {
        const CodePoint c = first_code_point(text);
        text.remove_prefix(c.size);
        switch (c.value) {
            case U'\u00A0':
            case U'\u2009':
            case U'\u202F': ascii += ' '; break;
            case U'\u2019': ascii += '\''; break;
            case U'\u2212': ascii += '-'; break;
            default:
                const bool full_width = c.value >= 0xFF01 && c.value <= 0xFF5E;
                ascii += full_width ? static_cast<char>(c.value - 0xFEE0)
                                    : (c.value < 0x80 ? static_cast<char>(c.value) : '?');
        }
    }
    return ascii;
}

// `whole` has no sign. False if it has group marks that do not fall every three digits.
bool remove_grouping(std::string& whole, char decimal) {
    const std::size_t first = whole.find_first_of(decimal == '.' ? ", '" : ". '");
    if (first == std::string::npos) return true;
    if (first == 0 || first > 3 || whole[0] == '0' || (whole.size() - first) % 4 != 0) return false;
    const char mark = whole[first];
    for (std::size_t i = first; i < whole.size(); ++i) {
        if ((whole[i] == mark) != ((i - first) % 4 == 0)) return false;
    }
    std::erase(whole, mark);
    return true;
}

std::optional<std::int64_t> plain_integer(std::string_view text) {
    std::int64_t value = 0;
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || stop != text.data() + text.size()) return std::nullopt;
    return value;
}

}  // namespace

std::optional<WrittenNumber> read_number(std::string_view text, char decimal) {
    if (text.size() > longest_number) return std::nullopt;
    const std::string ascii = in_ascii(trim(text));
    std::string_view rest = ascii;
    const bool percent = rest.ends_with('%');
    if (percent) rest = trim(rest.substr(0, rest.size() - 1));

    const std::string_view sign = rest.substr(0, rest.find_first_of("+-") == 0 ? 1 : 0);
    rest.remove_prefix(sign.size());
    const std::string_view power = rest.substr(std::min(rest.find_first_of("eE"), rest.size()));
    rest.remove_suffix(power.size());
    const std::size_t mark = rest.find(decimal);
    const std::string_view fraction = mark == rest.npos ? "" : rest.substr(mark + 1);
    std::string whole(rest.substr(0, mark));
    if (!remove_grouping(whole, decimal)) return std::nullopt;

    std::optional<Decimal> value = Decimal::parse(concat(sign, whole, '.', fraction, power));
    if (!value) return std::nullopt;
    if (percent && !value->digits.empty()) value->exponent -= 2;
    const int size = static_cast<int>(value->digits.size()) + value->exponent;
    const bool hides_digits =
        !power.empty() && size > static_cast<int>(whole.size() + fraction.size());
    const bool was_float = (mark != rest.npos || !power.empty()) && size > spreadsheet_digits;
    return WrittenNumber{std::move(*value), hides_digits || was_float};
}

void NumberStyle::learn_from(std::string_view cell) {
    const bool has_mark = cell.find('.') != cell.npos || cell.find(',') != cell.npos;
    if (stated != 0 || !has_mark) return;
    // Passes quickly over prose and paths, which fill most untyped columns.
    if (const char first = lower_ascii(cell[0]); first >= 'a' && first <= 'z') return;
    const bool by_point = read_number(cell, '.').has_value();
    if (by_point != read_number(cell, ',').has_value()) (by_point ? seen_point : seen_comma) = true;
}

char NumberStyle::decimal() const noexcept {
    if (stated != 0 || seen_point == seen_comma) return stated;
    return seen_point ? '.' : ',';
}

bool NumberStyle::point_likely() const noexcept {
    return decimal() != 0 ? decimal() == '.' : !seen_comma && !semicolons;
}

std::string Unreadable::cause(std::string_view expected, std::string_view text) const {
    return doubt.empty() ? concat("expected ", expected, ", found ", in_quotes(text), advice)
                         : doubt;
}

CellReading<WrittenNumber> parse_decimal(std::string_view text, NumberStyle style) {
    if (style.exact) {
        std::optional<Decimal> exact = Decimal::parse(text);
        if (!exact) return {};
        return {WrittenNumber{std::move(*exact)}};
    }
    if (style.decimal() != 0) return {read_number(text, style.decimal())};

    std::optional<WrittenNumber> point = read_number(text, '.');
    std::optional<WrittenNumber> comma = read_number(text, ',');
    if (!point || !comma) return {point ? std::move(point) : std::move(comma)};
    const std::string as_point = point->value.to_string();
    const std::string as_comma = comma->value.to_string();
    if (as_point == as_comma || (style.point_likely() && text.find('.') != text.npos)) {
        return {std::move(point)};
    }
    return {.why = {.doubt = concat(in_quotes(text), " is ambiguous: it may be ", as_point, " or ",
                                    as_comma, R"(; set "decimal" to "." or "," in the schema)")}};
}

CellReading<std::int64_t> parse_integer(std::string_view text, NumberStyle style) {
    if (const std::optional<std::int64_t> plain = plain_integer(text)) return {plain};
    CellReading<WrittenNumber> number = parse_decimal(text, style);
    if (!number.value) return {.why = std::move(number.why)};
    if (number.value->maybe_rounded) return {.why = {rounding_advice}};
    const Decimal& exact = number.value->value;
    return {exact.to_integer(), {exact.exponent >= 0 ? ", which does not fit in 64 bits" : ""}};
}

CellReading<double> parse_double(std::string_view text, NumberStyle style) {
    if (const auto plain = plain_integer(text)) return {static_cast<double>(*plain)};
    CellReading<WrittenNumber> number = parse_decimal(text, style);
    if (!number.value) return {.why = std::move(number.why)};
    return {number.value->value.to_double(), {", which is too large"}};
}

CellReading<bool> parse_boolean(std::string_view text) {
    // In pairs, the true word first. Excel writes CSV in the language that it runs in.
    constexpr std::array<std::string_view, 16> words{"true", "false", "1",   "0",  "yes",  "no",
                                                     "y",    "n",     "是",  "否", "wahr", "falsch",
                                                     "vrai", "faux",  "1.0", "0.0"};
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (equal_ignoring_case(trim(text), words[i])) return {i % 2 == 0};
    }
    return {};
}

}  // namespace uikit::detail
