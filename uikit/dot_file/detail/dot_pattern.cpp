#include <uikit/dot_file/detail/dot_pattern.hpp>

namespace uikit::detail {
namespace {

/// Reads a name from part to part.
class NameParts {
public:
    explicit NameParts(std::string_view name) noexcept : rest_(name) {}

    [[nodiscard]] bool done() const noexcept { return done_; }
    std::string_view next() noexcept {
        const std::string_view part = rest_.substr(0, rest_.find('.'));
        done_ = part.size() == rest_.size();
        if (!done_) rest_.remove_prefix(part.size() + 1);
        return part;
    }

private:
    std::string_view rest_;
    bool done_ = false;
};

}  // namespace

std::size_t count_stars(std::string_view pattern) noexcept {
    std::size_t stars = 0;
    for (NameParts parts(pattern); !parts.done();) {
        if (parts.next() == "*") ++stars;
    }
    return stars;
}

std::optional<std::vector<std::string_view>> match_stars(std::string_view pattern,
                                                         std::string_view name) {
    std::vector<std::string_view> starred;
    NameParts wanted(pattern);
    NameParts given(name);
    while (!wanted.done() && !given.done()) {
        const std::string_view want = wanted.next();
        const std::string_view part = given.next();
        if (want == "*") {
            starred.push_back(part);
        } else if (want != part) {
            return std::nullopt;
        }
    }
    if (!wanted.done() || !given.done()) return std::nullopt;
    return starred;
}

std::string fill_stars(std::string_view pattern, std::span<const std::string_view> parts) {
    std::string name;
    std::size_t used = 0;
    for (NameParts wanted(pattern); !wanted.done();) {
        const std::string_view part = wanted.next();
        name += part == "*" ? parts[used++] : part;
        if (!wanted.done()) name += '.';
    }
    return name;
}

}  // namespace uikit::detail
