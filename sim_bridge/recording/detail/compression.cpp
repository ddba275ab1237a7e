#include <sim_bridge/recording/detail/compression.hpp>

#include <sim_bridge/recording/detail/replay_format.hpp>
#include <sim_bridge/state/errors.hpp>

#include <zstd.h>

#include <algorithm>
#include <bit>

namespace sim_bridge::detail {
namespace {

bool failed(std::size_t result) {
    return ZSTD_isError(result) != 0;
}

class ZstdUnpacker final : public Unpacker {
public:
    uikit::Result<> unpack(std::string_view frame, std::string_view before,
                           std::string& bytes) override {
        if (!context_) return make_error(ErrorCode::other, "there is no memory to unpack with");
        // `take_frame` has checked this size, and zstd refuses a frame that has another.
        bytes.resize(
            static_cast<std::size_t>(ZSTD_getFrameContentSize(frame.data(), frame.size())));
        std::size_t result = ZSTD_DCtx_refPrefix(context_.get(), before.data(), before.size());
        if (!failed(result)) {
            result = ZSTD_decompressDCtx(context_.get(), bytes.data(), bytes.size(), frame.data(),
                                         frame.size());
        }
        if (!failed(result)) return {};
        return bad_data("zstd cannot unpack it: ", ZSTD_getErrorName(result));
    }

private:
    std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> context_{ZSTD_createDCtx(),
                                                                     ZSTD_freeDCtx};
};

}  // namespace

Packer::Packer() : context_(ZSTD_createCCtx(), ZSTD_freeCCtx) {}

uikit::Result<> Packer::pack(std::string_view bytes, std::string_view before, std::string& out) {
    ZSTD_CCtx* const context = context_.get();
    if (context == nullptr)
        return make_error(ErrorCode::other, "there is no memory to compress with");

    // Level 1 alone looks back 512 KiB, and remembers few places: too little for a large state.
    const int reach = static_cast<int>(std::bit_width(before.size() + bytes.size()));
    ZSTD_CCtx_reset(context, ZSTD_reset_session_only);
    ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(context, ZSTD_c_windowLog, std::clamp(reach, 10, 28));
    ZSTD_CCtx_setParameter(context, ZSTD_c_hashLog, std::clamp(reach - 3, 12, 24));
    ZSTD_CCtx_refPrefix(context, before.data(), before.size());

    room_.resize(std::max(room_.size(), ZSTD_compressBound(bytes.size())));
    const std::size_t size =
        ZSTD_compress2(context, room_.data(), room_.size(), bytes.data(), bytes.size());
    if (failed(size))
        return make_error(ErrorCode::other, "zstd cannot compress: ", ZSTD_getErrorName(size));
    out.append(room_, 0, size);
    return {};
}

std::unique_ptr<Unpacker> make_unpacker() {
    return std::make_unique<ZstdUnpacker>();
}

uikit::Result<Frame> take_frame(std::string_view& bytes, std::string_view what, std::size_t limit) {
    const auto malformed = [&] {
        return bad_data(what, " is not a zstd frame that states its size");
    };
    // Another number would lead zstd into its readers of obsolete formats.
    if (bytes.size() < 4 || load<std::uint32_t>(bytes) != ZSTD_MAGICNUMBER) return malformed();
    const std::size_t size = ZSTD_findFrameCompressedSize(bytes.data(), bytes.size());
    const std::uint64_t unpacked = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
    if (failed(size) || unpacked == 0 || unpacked >= ZSTD_CONTENTSIZE_ERROR) return malformed();
    if (auto fits = check_size(what, unpacked, limit); !fits) return fits.error();
    const Frame frame{bytes.substr(0, size), unpacked};
    bytes.remove_prefix(size);
    return frame;
}

}  // namespace sim_bridge::detail
