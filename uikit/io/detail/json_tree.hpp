#pragma once

#include <uikit/io/json.hpp>

#include <cstdint>
#include <deque>
#include <string>

namespace uikit::detail {

/// Every value of a document in the order of the file, each container before its contents.
struct JsonTree {
    struct Token {
        std::uint32_t start = 0;  ///< In `texts`.
        std::uint32_t size = 0;
        std::uint32_t line = 0;
        std::uint32_t column = 0;
    };
    struct Node {
        Token key{};
        Token value{};  ///< A container has no text, and counts its contents in `size`.
        std::uint32_t parent = 0;
        std::uint32_t ordinal = 0;
        std::uint32_t next = 0;  ///< The first node after this one's contents.
        JsonKind kind = JsonKind::null;

        [[nodiscard]] bool is_container() const noexcept { return kind >= JsonKind::array; }
    };

    [[nodiscard]] std::string_view text(const Token& token) const noexcept {
        return {texts.data() + token.start, token.size};
    }
    [[nodiscard]] Place place(std::uint32_t index, const Token& token) const;

    std::string file;
    std::string texts;
    std::deque<Node> nodes;
};

}  // namespace uikit::detail
