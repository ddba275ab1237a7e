#include <sim_bridge/sim/math/decimal.hpp>

#include <uikit/core/decimal.hpp>
#include <uikit/core/message.hpp>

#include <algorithm>
#include <optional>

namespace sim_bridge {
namespace {

using uikit::detail::concat;
using uikit::detail::Decimal;
using uikit::detail::in_quotes;

std::uint64_t digit_at(const Decimal& number, std::int64_t at) {
    if (at < 0 || at >= std::ssize(number.digits)) return 0;
    return static_cast<std::uint64_t>(number.digits[static_cast<std::size_t>(at)] - '0');
}

std::string_view without_spaces(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

/// `number` times `scale`, rounded as `Fixed` rounds. Empty when that does not fit.
std::optional<std::int64_t> in_steps(const Decimal& number, std::uint64_t scale) {
    constexpr auto largest = static_cast<std::uint64_t>(detail::largest_raw);
    if (number.digits.empty()) return 0;
    const std::int64_t point = std::int64_t{number.exponent} + std::ssize(number.digits);
    std::uint64_t whole = 0;
    for (std::int64_t at = 0; at < point; ++at) {
        whole = whole * 10 + digit_at(number, at);
        if (whole > largest / scale) return std::nullopt;
    }
    // A tie has at most 17 decimals, so later ones cannot change the rounding.
    std::uint64_t half_steps = 0;
    for (std::int64_t at = point + 16; at >= point; --at) {
        half_steps = (half_steps + digit_at(number, at) * 2 * scale) / 10;
    }
    const std::uint64_t steps = whole * scale + (half_steps + 1) / 2;
    if (steps > largest) return std::nullopt;
    return detail::saturate(steps, number.negative);
}

std::string shortest_decimal(std::int64_t signed_steps, std::uint64_t scale) {
    const std::uint64_t steps = detail::magnitude(signed_steps);
    std::string text = concat(signed_steps < 0 ? "-" : "", steps / scale);
    const std::uint64_t fraction = steps % scale;
    if (fraction == 0) return text;
    for (std::uint64_t power = 10;; power *= 10) {
        const std::uint64_t decimals = (fraction * power + scale / 2) / scale;
        if ((decimals * scale + power / 2) / power == fraction) {
            return concat(text, '.', std::to_string(power + decimals).substr(1));
        }
    }
}

}  // namespace

uikit::Result<Fixed> parse_fixed(std::string_view text) {
    const std::optional<Decimal> number = Decimal::parse(without_spaces(text));
    if (!number) return uikit::Error(concat("expected a number, found ", in_quotes(text)));
    const std::optional<std::int64_t> steps = in_steps(*number, Fixed::scale);
    if (!steps) {
        return uikit::Error(concat(in_quotes(text), " is out of range: numbers reach ±",
                                   floor_to_int(Fixed::highest())));
    }
    return Fixed::from_raw(*steps);
}

uikit::Result<Percent> parse_percent(std::string_view text) {
    std::string_view digits = without_spaces(text);
    const bool has_sign = digits.ends_with('%');
    if (has_sign) digits.remove_suffix(1);
    std::optional<Decimal> number = Decimal::parse(without_spaces(digits));
    if (!number) {
        return uikit::Error(
            concat("expected a percentage such as 20% or 0.2, found ", in_quotes(text)));
    }
    if (has_sign) number->exponent -= 2;
    const std::optional<std::int64_t> steps = in_steps(*number, Percent::scale);
    if (!steps) return uikit::Error(concat(in_quotes(text), " is out of range for a percentage"));
    return Percent{*steps};
}

std::string to_string(Fixed value) {
    return shortest_decimal(value.raw, Fixed::scale);
}

std::string to_string(Fixed value, int decimals) {
    int scale = 1;
    for (int i = 0; i < std::min(decimals, 4) && abs(value) <= 1'000'000; ++i) scale *= 10;
    return to_string(Fixed::ratio(round_to_int(value * scale), scale));
}

std::string to_string(Percent value) {
    return shortest_decimal(value.ten_thousandths, Percent::scale / 100) + '%';
}

std::string to_string(Vec2 value) {
    return concat('(', to_string(value.x), ", ", to_string(value.y), ')');
}

}  // namespace sim_bridge
