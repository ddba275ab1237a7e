#pragma once

#include <uikit/core/message.hpp>

#include <nlohmann/json.hpp>

#include <cstdint>
#include <string>
#include <string_view>

namespace uikit::detail {

/// Accepts the JSON that `nlohmann::json::sax_parse` does, but for a byte order mark, and gives
/// `Sax` the same values, several times as fast. It reads the structure, short whole numbers and
/// strings without escapes itself, and hands every other token to nlohmann. It does not say what is
/// wrong with a text.
template <class Sax>
class JsonScanner {
public:
    JsonScanner(std::string_view text, Sax& sax) noexcept : text_(text), sax_(sax) {}

    /// False if the text is not JSON, or `Sax` stopped the scan.
    bool scan() {
        for (std::string closers;;) {
            if (closers.ends_with('}') && !key()) return false;
            const char first = peek();
            if (first == '[' || first == '{') {
                if (!open(first, closers)) return false;
                if (peek() != closers.back()) continue;
            } else if (!scalar(first)) {
                return false;
            }
            for (; !closers.empty() && peek() == closers.back(); ++at_, closers.pop_back()) {
                if (!(closers.back() == ']' ? sax_.end_array() : sax_.end_object())) return false;
            }
            if (closers.empty()) return peek() == '\0' && at_ == text_.size();
            if (peek() != ',') return false;
            ++at_;
        }
    }

    /// How many bytes have been read.
    [[nodiscard]] std::size_t offset() const noexcept { return at_; }

private:
    static bool is_space(char c) noexcept {
        return c <= ' ' && (c == ' ' || c == '\n' || c == '\r' || c == '\t');
    }
    static bool ends_a_token(char c) noexcept {
        return c == ',' || c == ']' || c == '}' || c == '\0' || is_space(c);
    }
    [[nodiscard]] char byte_at(std::size_t offset) const noexcept {
        return offset < text_.size() ? text_[offset] : '\0';
    }

    /// Skips white space, and gives the next byte, or NUL at the end.
    char peek() noexcept {
        while (is_space(byte_at(at_))) ++at_;
        return byte_at(at_);
    }

    /// Enters an array or an object, and notes the byte that will close it.
    bool open(char bracket, std::string& closers) {
        if (!(bracket == '[' ? sax_.start_array(0) : sax_.start_object(0))) return false;
        closers += bracket == '[' ? ']' : '}';
        ++at_;
        return true;
    }

    bool key() {
        std::string unescaped;
        std::string_view name;
        if (peek() != '"' || !string(name, unescaped) || peek() != ':') return false;
        ++at_;
        return sax_.key(name);
    }

    bool scalar(char first) {
        if (first == '"') {
            std::string unescaped;
            std::string_view text;
            return string(text, unescaped) && sax_.string(text);
        }
        const std::size_t start = at_;
        const std::size_t first_digit = start + (first == '-' ? 1 : 0);
        std::size_t end = first_digit;
        std::int64_t number = 0;
        for (char c = 0; end - first_digit < 18 && (c = byte_at(end)) >= '0' && c <= '9'; ++end) {
            number = number * 10 + (c - '0');
        }
        const bool is_number =
            end == first_digit + 1 || (end > first_digit && byte_at(first_digit) != '0');
        if (is_number && ends_a_token(byte_at(end))) {
            at_ = end;
            return sax_.number_integer(first == '-' ? -number : number);
        }

        while (!ends_a_token(byte_at(end))) ++end;
        at_ = end;
        const std::string_view token = text_.substr(start, end - start);
        if (token == "true" || token == "false") return sax_.boolean(first == 't');
        if (token == "null") return sax_.null();
        return (first == '-' || (first >= '0' && first <= '9')) &&
               nlohmann::json::sax_parse(token, &sax_);
    }

    /// Reads the string that starts here. `text` is part of the source, or else `unescaped`.
    bool string(std::string_view& text, std::string& unescaped) {
        const std::size_t quote = at_;
        std::size_t end = quote + 1;
        bool has_escapes = false;
        bool is_ascii = true;
        for (unsigned char c = 0; (c = static_cast<unsigned char>(byte_at(end))) != '"'; ++end) {
            if (c < ' ') return false;
            is_ascii = is_ascii && c < 0x80;
            if (c != '\\') continue;
            has_escapes = true;
            ++end;
        }
        at_ = end + 1;
        text = text_.substr(quote + 1, end - quote - 1);
        if (!has_escapes) return is_ascii || is_valid_utf8(text);

        auto parsed = nlohmann::json::parse(text_.substr(quote, at_ - quote), nullptr, false);
        if (!parsed.is_string()) return false;
        text = unescaped = std::move(parsed.template get_ref<std::string&>());
        return true;
    }

    std::string_view text_;
    Sax& sax_;
    std::size_t at_ = 0;
};

}  // namespace uikit::detail
