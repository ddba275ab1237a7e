#pragma once

#include <uikit/core/fnv.hpp>
#include <uikit/core/message.hpp>

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>

namespace uikit::detail {

/// The checksum of a save: FNV-1a over its values, with each object's members in the order of their
/// keys. It is part of the file format.
class SaveChecksum {
public:
    void version(std::int64_t number) noexcept { word(static_cast<std::uint64_t>(number)); }
    void null() noexcept { hash_.add_byte('n'); }
    void flag(bool value) noexcept { hash_.add_byte(value ? 't' : 'f'); }
    void whole(std::uint64_t number) noexcept { tagged('+', number); }
    void whole(std::int64_t number) noexcept {
        tagged(number < 0 ? '-' : '+', static_cast<std::uint64_t>(number));
    }
    void real(double number) noexcept {
        // Many tools respell 2.0 as 2.
        if (std::abs(number) < 0x1p53 && number == std::trunc(number)) {
            whole(static_cast<std::int64_t>(number));
        } else {
            tagged('.', std::bit_cast<std::uint64_t>(number));
        }
    }
    /// A string or a key, with its stray bytes escaped as in the file.
    void text(std::string_view escaped) noexcept {
        tagged('"', escaped.size());
        hash_ = Fnv(hash_).add(escaped);  // on a copy, which the bytes cannot alias
    }
    void list(std::size_t size) noexcept { tagged('[', size); }
    void object(std::size_t size) noexcept { tagged('{', size); }

    static constexpr std::size_t digit_count = 16;
    [[nodiscard]] std::string digits() const { return hex(hash_.value, digit_count); }

private:
    void tagged(std::uint8_t tag, std::uint64_t number) noexcept {
        hash_.add_byte(tag);
        word(number);
    }

    /// Gives what `Fnv::add(number)` does. Adding a zero byte only multiplies by the prime, so the
    /// high bytes of a small number take one step.
    void word(std::uint64_t number) noexcept {
        static constexpr auto powers_of_the_prime = [] {
            std::array<std::uint64_t, 9> powers{1};
            for (std::size_t i = 1; i < powers.size(); ++i) {
                powers[i] = Fnv{powers[i - 1]}.add_byte(0).value;
            }
            return powers;
        }();
        std::size_t bytes_left = 8;
        for (; number > 0xFF; number >>= 8U, --bytes_left) {
            hash_.add_byte(static_cast<std::uint8_t>(number));
        }
        hash_.value = (hash_.value ^ number) * powers_of_the_prime[bytes_left];
    }

    Fnv hash_;
};

}  // namespace uikit::detail
