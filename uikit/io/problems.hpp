#pragma once

#include <uikit/core/result.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace uikit::detail {

/// What a reader has found wrong so far. Past `limit`, or 128 MiB of messages, problems are only
/// counted.
class Problems {
public:
    explicit Problems(std::size_t limit = 1000) : limit_(limit) {}

    void add(Place place, std::string cause, ErrorCode code = ErrorCode::bad_data);
    void add(const Error& error);
    /// The value of a result. A failure gives nothing, and its cause is noted at `place`.
    template <class T>
    std::optional<T> take(const Place& place, Result<T> result) {
        if (result) return *std::move(result);
        add(place, result.error().problems().front().cause);
        return std::nullopt;
    }

    [[nodiscard]] bool empty() const noexcept { return count_ == 0; }
    [[nodiscard]] std::size_t count() const noexcept { return count_; }
    /// Whether the next problem would only be counted, so that its wording is not worth any work.
    [[nodiscard]] bool full() const noexcept {
        return count_ >= limit_ || kept_bytes_ >= std::size_t{128} << 20U;
    }
    /// There must be a problem. A last line says how many were left out.
    [[nodiscard]] Error error() const;

    /// `value` if nothing was wrong.
    template <class T>
    Result<T> or_value(T value) const {
        if (!empty()) return error();
        return value;
    }

private:
    std::vector<Problem> kept_;
    std::size_t count_ = 0;
    std::size_t kept_bytes_ = 0;
    std::size_t limit_;
};

}  // namespace uikit::detail
