#pragma once

#include <sim_bridge/timeline/detail/packed_states.hpp>
#include <uikit/core/result.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

struct ZSTD_CCtx_s;

// All of the kit's use of zstd. A frame is compressed against `before`, the bytes that its reader
// will have unpacked last, or against nothing.

namespace sim_bridge::detail {

class Packer {
public:
    Packer();

    /// Appends a frame to `out`.
    uikit::Result<> pack(std::string_view bytes, std::string_view before, std::string& out);

private:
    std::unique_ptr<ZSTD_CCtx_s, std::size_t (*)(ZSTD_CCtx_s*)> context_;
    std::string room_;
};

std::unique_ptr<Unpacker> make_unpacker();

struct Frame {
    std::string_view bytes;
    std::uint64_t unpacked_size = 0;
};

/// Takes a frame off the front of `bytes`, and refuses one that would unpack to over `limit`.
uikit::Result<Frame> take_frame(std::string_view& bytes, std::string_view what, std::size_t limit);

}  // namespace sim_bridge::detail
