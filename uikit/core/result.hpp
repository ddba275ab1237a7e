#pragma once

#include <uikit/core/assert.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

// These types are plain values, which any thread may use.

namespace uikit {

/// The kind of a failure, for code to branch on. The message is for people, and may be reworded.
enum class ErrorCode : std::uint8_t {
    other,          ///< None of the kinds below. A game's own `Error("...")` has this code.
    bad_data,       ///< Text or bytes are damaged, or break a rule of their format.
    unsupported,    ///< The data is valid, but uses a feature or an encoding that is not read.
    newer_version,  ///< A later version of the game or of the kit wrote the data.
    too_large,      ///< An input is beyond its stated limit.
    not_found,      ///< There is no such file, name or id.
    name_taken,     ///< The name is already in use.
    file_access,    ///< The system refused to read or write a file.
    conflict,       ///< Someone else changed the file first, or two sides disagree.
    wrong_state,    ///< The call cannot be made now, such as from inside its own callback.
    cancelled,      ///< The caller stopped the work.
};

/// Where in the user's data something is. Parts that do not apply stay empty or 0.
struct Place {
    std::string file{};
    std::int64_t line = 0;    ///< From 1, as an editor or a spreadsheet counts.
    std::int64_t column = 0;  ///< From 1.
    std::string within{};     ///< The place in the data's own terms: `sheet "Items", cell C12`.
};

/// One thing that is wrong with some data.
struct Problem {
    Place place{};
    std::string cause{};
    ErrorCode code = ErrorCode::bad_data;

    /// One printable line: `items.csv:12:3: column "price": expected a number, found "n/a"`.
    [[nodiscard]] std::string message() const;
};

/// Why a call refused its data: one problem, or all that a loader found in one pass.
class Error {
public:
    explicit Error(std::string cause) : Error(ErrorCode::other, std::move(cause)) {}
    Error(ErrorCode code, std::string cause) : Error(code, Place{}, std::move(cause)) {}
    /// A problem at a place in the data has the code `bad_data`, unless another is given.
    Error(Place place, std::string cause)
        : Error(ErrorCode::bad_data, std::move(place), std::move(cause)) {}
    Error(ErrorCode code, Place place, std::string cause);
    /// An empty list is a mistake, and gives one problem that says so.
    explicit Error(std::vector<Problem> problems);

    /// The first problem's code.
    [[nodiscard]] ErrorCode code() const noexcept {
        return problems_.empty() ? ErrorCode::other : problems_.front().code;  // empty once moved
    }
    [[nodiscard]] const std::vector<Problem>& problems() const noexcept { return problems_; }
    /// Every problem's message, one to a line, with no final line break.
    [[nodiscard]] std::string message() const;

private:
    std::vector<Problem> problems_;
};

/// A value, or the reason why there is none. A call that fails has changed nothing.
///
/// `E` is `Error` unless the caller can act on the details, and always has `message()`. Test a
/// result before you read it: the side that is absent has nothing to return, so reading it aborts.
template <class T = void, class E = Error>
class [[nodiscard]] Result {
public:
    // NOLINTBEGIN(google-explicit-constructor): `return value;` and `return error;` are the point
    template <class U = T>
        requires(std::is_convertible_v<U, T> && !std::is_same_v<std::remove_cvref_t<U>, Result> &&
                 !std::is_same_v<std::remove_cvref_t<U>, E>)
    Result(U&& value) : state_(std::in_place_index<0>, std::forward<U>(value)) {}
    Result(E error) : state_(std::in_place_index<1>, std::move(error)) {}
    // NOLINTEND(google-explicit-constructor)

    explicit operator bool() const noexcept { return state_.index() == 0; }

    T& operator*() & { return *checked(std::get_if<0>(&state_)); }
    const T& operator*() const& { return *checked(std::get_if<0>(&state_)); }
    T operator*() && { return std::move(**this); }
    T* operator->() { return &**this; }
    const T* operator->() const { return &**this; }

    [[nodiscard]] const E& error() const {
        UIKIT_ASSERT(state_.index() == 1, "Result::error: the call succeeded");
        return *std::get_if<1>(&state_);
    }

private:
    template <class Value>
    Value* checked(Value* value) const {
        UIKIT_ASSERT(value, "a failed Result was read as a value: " + error().message());
        return value;
    }

    std::variant<T, E> state_;
};

/// Success (`return {};`), or the reason for a failure.
template <class E>
class [[nodiscard]] Result<void, E> {
public:
    Result() = default;
    Result(E error) : error_(std::move(error)) {}  // NOLINT(google-explicit-constructor)

    explicit operator bool() const noexcept { return !error_.has_value(); }

    [[nodiscard]] const E& error() const {
        UIKIT_ASSERT(error_.has_value(), "Result::error: the call succeeded");
        return *error_;
    }

private:
    std::optional<E> error_;
};

}  // namespace uikit
