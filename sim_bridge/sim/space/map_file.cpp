#include <sim_bridge/sim/space/tile_map.hpp>
#include <sim_bridge/state/errors.hpp>
#include <sim_bridge/state/fixed_text.hpp>
#include <uikit/io/encoding.hpp>
#include <uikit/io/file.hpp>

#include <algorithm>

namespace sim_bridge {
namespace {

/// Room for the largest map in UTF-16, with CRLF.
constexpr std::size_t max_map_bytes = 16U << 20U;

class MapReader {
public:
    MapReader(std::string_view text, std::string_view file) : rest_(text), file_(file) {}

    uikit::Result<TileMap> read() {
        if (!next_line() || value_of("type") != "octile") {
            return expected(R"("type octile", which starts a Moving AI map)");
        }
        std::int32_t width = 0;
        std::int32_t height = 0;
        while (width == 0 || height == 0) {
            next_line();
            const bool is_width = height != 0 || (width == 0 && !value_of("width").empty());
            const std::string_view key = is_width ? "width" : "height";
            std::int32_t& side = is_width ? width : height;
            side = detail::parse_digits<std::int32_t>(value_of(key)).value_or(0);
            if (side < 1 || side > TileMap::max_side) {
                return expected(concat('"', key, "\" and a number from 1 to ", TileMap::max_side));
            }
        }
        if (!next_line() || line_ != "map") return expected(R"("map")");

        TileMap map(width, height);
        for (std::int32_t y = 0; y < height; ++y) {
            if (!next_line())
                return problem(0, concat("the map ends after ", y, " of ", height, " rows"));
            if (const uikit::Result<> row = read_row(map, y); !row) return row.error();
        }
        if (next_line()) return problem(1, concat("the map has more than its ", height, " rows"));
        return map;
    }

private:
    /// Skips blank lines, and drops the spaces that end a line.
    bool next_line() {
        line_ = {};
        while (line_.empty() && !rest_.empty()) {
            ++line_number_;
            line_ = rest_.substr(0, rest_.find_first_of("\r\n"));
            rest_.remove_prefix(line_.size());
            rest_.remove_prefix(rest_.starts_with("\r\n") ? 2
                                                          : std::min<std::size_t>(rest_.size(), 1));
            line_ = line_.substr(0, line_.find_last_not_of(" \t") + 1);
        }
        return !line_.empty();
    }

    [[nodiscard]] std::string_view value_of(std::string_view key) const {
        const std::size_t space = line_.find_first_of(" \t");
        if (space == std::string_view::npos || line_.substr(0, space) != key) return {};
        return line_.substr(line_.find_first_not_of(" \t", space));
    }

    uikit::Result<> read_row(TileMap& map, std::int32_t y) const {
        const auto width = static_cast<std::size_t>(map.width());
        if (const std::size_t odd = line_.find_first_not_of(".GS@OTW");
            odd != std::string_view::npos) {
            const std::size_t size = uikit::detail::first_code_point(line_.substr(odd)).size;
            return problem(odd + 1,
                           concat("expected a tile (. G S are open, @ O T W are blocked), found ",
                                  in_quotes(line_.substr(odd, size))));
        }
        if (line_.size() != width) {
            return problem(
                std::min(line_.size(), width) + 1,
                concat("this row has ", line_.size(), " tiles, but the width is ", width));
        }
        for (std::size_t x = 0; x < width; ++x) {
            const bool open = line_[x] == '.' || line_[x] == 'G' || line_[x] == 'S';
            map.set_blocked({static_cast<std::int32_t>(x), y}, !open);
        }
        return {};
    }

    [[nodiscard]] uikit::Error expected(std::string_view what) const {
        if (line_.empty()) return problem(0, concat("expected ", what, ", but the file ends"));
        return problem(1, concat("expected ", what, ", found ", in_quotes(line_)));
    }

    [[nodiscard]] uikit::Error problem(std::size_t column, std::string cause) const {
        return {{std::string(file_), line_number_, static_cast<std::int64_t>(column)},
                std::move(cause)};
    }

    std::string_view rest_;
    std::string_view file_;
    std::string_view line_;
    std::int64_t line_number_ = 0;
};

}  // namespace

uikit::Result<TileMap> TileMap::parse(std::string_view bytes, std::string_view name) {
    if (bytes.size() > max_map_bytes) {
        return uikit::Error(ErrorCode::too_large, {std::string(name)},
                            "a map file may have at most 16 MiB");
    }
    const uikit::Result<std::string> text = uikit::detail::decode_text(std::string(bytes), name);
    if (!text) return text.error();
    return MapReader(*text, name).read();
}

uikit::Result<TileMap> TileMap::load(std::string_view path) {
    const uikit::Result<std::string> bytes = uikit::detail::read_file(path, max_map_bytes);
    if (!bytes) return bytes.error();
    return parse(*bytes, path);
}

}  // namespace sim_bridge
