#include <sim_bridge/recording/replay_file.hpp>

#include <sim_bridge/recording/detail/replay_reader.hpp>
#include <sim_bridge/timeline/detail/playback.hpp>
#include <uikit/io/file.hpp>

#include <algorithm>
#include <filesystem>
#include <string>
#include <system_error>
#include <utility>

namespace sim_bridge {
namespace {

/// A reader, and the last bytes that it took. Those hold a checksum, so a file that no longer has
/// them in their place is another file.
struct ReadPosition {
    detail::ReplayReader reader;
    std::string last_bytes{};

    /// `bytes` start with `last_bytes`.
    uikit::Result<> read(std::string_view bytes, detail::History& history) {
        constexpr std::size_t kept = 64;
        const std::size_t start = reader.offset() - last_bytes.size();
        auto outcome = reader.read(bytes.substr(last_bytes.size()), history);
        const std::size_t end = reader.offset() - start;
        last_bytes = bytes.substr(end - std::min(end, kept), std::min(end, kept));
        return outcome;
    }
};

uikit::Result<ReadPosition> read_whole(const std::string& path, std::optional<std::size_t> run,
                                       detail::History& history) {
    const auto bytes = uikit::detail::read_file(path, detail::max_replay_bytes);
    if (!bytes) return bytes.error();
    ReadPosition position{{path, run}};
    if (auto read = position.read(*bytes, history); !read) return read.error();
    return position;
}

/// Tells whether a file has been touched, without reading it.
struct FileStamp {
    std::uintmax_t size = 0;
    std::filesystem::file_time_type time{};

    static FileStamp of(const std::string& path) {
        const std::filesystem::path file = uikit::detail::to_path(path);
        std::error_code same_until_it_is_back;
        return {std::filesystem::file_size(file, same_until_it_is_back),
                std::filesystem::last_write_time(file, same_until_it_is_back)};
    }
    friend bool operator==(const FileStamp&, const FileStamp&) = default;
};

}  // namespace

struct ReplayFile::State {
    std::string path;
    std::optional<std::size_t> run;
    ReadPosition position;
    AnyTimeline timeline;
    /// The file as it was when a read failed, which is not worth trying again.
    std::optional<std::pair<FileStamp, uikit::Error>> failure{};

    uikit::Result<bool> read_again() {
        detail::History history;
        auto read = read_whole(path, run, history);
        if (!read) return read.error();
        position = std::move(*read);
        timeline.playback()->history() = std::move(history);
        timeline.playback()->show_rewritten();
        return true;
    }

    uikit::Result<bool> read_more() {
        const detail::ReplayReader& reader = position.reader;
        const std::size_t offset = reader.offset();
        const auto bytes = uikit::detail::read_file(path, detail::max_replay_bytes,
                                                    offset - position.last_bytes.size());
        if (!bytes) return bytes.error();
        if (!bytes->starts_with(position.last_bytes)) return read_again();

        const std::uint64_t rewrites = reader.rewrites();
        const auto read = position.read(*bytes, timeline.playback()->history());
        if (reader.rewrites() != rewrites) timeline.playback()->show_rewritten();
        if (!read) return read.error();
        if (reader.outdated()) return read_again();
        return reader.offset() != offset;
    }
};

uikit::Result<ReplayFile> ReplayFile::open(std::string_view path, std::optional<std::size_t> run) {
    detail::History history;
    auto position = read_whole(std::string(path), run, history);
    if (!position) return position.error();
    return ReplayFile(
        std::make_shared<State>(State{std::string(path), run, std::move(*position),
                                      AnyTimeline::without_sim(Replay(std::move(history)))}));
}

ReplayFile::ReplayFile(std::shared_ptr<State> state) noexcept : state_(std::move(state)) {}
ReplayFile::ReplayFile(ReplayFile&&) noexcept = default;
ReplayFile& ReplayFile::operator=(ReplayFile&&) noexcept = default;
ReplayFile::~ReplayFile() = default;

AnyTimeline& ReplayFile::timeline() const noexcept {
    UIKIT_ASSERT(state_, "ReplayFile::timeline: the file has been moved from");
    return state_->timeline;
}

uikit::Result<bool> ReplayFile::refresh() {
    const std::shared_ptr<State> state = state_;  // a listener may destroy this object
    if (!state) return make_error(ErrorCode::wrong_state, "the file has been moved from");
    // A pipe has given all that it had, and to open it again would block.
    std::error_code unknown;
    if (std::filesystem::is_other(uikit::detail::to_path(state->path), unknown)) return false;

    const FileStamp stamp = FileStamp::of(state->path);
    if (state->failure && state->failure->first == stamp) return state->failure->second;
    auto changed = state->failure ? state->read_again() : state->read_more();
    state->failure.reset();
    if (!changed) state->failure.emplace(stamp, changed.error());
    return changed;
}

}  // namespace sim_bridge
