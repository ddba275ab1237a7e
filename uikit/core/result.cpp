#include <uikit/core/result.hpp>

#include <uikit/core/message.hpp>

namespace uikit {

std::string Problem::message() const {
    std::string text = place.file;
    if (place.line > 0) {
        text += detail::concat(text.empty() ? "line " : ":", place.line);
        if (place.column > 0) text += detail::concat(":", place.column);
    }
    if (!text.empty()) text += ": ";
    if (!place.within.empty()) text += place.within + ": ";
    return detail::printable(text + cause);
}

Error::Error(ErrorCode code, Place place, std::string cause) {
    problems_.push_back({std::move(place), std::move(cause), code});
}

Error::Error(std::vector<Problem> problems) : problems_(std::move(problems)) {
    if (!UIKIT_EXPECT(!problems_.empty(), "an Error needs at least one problem")) {
        problems_.push_back({.cause = "no cause was given", .code = ErrorCode::other});
    }
}

std::string Error::message() const {
    std::string text;
    for (const Problem& problem : problems_) {
        if (!text.empty()) text += '\n';
        text += problem.message();
    }
    return text;
}

}  // namespace uikit
