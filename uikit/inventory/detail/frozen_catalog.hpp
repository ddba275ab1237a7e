#pragma once

#include <uikit/inventory/catalog.hpp>

#include <memory>
#include <mutex>
#include <optional>
#include <string_view>
#include <vector>

namespace uikit::detail {

/// A catalog as it was at one moment, for any thread to read: the ids, keys, categories, stack
/// limits and weights of its items. The copy is made by whoever comes first: a reader, or the
/// catalog as it is about to change.
class FrozenCatalog {
public:
    /// The same object until the catalog changes. O(1).
    [[nodiscard]] static std::shared_ptr<FrozenCatalog> of(const Catalog& catalog);
    explicit FrozenCatalog(const Catalog::State& source) noexcept : source_(&source) {}

    [[nodiscard]] const Catalog& get();
    /// By the index of each id, with those of the items that a reload has dropped.
    [[nodiscard]] std::vector<std::string_view> keys();

private:
    friend class uikit::Catalog;
    void copy();

    std::mutex copying_;
    const Catalog::State* source_;
    std::optional<Catalog> copy_;
};

}  // namespace uikit::detail
