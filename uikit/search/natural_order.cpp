#include <uikit/search/natural_order.hpp>

#include <uikit/search/folding.hpp>

#include <algorithm>
#include <cstddef>

namespace uikit {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

/// Appends the number's length and then its digits, so that a longer number sorts later. The length
/// is written in digits too, which keeps numbers where they were among other characters.
void append_number(std::string& key, std::string_view digits) {
    digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size()));
    key.append(digits.size() / 9, '9');
    key += decimal_digits[digits.size() % 9];
    key += digits;
}

}  // namespace

std::string natural_key(std::string_view text) {
    std::string folded;
    append_folded(folded, text);
    if (folded.find_first_of(decimal_digits) == std::string::npos) return folded;

    std::string key;
    std::string_view rest = folded;
    const auto take = [&rest](std::size_t end) {
        const std::string_view taken = rest.substr(0, end);
        rest.remove_prefix(taken.size());
        return taken;
    };
    while (!rest.empty()) {
        key += take(rest.find_first_of(decimal_digits));
        if (!rest.empty()) append_number(key, take(rest.find_first_not_of(decimal_digits)));
    }
    return key;
}

}  // namespace uikit
