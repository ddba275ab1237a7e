#include <uikit/tables/xlsx/detail/package.hpp>

#include <uikit/core/scope_exit.hpp>

#include <algorithm>

namespace uikit::tables::detail {
namespace {

constexpr std::size_t unpack_block = 256U << 10U;

// Finds where elements begin and end in XML that arrives in blocks. pugixml does the parsing.
class ElementSplitter {
public:
    explicit ElementSplitter(std::span<const std::string_view> names) : names_(names) {}

    /// The next wanted element that is whole in `buffer`, which the caller may overwrite.
    std::span<char> next(std::size_t max_depth) {
        while (depth_ <= max_depth) {
            const std::size_t open = buffer.find('<', at_);
            at_ = std::min(open, buffer.size());
            const std::string_view tag = whole_tag(std::string_view(buffer).substr(at_));
            if (tag.empty()) break;
            at_ += tag.size();
            if (tag[1] == '!' || tag[1] == '?') continue;

            seen_root_ = true;
            if (tag[1] != '/') {
                if (start_ == none && is_wanted(tag)) {
                    start_ = open;
                    start_depth_ = depth_;
                }
                ++depth_;
            }
            if (tag[1] == '/' || tag.ends_with("/>")) depth_ -= std::min<std::size_t>(depth_, 1);
            if (start_ != none && depth_ == start_depth_) {
                const std::size_t start = std::exchange(start_, none);
                return {buffer.data() + start, at_ - start};
            }
        }
        return {};
    }

    void drop_what_is_done() {
        const std::size_t done = std::min(start_, at_);
        buffer.erase(0, done);
        at_ -= done;
        if (start_ != none) start_ = 0;
    }

    [[nodiscard]] std::size_t depth() const { return depth_; }
    [[nodiscard]] bool finished() const { return seen_root_ && depth_ == 0 && buffer.empty(); }

    std::string buffer;

private:
    static constexpr std::size_t none = std::string::npos;

    // Empty if the tag's end has not arrived yet.
    static std::string_view whole_tag(std::string_view text) {
        const auto through = [&](std::string_view end) {
            const std::size_t found = text.find(end);
            return text.substr(0, found == none ? 0 : found + end.size());
        };
        if (text.size() > 1 && text[1] == '!') {
            if (text.starts_with("<!--")) return through("-->");
            if (text.starts_with("<![CDATA[")) return through("]]>");
        }
        char quote = 0;
        const char* const end = text.data() + text.size();
        for (const char* c = text.data(); c != end; ++c) {
            if (quote != 0) {
                if (*c == quote) quote = 0;
            } else if (*c == '"' || *c == '\'') {
                quote = *c;
            } else if (*c == '>') {
                return text.substr(0, text.size() - static_cast<std::size_t>(end - c - 1));
            }
        }
        return {};
    }

    [[nodiscard]] bool is_wanted(std::string_view tag) const {
        const std::string_view name = local_name(tag.substr(1, tag.find_first_of(" \t\r\n/>") - 1));
        return std::find(names_.begin(), names_.end(), name) != names_.end();
    }

    std::span<const std::string_view> names_;
    std::size_t at_ = 0;
    std::size_t start_ = none;
    std::size_t start_depth_ = 0;
    std::size_t depth_ = 0;
    bool seen_root_ = false;
};

}  // namespace

Package::Package(zip_t* zip, const ReadRequest& request) : zip_(zip), request_(&request) {
    const zip_int64_t count = zip_get_num_entries(zip, 0);
    for (zip_int64_t i = 0; i < count; ++i) {
        zip_stat_t entry;
        if (zip_stat_index(zip, static_cast<zip_uint64_t>(i), 0, &entry) == 0)
            stated_total_ += entry.size;
    }
}

Result<Package> Package::open(std::string_view bytes, const ReadRequest& request) {
    zip_error_t error;
    zip_error_init(&error);
    const ScopeExit release([&] { zip_error_fini(&error); });
    zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, &error);
    zip_t* zip = source != nullptr ? zip_open_from_source(source, ZIP_RDONLY, &error) : nullptr;
    if (zip != nullptr) return Package(zip, request);
    zip_source_free(source);
    return Error({.file = std::string(request.file)},
                 concat("the workbook is damaged or was cut short: ", zip_error_strerror(&error)));
}

// Some Windows programs write the names of parts with backslashes.
zip_int64_t Package::index_of(std::string part) const {
    const zip_int64_t index = zip_name_locate(zip_.get(), part.c_str(), ZIP_FL_NOCASE);
    std::replace(part.begin(), part.end(), '/', '\\');
    return index >= 0 ? index : zip_name_locate(zip_.get(), part.c_str(), ZIP_FL_NOCASE);
}

