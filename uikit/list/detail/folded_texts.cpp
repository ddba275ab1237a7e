#include <uikit/list/detail/folded_texts.hpp>

#include <algorithm>
#include <bit>
#include <cstring>

namespace uikit::detail {
namespace {

constexpr std::size_t not_found = std::string_view::npos;

/// As `text.find(word, at)`, which stops at every copy of the word's first byte, and in UTF-8 a
/// whole script shares that byte. This tries eight places at once, by the first and the last byte.
std::size_t find_word(std::string_view text, std::string_view word, std::size_t at = 0) noexcept {
    constexpr std::uint64_t each_byte = 0x0101'0101'0101'0101;
    constexpr std::uint64_t low_bits = 0x7F * each_byte;
    const auto unlike = [text](std::size_t position, char byte) {
        std::uint64_t eight = 0;
        std::memcpy(&eight, text.data() + position, sizeof eight);
        return eight ^ (static_cast<unsigned char>(byte) * each_byte);
    };
    const std::size_t last = word.size() - 1;
    for (; std::endian::native == std::endian::little && at + last + 8 <= text.size(); at += 8) {
        const std::uint64_t differences = unlike(at, word.front()) | unlike(at + last, word.back());
        // The top bit of each byte that is zero.
        std::uint64_t alike = ~(((differences & low_bits) + low_bits) | differences | low_bits);
        for (; alike != 0; alike &= alike - 1) {
            const std::size_t start = at + static_cast<std::size_t>(std::countr_zero(alike)) / 8;
            if (last < 2 || std::memcmp(text.data() + start, word.data(), last) == 0) return start;
        }
    }
    return text.find(word, at);
}

std::string_view take_word(std::string_view& words) noexcept {
    const std::string_view word = words.substr(0, words.find(' '));
    words.remove_prefix(std::min(word.size() + 1, words.size()));
    return word;
}

bool contains_words(std::string_view text, std::string_view words) noexcept {
    while (!words.empty()) {
        if (find_word(text, take_word(words)) == not_found) return false;
    }
    return true;
}

}  // namespace

FoldedTexts::FoldedTexts(std::pmr::memory_resource* memory)
    : bytes_(memory), starts_(memory), items_(memory), record_of_(memory) {}

bool FoldedTexts::matches(Item item, std::string_view words) const noexcept {
    return contains_words(text(item), words);
}

void FoldedTexts::each_match(std::string_view words, CallbackRef<void(Item)> visit) const {
    std::string_view longest;  // and so probably the rarest
    for (std::string_view rest = words; !rest.empty();) {
        const std::string_view word = take_word(rest);
        if (word.size() > longest.size()) longest = word;
    }
    const bool only_word = longest.size() == words.size();
    for (std::size_t record = 0; record < items_.size(); ++record) {
        const std::size_t position = find_word(bytes_, longest, starts_[record]);
        if (position == not_found) return;
        record = record_at(position, record);
        if (items_[record] != no_item && (only_word || contains_words(record_text(record), words)))
            visit(items_[record]);
    }
}

void FoldedTexts::add(Item item, std::string_view folded) {
    if (2 * forgotten_bytes_ > bytes_.size()) drop_forgotten();
    if (item >= record_of_.size()) record_of_.resize(std::size_t{item} + 1, no_record);
    if (starts_.empty()) starts_.push_back(0);
    bytes_.append(folded).push_back(' ');
    starts_.push_back(bytes_.size());
    record_of_[item] = static_cast<Record>(items_.size());
    items_.push_back(item);
}

void FoldedTexts::forget(Item item) noexcept {
    if (!has(item)) return;
    forgotten_bytes_ += text(item).size() + 1;
    items_[record_of_[item]] = no_item;
    record_of_[item] = no_record;
}

void FoldedTexts::clear() noexcept {
    bytes_.clear();
    starts_.clear();
    items_.clear();
    record_of_.clear();
    forgotten_bytes_ = 0;
}

void FoldedTexts::insert(Item first, Item count) {
    if (first >= record_of_.size()) return;
    record_of_.insert(record_of_.begin() + static_cast<std::ptrdiff_t>(first), count, no_record);
    renumber_from(first);
}

void FoldedTexts::erase(Item first, Item count) noexcept {
    if (first >= record_of_.size()) return;
    const Item end = std::min(first + count, static_cast<Item>(record_of_.size()));
    for (Item item = first; item < end; ++item) forget(item);
    record_of_.erase(record_of_.begin() + static_cast<std::ptrdiff_t>(first),
                     record_of_.begin() + static_cast<std::ptrdiff_t>(end));
    renumber_from(first);
}

void FoldedTexts::swap(Item a, Item b) {
    if (!has(a) && !has(b)) return;
    record_of_.resize(std::max(record_of_.size(), std::size_t{std::max(a, b)} + 1), no_record);
    std::swap(record_of_[a], record_of_[b]);
    for (const Item item : {a, b}) {
        if (has(item)) items_[record_of_[item]] = item;
    }
}

std::size_t FoldedTexts::record_at(std::size_t position, std::size_t from) const noexcept {
    // In strides that double, since the next match is mostly near.
    std::size_t stride = 1;
    for (; from + stride < items_.size() && starts_[from + stride] <= position; stride *= 2)
        from += stride;
    for (; stride > 0; stride /= 2) {
        if (from + stride < items_.size() && starts_[from + stride] <= position) from += stride;
    }
    return from;
}

void FoldedTexts::renumber_from(Item first) noexcept {
    for (Item item = first; item < record_of_.size(); ++item) {
        if (has(item)) items_[record_of_[item]] = item;
    }
}

void FoldedTexts::drop_forgotten() noexcept {
    Record kept = 0;
    std::size_t size = 0;
    for (std::size_t record = 0; record < items_.size(); ++record) {
        if (items_[record] == no_item) continue;
        const std::size_t length = starts_[record + 1] - starts_[record];
        std::memmove(&bytes_[size], &bytes_[starts_[record]], length);
        starts_[kept] = size;
        items_[kept] = items_[record];
        record_of_[items_[kept]] = kept;
        size += length;
        ++kept;
    }
    bytes_.resize(size);
    items_.resize(kept);
    starts_.resize(std::size_t{kept} + 1);
    starts_.back() = size;
    forgotten_bytes_ = 0;
}

}  // namespace uikit::detail
