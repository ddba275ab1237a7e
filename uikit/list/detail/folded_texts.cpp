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

std::string_view longest_word(std::string_view words) noexcept {
    std::string_view longest;
    while (!words.empty()) {
        const std::string_view word = take_word(words);
        if (word.size() > longest.size()) longest = word;
    }
    return longest;
}

}  // namespace

bool contains_words(std::string_view text, std::string_view words) noexcept {
    while (!words.empty()) {
        if (find_word(text, take_word(words)) == not_found) return false;
    }
    return true;
}

FoldedTexts::FoldedTexts(std::pmr::memory_resource* memory)
    : pages_(memory), current_(memory), new_bytes_(memory), new_ends_(memory) {}

std::string_view FoldedTexts::text(Item item) const noexcept {
    const Page& page = pages_[page_of(item)];
    return page.text(item - page.first);
}

FoldedTexts::Searched FoldedTexts::search(Item item, std::size_t items, const Query& query,
                                          CallbackRef<std::string_view(Item)> fold,
                                          ItemSet& matches) {
    if (item >= covered()) cover(std::min(items, std::size_t{item} + page_size));
    Page& page = pages_[page_of(item)];
    const std::size_t count = page.ends.size();
    const std::size_t end = page.first + count;
    const std::size_t outdated = count - current_.count(page.first, end);
    if (outdated > 0) refold(page, fold);

    if (query.narrows && outdated == 0 && matches.count(page.first, end) < count / 8) {
        for (Item each = page.first; (each = matches.next(each, end)) != no_item; ++each)
            matches.set(each, contains_words(page.text(each - page.first), query.words));
    } else {
        matches.set(page.first, end, false);
        scan(page, query.words, matches);
    }
    return {end, count + 8 * outdated};
}

void FoldedTexts::insert(Item first, Item count) {
    current_.insert(first, count);
    if (first >= covered()) return;
    const std::size_t at = page_of(first);
    Page& page = pages_[at];
    const std::size_t index = first - page.first;
    const std::size_t size = page.ends.size() + count;
    if (size <= 2 * page_size) {
        page.ends.insert(page.ends.begin() + static_cast<std::ptrdiff_t>(index), count,
                         page.start(index));
    } else {  // it becomes several, whose texts are folded again
        current_.set(page.first, page.first + size, false);
        pages_.erase(pages_.begin() + static_cast<std::ptrdiff_t>(at));
        const auto added = static_cast<std::ptrdiff_t>(pages_.size());
        add_pages(size);
        std::rotate(pages_.begin() + static_cast<std::ptrdiff_t>(at), pages_.begin() + added,
                    pages_.end());
    }
    number_pages(at);
}

void FoldedTexts::erase(Item first, Item count) {
    current_.erase(first, count);
    if (first >= covered()) return;
    const std::size_t from = page_of(first);
    const std::size_t end = std::size_t{first} + count;
    for (std::size_t at = from; at < pages_.size() && pages_[at].first < end; ++at) {
        Page& page = pages_[at];
        const std::size_t low = std::max(first, page.first) - page.first;
        const std::size_t high = std::min(end - page.first, page.ends.size());
        const std::uint32_t bytes = page.start(high) - page.start(low);
        page.bytes.erase(page.start(low), bytes);
        auto later = page.ends.erase(page.ends.begin() + static_cast<std::ptrdiff_t>(low),
                                     page.ends.begin() + static_cast<std::ptrdiff_t>(high));
        for (; later != page.ends.end(); ++later) *later -= bytes;
    }
    pages_.erase(std::remove_if(pages_.begin() + static_cast<std::ptrdiff_t>(from), pages_.end(),
                                [](const Page& page) { return page.ends.empty(); }),
                 pages_.end());
    number_pages(from);
}

std::size_t FoldedTexts::covered() const noexcept {
    return pages_.empty() ? 0 : pages_.back().first + pages_.back().ends.size();
}

std::size_t FoldedTexts::page_of(Item item) const noexcept {
    const auto after = std::ranges::upper_bound(pages_, item, {}, &Page::first);
    return static_cast<std::size_t>(after - pages_.begin() - 1);
}

void FoldedTexts::cover(std::size_t end) {
    const std::size_t old_pages = pages_.size();
    if (!pages_.empty() && pages_.back().ends.size() < page_size) {
        Page& last = pages_.back();
        last.ends.resize(std::min(page_size, end - last.first), last.ends.back());
    }
    add_pages(end - covered());
    number_pages(old_pages);
}

void FoldedTexts::add_pages(std::size_t items) {
    for (std::size_t added = 0; added < items; added += page_size) {
        std::pmr::memory_resource* const memory = pages_.get_allocator().resource();
        pages_.push_back({0, std::pmr::string(memory),
                          decltype(Page::ends)(std::min(page_size, items - added), memory)});
    }
}

void FoldedTexts::number_pages(std::size_t from) noexcept {
    for (std::size_t at = from; at < pages_.size(); ++at) {
        pages_[at].first =
            at == 0 ? 0 : pages_[at - 1].first + static_cast<Item>(pages_[at - 1].ends.size());
    }
}

void FoldedTexts::refold(Page& page, CallbackRef<std::string_view(Item)> fold) {
    new_bytes_.clear();
    new_ends_.clear();
    for (Item index = 0; index < page.ends.size(); ++index) {
        const Item item = page.first + index;
        new_bytes_.append(has(item) ? page.text(index) : fold(item)).push_back(' ');
        new_ends_.push_back(static_cast<std::uint32_t>(new_bytes_.size()));
    }
    page.bytes = new_bytes_;
    page.ends = new_ends_;
    current_.set(page.first, page.first + page.ends.size(), true);
}

void FoldedTexts::scan(const Page& page, std::string_view words, ItemSet& matches) {
    const std::string_view rarest = longest_word(words);  // probably
    const bool only_word = rarest.size() == words.size();
    std::size_t index = 0;
    for (std::size_t at = 0; (at = find_word(page.bytes, rarest, at)) != not_found;) {
        while (page.ends[index] <= at) ++index;
        if (only_word || contains_words(page.text(index), words))
            matches.set(page.first + index, true);
        at = page.ends[index++];
    }
}

}  // namespace uikit::detail
