#include <uikit/text/translator.hpp>

namespace uikit {

const char* Translator::translate(const char* source, std::string_view id) const {
    // gettext answers an empty text with its catalog's header.
    if (source == nullptr || *source == '\0') return "";
    const char* found = shared_ && shared_->lookup ? shared_->lookup(source, id) : nullptr;
    return found != nullptr && *found != '\0' ? found : source;
}

Translation Translator::fill(const char* source,
                             std::initializer_list<std::string_view> values) const {
    Translation result(source != nullptr ? source : "");
    for (std::string_view rest = translate(source); !rest.empty();) {
        const bool is_placeholder = rest.size() >= 3 && rest[0] == '{' && rest[1] >= '0' &&
                                    rest[1] <= '9' && rest[2] == '}' &&
                                    static_cast<std::size_t>(rest[1] - '0') < values.size();
        const std::string_view part = rest.substr(0, is_placeholder ? 3 : rest.find('{', 1));
        result.text_.append(is_placeholder ? values.begin()[rest[1] - '0'] : part);
        rest.remove_prefix(part.size());
    }
    return result;
}

}  // namespace uikit
