#include <sim_bridge/recording/detail/outputs.hpp>

#include <sim_bridge/state/errors.hpp>
#include <uikit/io/durable_file.hpp>
#include <uikit/io/file.hpp>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>
#include <utility>

namespace sim_bridge::detail {
namespace {

/// Whether a file is a replay with no ending.
bool is_unfinished(const std::string& path) {
    std::ifstream file(uikit::detail::to_path(path), std::ios::binary);
    const auto holds = [&](std::string_view wanted) {
        std::string found(wanted.size(), '\0');
        return file.read(found.data(), std::ssize(found)) && found == wanted;
    };
    if (!holds(replay_magic)) return false;
    std::string ending;
    append_chunk(ending, ChunkKind::end, {});
    file.seekg(-std::ssize(ending), std::ios::end);
    return !holds(ending);
}

/// Starts a new file, so that a recorder which still has the old one open spoils nothing. A game is
/// usually started again before anyone has looked at the recording of its crash, so that is kept.
uikit::Result<> replace_replay(const std::string& path, std::string_view header) {
    const auto target = uikit::detail::follow_links(path);
    if (!target) return target.error();
    if (!is_unfinished(*target)) return uikit::detail::replace_files({{path, header}});
    const std::string previous = *target + ".previous";
    std::error_code failure;
    std::filesystem::rename(uikit::detail::to_path(*target), uikit::detail::to_path(previous),
                            failure);
    if (!failure) return uikit::detail::replace_files({{path, header, previous}});
    return uikit::Error(ErrorCode::file_access, {.file = previous},
                        "cannot keep the unfinished recording here: " + failure.message());
}

}  // namespace

FileOutput::~FileOutput() {
    if (stream_ != nullptr) std::fclose(stream_);
}

uikit::Result<> FileOutput::begin(const ReplayWriter& writer) {
    // A pipe or a device is only written to.
    std::error_code unknown;
    const bool is_file = !std::filesystem::is_other(uikit::detail::to_path(path_), unknown);
    if (is_file) {
        if (auto made = replace_replay(path_, writer.bytes); !made) return made;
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

uikit::Result<> RingOutput::add(ReplayWriter& writer) {
    const std::string_view tick = writer.bytes;
    const bool has_names = tick.starts_with(static_cast<char>(ChunkKind::names));
    const std::size_t names_size =
        has_names ? chunk_head + load<std::uint32_t>(tick.substr(1)) + chunk_tail : 0;
    if (writer.last_was_full()) chains_.push_back({0, names_size, totals_});
    totals_ = writer.totals();
    while (chains_.size() > 1 &&
           (size_ + tick.size() > ring_.size() || !totals_.check(chains_.front().before))) {
        drop_oldest();
    }
    if (size_ + tick.size() > ring_.size()) {
        std::string larger;
        append_oldest(larger, size_);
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
    if (chains_.front().names_size != 0) names_.clear();
    append_oldest(names_, chains_.front().names_size);
    start_ = (start_ + chains_.front().size) % ring_.size();
    size_ -= chains_.front().size;
    chains_.erase(chains_.begin());
}

void RingOutput::append_oldest(std::string& out, std::size_t size) const {
    const std::size_t to_the_edge = std::min(size, ring_.size() - start_);
    out.append(ring_, start_, to_the_edge);
    out.append(ring_, 0, size - to_the_edge);
}

std::string RingOutput::to_bytes() const {
    std::string bytes = header_ + names_;
    bytes.reserve(bytes.size() + size_ + chunk_head + chunk_tail);
    append_oldest(bytes, size_);
    append_chunk(bytes, ChunkKind::end, {});
    return bytes;
}

}  // namespace sim_bridge::detail
