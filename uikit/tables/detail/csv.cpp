#include <uikit/tables/detail/layout.hpp>
#include <uikit/tables/detail/luban.hpp>

#include <algorithm>
#include <tuple>

namespace uikit::tables::detail {
namespace {

// RFC 4180, widened to any line ending, spaces around fields and quotes inside unquoted ones.
class CsvScanner {
public:
    CsvScanner(std::string_view text, std::uint32_t first_line, char delimiter,
               const ReadRequest& request)
        : at_(text.data()),
          end_(at_ + text.size()),
          line_(first_line),
          request_(request),
          luban_(starts_luban_sheet(text)) {
        grid.origin.file = request.file;
        grid.delimiter = delimiter;
    }

    [[nodiscard]] std::size_t bytes_left() const { return static_cast<std::size_t>(end_ - at_); }

    Result<> read_record() {
        row_ = {.first_cell = static_cast<std::uint32_t>(grid.cells.size()),
                .number = row_.number + 1,
                .line = line_};
        do {
            if (Result<> field = read_field(); !field) return field;
        } while (take(grid.delimiter));
        take_line_end();
        if (grid.cells.size() > row_.first_cell) grid.rows.push_back(row_);
        return grid.check(request_.limits);
    }

    Grid grid;

private:
    bool take(char c) {
        if (at_ == end_ || *at_ != c) return false;
        ++at_;
        return true;
    }

    bool take_line_end() {
        const bool carriage_return = take('\r');
        if (!take('\n') && !carriage_return) return false;
        ++line_;
        return true;
    }

    std::string_view take_unquoted() {
        const char* const start = at_;
        while (at_ != end_ && *at_ != grid.delimiter && *at_ != '\n' && *at_ != '\r') ++at_;
        const std::string_view text(start, static_cast<std::size_t>(at_ - start));
        // Luban keeps no-break and full-width spaces, with which Chinese text is indented.
        if (!luban_ || trim(text).empty()) return trim(text);
        return text.substr(0, text.find_last_not_of(" \t") + 1);
    }

    bool take_quoted() {
        quoted_.clear();
        while (at_ != end_) {
            if (take('"')) {
                if (!take('"')) return true;
                quoted_ += '"';
            } else {
                quoted_ += take_line_end() ? '\n' : *at_++;
            }
        }
        return false;
    }

    Result<> read_field() {
        const std::uint32_t field = row_.width++;
        const std::uint32_t line = line_;
        const auto here = [&] { return grid.origin.at(row_, line, field + 1); };
        while (at_ != end_ && *at_ != grid.delimiter && (*at_ == ' ' || *at_ == '\t')) ++at_;

        std::string_view content;
        if (take('"')) {
            if (!take_quoted())
                return Error(here(), "the quote that opens this cell is never closed");
            if (const std::string_view rest = take_unquoted(); !rest.empty()) {
                return Error(here(), concat(in_quotes(rest), " follows the closing quote on line ",
                                            line_, "; write a quote inside a cell as \"\""));
            }
            if (!trim(quoted_).empty()) content = quoted_;
        } else {
            content = take_unquoted();
        }
        if (content.empty()) return {};
        if (field >= request_.limits.max_columns) {
            return beyond_limit(here(), request_.limits.max_columns, "columns");
        }
        grid.add({.line = line, .column = field + 1, .field = static_cast<std::uint16_t>(field)},
                 content);
        return {};
    }

    const char* at_;
    const char* end_;
    std::uint32_t line_;
    const ReadRequest& request_;
    bool luban_;
    RawRow row_;
    std::string quoted_;
};

// Reads the top of the file with each delimiter, and keeps the one that makes the best table.
char detect_delimiter(std::string_view text, const ReadRequest& request) {
    const auto rate = [&](char delimiter) {
        CsvScanner scanner(text.substr(0, 1U << 20U), 1, delimiter, request);
        bool sound = true;
        while (sound && scanner.bytes_left() > 0 && scanner.grid.rows.size() < header_search_rows) {
            sound = static_cast<bool>(scanner.read_record());
        }
        Grid& grid = scanner.grid;
        const HeaderRow header = find_header(grid, request.schema);
        const std::uint32_t width = grid.rows.empty() ? 0 : grid.rows[header.row].width;
        const auto even = std::count_if(grid.rows.begin(), grid.rows.end(),
                                        [&](const RawRow& row) { return row.width == width; });
        // One column is what every wrong delimiter gives, so it wins only if no other is found.
        return std::tuple(header.matches, header.luban, width > 1, even, width);
    };
    char best = ',';
    auto best_rating = rate(best);
    const bool comma_parts_header = std::get<2>(best_rating);
    for (const char delimiter : {';', '\t'}) {
        const auto rating = rate(delimiter);
        // A stray comma under a lone heading is more often a fault than a tab-separated file.
        if (rating > best_rating && (comma_parts_header || std::get<2>(rating))) {
            best = delimiter;
            best_rating = rating;
        }
    }
    return best;
}

std::string_view take_first_line(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    if (text.starts_with('\r')) text.remove_prefix(1);
    if (text.starts_with('\n')) text.remove_prefix(1);
    return line;
}

}  // namespace

Result<Grid> read_csv(std::string_view text, const ReadRequest& request) {
    char delimiter = request.schema.format.delimiter;
    std::uint32_t first_line = 1;
    // Excel's hint, which it does not count as a row.
    std::string_view rest = text;
    if (const std::string_view line = take_first_line(rest);
        line.size() == 5 && fold_name(line.substr(0, 4)) == "sep=" &&
        static_cast<unsigned char>(line[4]) < 0x80) {
        if (delimiter == 0) delimiter = line[4];
        text = rest;
        ++first_line;
    }
    if (delimiter == 0) delimiter = detect_delimiter(text, request);

    CsvScanner scanner(text, first_line, delimiter, request);
    scanner.grid.texts.reserve(text.size());
    for (std::size_t records = 1; scanner.bytes_left() > 0; ++records) {
        if (Result<> record = scanner.read_record(); !record) return record.error();
        if (records % 4096 == 0 &&
            !request.progress.report(text.size() - scanner.bytes_left(), text.size())) {
            return cancelled(request.file);
        }
    }
    return std::move(scanner.grid);
}

}  // namespace uikit::tables::detail
