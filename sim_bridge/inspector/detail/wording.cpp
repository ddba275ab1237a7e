#include <sim_bridge/inspector/detail/wording.hpp>

#include <algorithm>
#include <cstdio>

namespace sim_bridge::detail {

Digits::Digits(std::int64_t number) {
    std::snprintf(text_.data(), text_.size(), "%lld", static_cast<long long>(number));
}

Digits::Digits(double number, int precision) {
    std::snprintf(text_.data(), text_.size(), "%.*g", std::min(precision, 17), number);
}

Wording::Wording(uikit::Callback<const char*(const char*)> translate)
    : translate_(std::move(translate)) {
    text_.reserve(256);
}

template <class Text>
std::string_view Wording::fill(const char* english, std::span<const Text> values) {
    const char* translated = translate_ ? translate_(english) : nullptr;
    std::string_view rest = translated != nullptr && *translated != '\0' ? translated : english;
    text_.clear();
    while (!rest.empty()) {
        const bool is_slot = rest.size() >= 3 && rest[0] == '{' && rest[1] >= '0' &&
                             rest[1] <= '9' && rest[2] == '}';
        const std::size_t slot = is_slot ? static_cast<std::size_t>(rest[1] - '0') : values.size();
        if (slot < values.size()) {
            text_ += values[slot];
            rest.remove_prefix(3);
        } else {
            text_ += rest.front();
            rest.remove_prefix(1);
        }
    }
    return text_;
}

std::string_view Wording::operator()(const char* english,
                                     std::initializer_list<std::string_view> values) {
    return fill<std::string_view>(english, {values.begin(), values.size()});
}

std::string_view Wording::operator()(const Phrase& phrase) {
    if (phrase.english != nullptr) return fill<std::string>(phrase.english, phrase.values);
    return phrase.empty() ? std::string_view() : phrase.values.front();
}

uikit::imgui::Label Wording::label(const char* english) {
    return uikit::imgui::Label((*this)(english), english);
}

}  // namespace sim_bridge::detail
