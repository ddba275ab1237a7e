#pragma once

#include <string>

namespace demo {

enum class Language { english, chinese };

/// The language that the client speaks now. The settings model sets it.
inline Language language = Language::english;

/// Both wordings stand where they are used, so neither can be forgotten.
inline const char* tr(const char* english, const char* chinese) {
    return language == Language::chinese ? chinese : english;
}

/// Text from a table, in which the Chinese may be missing.
struct Text {
    std::string english{};
    std::string chinese{};

    [[nodiscard]] const std::string& get() const {
        return language == Language::chinese && !chinese.empty() ? chinese : english;
    }
};

}  // namespace demo
