#include <sim_bridge/state/fixed_text.hpp>

namespace sim_bridge::detail {

// Knuth's method from TeX: digits stop once the rest is within the slack of half a step.
void append_fixed(std::string& out, bool negative, std::uint64_t steps, std::uint64_t scale) {
    if (negative) out += '-';
    out += std::to_string(steps / scale);
    if (steps % scale == 0) return;

    out += '.';
    std::uint64_t rest = steps % scale * 10 + 5;
    std::uint64_t slack = 10;
    do {
        if (slack > scale) rest = rest + scale / 2 - slack / 2;  // rounds the last digit
        out += static_cast<char>('0' + rest / scale);
        rest = rest % scale * 10;
        slack *= 10;
    } while (rest > slack);
}

std::optional<std::uint64_t> to_steps(const uikit::detail::Decimal& number, std::uint64_t scale,
                                      std::uint64_t max_steps) {
    const auto digit_at = [&](std::int64_t at) -> std::uint64_t {
        if (at < 0 || at >= std::ssize(number.digits)) return 0;
        return static_cast<unsigned>(number.digits[static_cast<std::size_t>(at)] - '0');
    };
    const std::int64_t point = std::int64_t{number.exponent} + std::ssize(number.digits);
    std::uint64_t whole = 0;
    for (std::int64_t at = 0; at < point; ++at) {
        if (whole > (UINT64_MAX - digit_at(at)) / 10) return std::nullopt;
        whole = whole * 10 + digit_at(at);
    }
    // A tie has at most 33 decimals, so later ones cannot change the rounding.
    std::uint64_t half_steps = 0;
    for (std::int64_t at = point + 32; at >= point; --at) {
        half_steps = (half_steps + digit_at(at) * 2 * scale) / 10;
    }
    const std::uint64_t fraction = (half_steps + 1) / 2;
    if (fraction > max_steps || whole > (max_steps - fraction) / scale) return std::nullopt;
    return whole * scale + fraction;
}

}  // namespace sim_bridge::detail
