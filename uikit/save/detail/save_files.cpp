#include <uikit/save/detail/save_files.hpp>

#include <uikit/core/message.hpp>
#include <uikit/io/durable_file.hpp>
#include <uikit/io/file.hpp>

#include <algorithm>
#include <vector>

namespace uikit::detail {
namespace {

// Named by content, so that meeting one file twice keeps one copy, and no copy replaces another.
std::string copy_path(std::string_view target, std::string_view label, std::uint64_t print) {
    return concat(target, '.', label, '-', hex(print >> 32U, 8));
}

/// Why a file is copied before it is replaced.
struct CopyReason {
    std::string_view label;
    ErrorCode code;
    std::string_view cause;
};

constexpr CopyReason foreign_save{"replaced", ErrorCode::conflict,
                                  "a save that this game did not load or write is kept here"};
constexpr CopyReason damaged_save{"damaged", ErrorCode::bad_data, "a damaged save is kept here"};
constexpr CopyReason rejected_save{"rejected", ErrorCode::bad_data,
                                   "a save that did not load is kept here"};

CopyReason reason_for(const std::optional<LoadError>& fault) {
    if (!fault) return foreign_save;
    return fault->kind == LoadError::Kind::damaged ? damaged_save : rejected_save;
}

}  // namespace

// Eight bytes a step, since a write looks at every byte of the new save and of the old one.
Fingerprint fingerprint(std::string_view bytes) {
    Fingerprint print = bytes.size();
    const auto add = [&](const char* first, std::size_t size) {
        std::uint64_t word = 0;
        std::copy_n(first, size, reinterpret_cast<char*>(&word));
        print = (print ^ word) * 0x9E3779B97F4A7C15U;
        print = (print ^ (print >> 32U)) * 0xD6E8FEB86659FD93U;
        print ^= print >> 32U;
    };
    for (; bytes.size() >= 8; bytes.remove_prefix(8)) add(bytes.data(), 8);
    add(bytes.data(), bytes.size());
    return print;
}

std::string previous_of(std::string_view path) {
    return concat(path, ".previous");
}

Result<std::optional<std::string>> read_if_present(std::string_view path, std::uint64_t max_bytes) {
    if (const auto target = follow_links(path); !target) return target.error();
    std::error_code error;
    if (std::filesystem::status(to_path(path), error).type() ==
        std::filesystem::file_type::not_found) {
        return std::nullopt;
    }
    auto bytes = read_file(path, max_bytes);
    if (!bytes) return bytes.error();
    return *std::move(bytes);
}

std::string copy_damaged(std::string_view path, std::string_view bytes) {
    const auto target = follow_links(path);
    if (!target) return {};
    const FolderLock lock(*target);
    const std::string copy = copy_path(*target, damaged_save.label, fingerprint(bytes));
    return replace_files({{copy, bytes, *target}}) ? copy : "";
}

void SaveFiles::note_loaded(Fingerprint print, std::string_view file) {
    last_loaded_ = print;
    rejected_.erase(print);
    ++loads_;
    remember(file, {print});
}

void SaveFiles::disown() {
    own_.clear();
    own_prints_.clear();
}

SaveFiles::Contents SaveFiles::contents_of(std::string_view path) const {
    const auto found = own_.find(path);
    return found != own_.end() ? found->second : Contents{};
}

void SaveFiles::remember(std::string_view path, Contents contents) {
    own_prints_.insert(contents.print);
    const auto [known, is_new] = own_.try_emplace(std::string(path));
    if (!is_new) own_prints_.erase(own_prints_.find(known->second.print));
    known->second = contents;
}

bool SaveFiles::owns(Fingerprint print) const {
    return !rejected_.contains(print) && own_prints_.contains(print);
}

std::optional<LoadError> SaveFiles::fault_in(std::string_view bytes, std::string_view file,
                                             const SaveSchema& schema) const {
    if (rejected_.contains(fingerprint(bytes))) return LoadError{.kind = LoadError::Kind::rejected};
    const auto opened = open_save(bytes, schema, file, [](float) { return true; });
    return opened ? std::nullopt : std::optional(opened.error());
}

bool SaveFiles::has_previous(std::string_view path, const SaveSchema& schema) const {
    const std::string previous = previous_of(path);
    const auto bytes = read_file(previous, schema.max_bytes);
    return bytes && !fault_in(*bytes, previous, schema);
}

WriteResult SaveFiles::write(std::string_view path, std::string_view text,
                             const SaveSchema& schema) {
    const auto target = follow_links(path);
    if (!target) return target.error();
    const FolderLock lock(*target);
    const std::string previous = previous_of(path);
    const auto current = read_if_present(path, schema.max_bytes);
    if (!current) return current.error();
    const std::optional<std::string>& old = *current;

    WriteResult result;
    std::vector<FileContent> files;
    const auto keep_copy = [&](std::string_view bytes, const CopyReason& why,
                               const std::string& original) {
        if (bytes == text) return;
        files.push_back({copy_path(*target, why.label, fingerprint(bytes)), bytes, original});
        result.notes.push_back({{.file = files.back().path}, std::string(why.cause), why.code});
    };

    // The file before one of our own saves needs no look. It is either an earlier state of the same
    // game, or it was copied by the write that found it there.
    const Fingerprint old_print = old ? fingerprint(*old) : 0;
    bool old_is_whole = old && owns(old_print);
    std::optional<std::string> older;
    if (!old_is_whole) {
        if (old) {
            const auto fault = fault_in(*old, path, schema);
            if (fault && fault->kind == LoadError::Kind::newer) return Error(fault->problems);
            old_is_whole = !fault;
            keep_copy(*old, reason_for(fault), *target);
        }
        auto before = read_if_present(previous, schema.max_bytes);
        if (!before) return before.error();
        older = *std::move(before);
    }
    if (older && older != old) {
        // With no whole save after it, it is the last good one, which only a load carries on.
        const Fingerprint print = fingerprint(*older);
        if (!owns(print) || (!old_is_whole && print != last_loaded_)) {
            keep_copy(*older, reason_for(fault_in(*older, previous, schema)), previous);
        }
    }

    // A copy, since renaming the old file would leave a moment with nothing at `path`.
    if (old_is_whole) files.push_back({previous, *old, *target});
    files.push_back({std::string(path), text, old ? *target : previous});
    if (auto replaced = replace_files(files); !replaced) return replaced;

    if (old_is_whole) remove_outdated_copies(path, *target);
    const Contents latest = contents_of(path);
    remember(previous, latest.print == old_print ? latest : Contents{old_is_whole ? old_print : 0});
    remember(path, {fingerprint(text), loads_});
    return result;
}

// Another game on the same file may have copied this game's last two saves, which a third has made
// out of date. Without this, two running games would leave a copy for each save.
void SaveFiles::remove_outdated_copies(std::string_view path, std::string_view target) {
    for (const Contents& earlier : {contents_of(path), contents_of(previous_of(path))}) {
        if (earlier.written_after != loads_) continue;
        std::error_code no_such_copy;
        std::filesystem::remove(to_path(copy_path(target, foreign_save.label, earlier.print)),
                                no_such_copy);
    }
}

}  // namespace uikit::detail
