#include <uikit/red_dot/detail/dot_names.hpp>

#include <algorithm>
#include <utility>

namespace uikit::detail {

DotNames::~DotNames() {
    for (Name& name : names_) free_text(name);
}

void DotNames::add(DotSlot slot, std::string_view name) {
    while (names_.size() <= slot) append_tightly(names_);
    if (size_ == buckets_.size()) {
        buckets_.assign(std::max<std::size_t>(2 * size_, 16), no_dot_slot);
        for (DotSlot old = 0; old < names_.size(); ++old) {
            if (names_[old].text != nullptr) chain(old);
        }
    }
    // With a terminator, since hosts pass names on to C.
    char* text = names_.get_allocator().allocate_object<char>(name.size() + 1);
    text[name.copy(text, name.size())] = '\0';
    names_[slot] = {text, static_cast<std::uint32_t>(name.size())};
    chain(slot);
    ++size_;
}

void DotNames::remove(DotSlot slot) noexcept {
    DotSlot* link = &buckets_[bucket_of((*this)[slot])];
    while (*link != slot) link = &names_[*link].next;
    *link = names_[slot].next;
    free_text(names_[slot]);
    --size_;
}

DotSlot DotNames::find(std::string_view name) const noexcept {
    DotSlot slot = buckets_.empty() ? no_dot_slot : buckets_[bucket_of(name)];
    while (slot != no_dot_slot && (*this)[slot] != name) slot = names_[slot].next;
    return slot;
}

std::size_t DotNames::bucket_of(std::string_view name) const noexcept {
    return std::hash<std::string_view>{}(name) & (buckets_.size() - 1);
}

void DotNames::chain(DotSlot slot) noexcept {
    names_[slot].next = std::exchange(buckets_[bucket_of((*this)[slot])], slot);
}

void DotNames::free_text(Name& name) noexcept {
    if (name.text != nullptr) {
        names_.get_allocator().deallocate_object(name.text, std::size_t{name.size} + 1);
    }
    name = {};
}

}  // namespace uikit::detail
