#include <uikit/tables/detail/numbers.hpp>

#include <uikit/tables/detail/grid.hpp>

#include <algorithm>

namespace uikit::tables::detail {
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

}  // namespace uikit::tables::detail
