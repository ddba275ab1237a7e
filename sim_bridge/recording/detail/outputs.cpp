#include <sim_bridge/recording/detail/outputs.hpp>

#include <sim_bridge/state/errors.hpp>
#include <uikit/io/durable_file.hpp>
#include <uikit/io/file.hpp>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <system_error>
#include <utility>

namespace sim_bridge::detail {

FileOutput::~FileOutput() {
    if (stream_ != nullptr) std::fclose(stream_);
}

uikit::Result<> FileOutput::begin(const ReplayWriter& writer) {
    // A new file takes the old one's place, so a recorder that still has that open spoils nothing.
    // A pipe or a device is only written to.
    std::error_code unknown;
    const bool is_file = !std::filesystem::is_other(uikit::detail::to_path(path_), unknown);
    if (is_file) {
        if (auto made = uikit::detail::replace_files({{path_, writer.bytes}}); !made) return made;
    }
    stream_ = uikit::detail::open_file(path_, "ab");
    if (stream_ == nullptr) return system_error();
    return is_file ? uikit::Result<>() : write(writer.bytes);
}

uikit::Result<> FileOutput::add(ReplayWriter& writer) {
    const auto fits = writer.totals().check({});
    if (fits) return write(writer.bytes);
    return uikit::Error(ErrorCode::too_large, {.file = path_},
                        "the recording stops where " + fits.error().message());
}

uikit::Result<> FileOutput::close(bool in_order) {
    if (stream_ == nullptr) return {};
    std::string ending;
    if (in_order) append_chunk(ending, ChunkKind::end, {});
    auto written = write(ending);
    if (std::fclose(std::exchange(stream_, nullptr)) != 0 && written) return system_error();
    return written;
}

uikit::Result<> FileOutput::write(std::string_view bytes) {
    const bool written = std::fwrite(bytes.data(), 1, bytes.size(), stream_) == bytes.size();
    if (written && std::fflush(stream_) == 0) return {};
    return system_error();
}

uikit::Error FileOutput::system_error() const {
    const int code = errno;
    return {ErrorCode::file_access,
            {.file = path_},
            "cannot write the file: " + std::generic_category().message(code)};
}

uikit::Result<> RingOutput::begin(const ReplayWriter& writer) {
    header_ = writer.bytes;
    totals_ = writer.totals();
    return {};
}

uikit::Result<> RingOutput::set_names(ReplayWriter& writer) {
    names_ = writer.bytes;
    return {};
}

uikit::Result<> RingOutput::add(ReplayWriter& writer) {
    const std::string_view tick = writer.bytes;
    if (writer.last_was_full()) chains_.push_back({0, totals_});
    totals_ = writer.totals();
    while (chains_.size() > 1 &&
           (size_ + tick.size() > ring_.size() || !totals_.check(chains_.front().before))) {
        drop_oldest();
    }
    if (size_ + tick.size() > ring_.size()) {
        std::string larger;
        append_ticks(larger);
        larger.resize(size_ + tick.size());
        ring_ = std::move(larger);
        start_ = 0;
    }

    const std::size_t at = (start_ + size_) % ring_.size();
    const std::size_t to_the_edge = tick.copy(ring_.data() + at, ring_.size() - at);
    tick.copy(ring_.data(), tick.size(), to_the_edge);
    size_ += tick.size();
    chains_.back().size += tick.size();

    // Short chains keep the ring nearly full, and within a file's limits, as each one goes.
    const std::uint64_t unpacked =
        totals_.unpacked_details - chains_.back().before.unpacked_details;
    if (chains_.back().size > ring_.size() / 4 || unpacked > max_decoded_bytes) writer.end_chain();
    return {};
}

void RingOutput::drop_oldest() {
    start_ = (start_ + chains_.front().size) % ring_.size();
    size_ -= chains_.front().size;
    chains_.erase(chains_.begin());
}

void RingOutput::append_ticks(std::string& out) const {
    const std::size_t to_the_edge = std::min(size_, ring_.size() - start_);
    out.append(ring_, start_, to_the_edge);
    out.append(ring_, 0, size_ - to_the_edge);
}

std::string RingOutput::to_bytes() const {
    std::string bytes = header_ + names_;
    bytes.reserve(bytes.size() + size_ + chunk_head + chunk_tail);
    append_ticks(bytes);
    append_chunk(bytes, ChunkKind::end, {});
    return bytes;
}

}  // namespace sim_bridge::detail
