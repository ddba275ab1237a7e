#include <sim_bridge/recording/detail/replay_reader.hpp>
#include <sim_bridge/recording/detail/replay_writer.hpp>
#include <sim_bridge/state/errors.hpp>
#include <sim_bridge/timeline/recorder.hpp>
#include <sim_bridge/timeline/replay.hpp>
#include <uikit/io/durable_file.hpp>
#include <uikit/io/file.hpp>

namespace sim_bridge {
namespace {

/// On a failure, the writer holds the ticks before it.
uikit::Result<> write_history(const detail::History& history, detail::ReplayWriter& writer) {
    if (auto begun = writer.header(history.type, history.setup); !begun) return begun;
    if (auto named = writer.names(history.names); !named) return named;
    detail::TickReader reader;
    detail::RecordedTick next;
    for (Tick tick = history.first(); tick <= history.last(); tick = history.next(tick)) {
        const std::size_t size = writer.bytes.size();
        next.assign(history, tick, reader, true);
        auto written = writer.tick(next);
        if (written) written = writer.totals().check({});
        if (written) continue;
        writer.bytes.resize(size);
        return written;
    }
    if (!history.cut_short) writer.end();
    return {};
}

}  // namespace

uikit::Result<Replay> Replay::load(std::string_view path, std::optional<std::size_t> run) {
    const auto bytes = uikit::detail::read_file(path, detail::max_replay_bytes);
    if (!bytes) return bytes.error();
    return parse(*bytes, path, run);
}

uikit::Result<Replay> Replay::parse(std::string_view bytes, std::string_view name,
                                    std::optional<std::size_t> run) {
    detail::History history;
    if (auto read = detail::ReplayReader(name, run).read(bytes, history); !read)
        return read.error();
    return Replay(std::move(history));
}

uikit::Result<> Replay::write(std::string_view path) const {
    detail::ReplayWriter writer(RecorderOptions{}.keyframe_interval);
    if (const auto written = write_history(history_, writer); !written) {
        return uikit::Error(written.error().code(), {.file = std::string(path)},
                            written.error().message());
    }
    return uikit::detail::replace_files({{std::string(path), writer.bytes}});
}

std::string Replay::to_bytes() const {
    detail::ReplayWriter writer(RecorderOptions{}.keyframe_interval);
    if (const auto written = write_history(history_, writer); !written) {
        UIKIT_MISTAKE("Replay::to_bytes: the bytes stop where " + written.error().message());
    }
    return std::move(writer.bytes);
}

}  // namespace sim_bridge
