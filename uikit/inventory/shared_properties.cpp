#include <uikit/inventory/shared_properties.hpp>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstddef>
#include <tuple>

namespace uikit {

struct SharedProperties::Block {
    const Properties properties;
    std::atomic<std::size_t> owners = 1;
};

SharedProperties::SharedProperties(Properties properties)
    : block_(properties.empty() ? nullptr : new Block{std::move(properties)}) {}

const Properties& SharedProperties::operator*() const noexcept {
    static const Properties none;
    return block_ != nullptr ? block_->properties : none;
}

void SharedProperties::retain() const noexcept {
    block_->owners.fetch_add(1, std::memory_order_relaxed);
}

void SharedProperties::release() const noexcept {
    if (block_->owners.fetch_sub(1, std::memory_order_acq_rel) == 1) delete block_;
}

bool SharedProperties::precedes(const SharedProperties& other) const {
    return std::ranges::lexicographical_compare(**this, *other, [](const auto& a, const auto& b) {
        return std::tie(a.name, a.value) < std::tie(b.name, b.value);
    });
}

bool detail::has_finite_numbers(const SharedProperties& properties) {
    return std::ranges::all_of(*properties, [](const Properties::Property& property) {
        const auto* number = std::get_if<double>(&property.value);
        return number == nullptr || std::isfinite(*number);
    });
}

}  // namespace uikit
