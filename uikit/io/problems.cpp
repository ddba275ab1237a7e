#include <uikit/io/problems.hpp>

#include <uikit/core/message.hpp>

namespace uikit::detail {

void Problems::add(Place place, std::string cause, ErrorCode code) {
    if (!full()) {
        kept_bytes_ += place.file.size() + place.within.size() + cause.size();
        kept_.push_back({std::move(place), std::move(cause), code});
    }
    ++count_;
}

void Problems::add(const Error& error) {
    for (const Problem& problem : error.problems()) add(problem.place, problem.cause, problem.code);
}

Error Problems::error() const {
    std::vector<Problem> all = kept_;
    if (const std::size_t more = count_ - kept_.size(); more > 0) {
        all.push_back(
            {.cause = concat("and ", more, more == 1 ? " more problem" : " more problems")});
    }
    return Error(std::move(all));
}

}  // namespace uikit::detail
