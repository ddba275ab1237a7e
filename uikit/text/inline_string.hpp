#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

namespace uikit::detail {

/// A string that allocates only when it grows beyond 511 bytes, for text that a frame builds.
class InlineString {
public:
    void append(std::string_view part) {
        if (long_.empty() && short_size_ + part.size() < short_.size()) {
            short_size_ += part.copy(&short_[short_size_], part.size());
            return;
        }
        if (long_.empty()) long_.assign(short_.data(), short_size_);
        long_ += part;
    }

    /// A NUL follows the view's last byte.
    [[nodiscard]] std::string_view view() const noexcept {
        return long_.empty() ? std::string_view(short_.data(), short_size_) : long_;
    }
    [[nodiscard]] const char* c_str() const noexcept { return view().data(); }

private:
    std::array<char, 512> short_{};
    std::size_t short_size_ = 0;
    std::string long_;
};

}  // namespace uikit::detail
