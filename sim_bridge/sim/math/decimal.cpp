#include <sim_bridge/sim/math/decimal.hpp>

#include <sim_bridge/state/errors.hpp>
#include <sim_bridge/state/fixed_text.hpp>
#include <uikit/text/spelling.hpp>

#include <optional>

namespace sim_bridge {
namespace {

using uikit::detail::Decimal;

using uikit::detail::trim;

/// `number` times `scale`, rounded as `Fixed` rounds. Empty when that does not fit.
std::optional<std::int64_t> in_steps(const Decimal& number, std::uint64_t scale) {
    const auto steps = detail::to_steps(number, scale, detail::largest_raw);
    return steps ? std::optional(detail::saturate(*steps, number.negative)) : std::nullopt;
}

std::string shortest_decimal(std::int64_t signed_steps, std::uint64_t scale) {
    std::string text;
    detail::append_fixed(text, signed_steps < 0, detail::magnitude(signed_steps), scale);
    return text;
}

}  // namespace

uikit::Result<Fixed> parse_fixed(std::string_view text) {
    const std::optional<Decimal> number = Decimal::parse(trim(text));
    if (!number) return bad_data("expected a number, found ", in_quotes(text));
    const std::optional<std::int64_t> steps = in_steps(*number, Fixed::scale);
    if (!steps) {
        return bad_data(in_quotes(text), " is out of range: numbers reach ±",
                        floor_to_int(Fixed::highest()));
    }
    return Fixed::from_raw(*steps);
}

uikit::Result<Percent> parse_percent(std::string_view text) {
    std::string_view digits = trim(text);
    const bool has_sign = digits.ends_with('%');
    if (has_sign) digits.remove_suffix(1);
    std::optional<Decimal> number = Decimal::parse(trim(digits));
    if (!number) {
        return bad_data("expected a percentage such as 20% or 0.2, found ", in_quotes(text));
    }
    if (has_sign) number->exponent -= 2;
    const std::optional<std::int64_t> steps = in_steps(*number, Percent::scale);
    if (!steps) return bad_data(in_quotes(text), " is out of range for a percentage");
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