Error Package::damaged(std::string_view detail) const {
    return {{.file = std::string(request_->file)}, concat("the workbook is damaged: ", detail)};
}

Error Package::too_large(std::string_view what, std::uint64_t limit, std::string_view unit) const {
    return {ErrorCode::too_large,
            {.file = std::string(request_->file)},
            concat(what, " than the limit of ", limit, unit)};
}

Result<zip_file_t*> Package::open_part(const std::string& part) {
    zip_stat_t entry;
    const zip_int64_t index = index_of(part);
    if (index < 0 || zip_stat_index(zip_.get(), static_cast<zip_uint64_t>(index), 0, &entry) != 0) {
        return damaged(concat("the part ", in_quotes(part), " is missing"));
    }
    if (entry.encryption_method != ZIP_EM_NONE) {
        return Error(ErrorCode::unsupported, {.file = std::string(request_->file)},
                     "this is an encrypted archive; save a copy without the password");
    }
    if (const std::uint64_t most = request_->limits.max_unpacked_bytes;
        entry.size > most - unpacked_)
        return too_large("the workbook unpacks to more", most, " bytes");
    zip_file_t* file = zip_fopen_index(zip_.get(), entry.index, 0);
    if (file == nullptr) return damaged(concat(part, ": ", zip_strerror(zip_.get())));
    return file;
}

Result<> Package::scan(const std::string& part, std::initializer_list<std::string_view> names,
                       Allowance allowance, Visitor visit) {
    const Limits& limits = request_->limits;
    const Result<zip_file_t*> opened = open_part(part);
    if (!opened) return opened.error();
    zip_file_t* file = *opened;
    const ScopeExit close([&] { zip_fclose(file); });

    ElementSplitter splitter({names.begin(), names.size()});
    std::string& buffer = splitter.buffer;
    pugi::xml_document document;
    const auto too_long = [&](std::size_t limit) {
        return too_large(part + " has an element larger", limit, " bytes");
    };
    for (std::size_t elements = 0;;) {
        // An unfinished tag is searched again with each block, so the blocks grow with it.
        const std::size_t kept = buffer.size();
        buffer.resize(kept + std::max(kept, unpack_block));
        const zip_int64_t got = zip_fread(file, &buffer[kept], buffer.size() - kept);
        if (got < 0) return damaged(concat(part, ": ", zip_file_strerror(file)));
        buffer.resize(kept + static_cast<std::size_t>(got));
        if (got == 0) break;
        // The stated size may be a lie.
        unpacked_ += static_cast<std::uint64_t>(got);
        if (unpacked_ > limits.max_unpacked_bytes)
            return too_large("the workbook unpacks to more", limits.max_unpacked_bytes, " bytes");
        if (!request_->progress.report(unpacked_, stated_total_)) return cancelled(request_->file);

        for (std::span<char> xml; !(xml = splitter.next(limits.max_depth)).empty();) {
            if (xml.size() > allowance.bytes_each) return too_long(allowance.bytes_each);
            if (++elements > allowance.elements)
                return too_large(part + " has more", allowance.elements, " entries");
            const pugi::xml_parse_result parsed = document.load_buffer_inplace(
                xml.data(), xml.size(), pugi::parse_default | pugi::parse_ws_pcdata_single,
                pugi::encoding_utf8);
            if (!parsed) return damaged(concat(part, ": ", parsed.description()));
            if (Result<> visited = visit(document.document_element()); !visited) return visited;
        }
        splitter.drop_what_is_done();
        if (splitter.depth() > limits.max_depth)
            return too_large(part + " is nested deeper", limits.max_depth, "");
        if (buffer.size() > max_cell_bytes) return too_long(max_cell_bytes);
    }
    if (!splitter.finished()) return damaged(concat(part, " is not complete UTF-8 XML"));
    return {};
}

std::string_view local_name(std::string_view name) {
    return name.substr(name.find(':') + 1);
}

pugi::xml_node child_named(pugi::xml_node node, std::string_view name) {
    return node.find_child([&](pugi::xml_node child) { return local_name(child.name()) == name; });
}

std::string_view attribute_of(pugi::xml_node node, std::string_view name) {
    return node.find_attribute([&](pugi::xml_attribute a) { return local_name(a.name()) == name; })
        .value();
}

}  // namespace uikit::tables::detail
