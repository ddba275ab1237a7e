#pragma once

#include <uikit/save/section.hpp>

#include <memory>
#include <utility>

namespace uikit::detail {

/// Defers `read`, and gives an `Apply` that calls `apply` after it. A game's section may call that
/// at once, to load one of the kit's sections into a copy, and then `read` does not wait.
template <class Read, class Apply>
SaveSection::Apply defer_then_apply(SaveReader in, Read read, Apply apply) {
    const auto is_read = std::make_shared<bool>(false);
    const auto read_once = [is_read, read = std::move(read)](SaveReader value) {
        if (!std::exchange(*is_read, true)) read(value);
    };
    in.defer(read_once);
    return [in, read_once, apply = std::move(apply)] {
        read_once(in);
        apply();
    };
}

}  // namespace uikit::detail
