#include <tests/fuzz/fuzzer.hpp>
#include <tests/fuzz/table_checks.hpp>
#include <uikit/tables/xlsx/xlsx.hpp>

#include <zip.h>

#include <algorithm>
#include <array>

namespace {

// Changing a ZIP file's bytes only breaks its checksums, so the input is the XML, a part on each
// line, and is packed here.
std::string pack_lines(std::string_view lines) {
    constexpr std::array<const char*, 6> parts{"sheet", "strings",         "styles",
                                               "book",  "_rels/book.rels", "_rels/.rels"};
    zip_source_t* memory = zip_source_buffer_create(nullptr, 0, 0, nullptr);
    zip_source_keep(memory);
    zip_t* zip = zip_open_from_source(memory, ZIP_TRUNCATE, nullptr);
    for (const char* name : parts) {
        const std::string_view xml = lines.substr(0, lines.find('\n'));
        lines.remove_prefix(std::min(xml.size() + 1, lines.size()));
        const zip_int64_t index =
            zip_file_add(zip, name, zip_source_buffer(zip, xml.data(), xml.size(), 0), 0);
        zip_set_file_compression(zip, static_cast<zip_uint64_t>(index), ZIP_CM_STORE, 0);
    }
    zip_close(zip);

    zip_stat_t packed;
    zip_source_stat(memory, &packed);
    std::string bytes(static_cast<std::size_t>(packed.size), '\0');
    zip_source_open(memory);
    zip_source_read(memory, bytes.data(), bytes.size());
    zip_source_close(memory);
    zip_source_free(memory);
    return bytes;
}

}  // namespace

void fuzz(std::string_view input) {
    check_table_bytes(pack_lines(input),
                      {.workbooks = uikit::tables::xlsx_reader(), .limits = {.max_cells = 20'000}});
}
