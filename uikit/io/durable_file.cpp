#include <uikit/io/durable_file.hpp>

#include <uikit/core/message.hpp>
#include <uikit/core/scope_exit.hpp>
#include <uikit/io/file.hpp>
#include <uikit/io/wide_text.hpp>
#include <uikit/io/windows.hpp>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <system_error>
#include <tuple>
#include <vector>

#ifndef _WIN32
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace uikit::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_write = std::size_t{1} << 24U;

fs::path folder_of(const fs::path& file) {
    return file.has_parent_path() ? file.parent_path() : fs::path(".");
}

#ifdef _WIN32

std::error_code last_error() {
    return {static_cast<int>(GetLastError()), std::system_category()};
}

// `message()` is in the system's code page.
std::string cause_of(std::error_code error) {
    std::array<wchar_t, 512> text{};
    const DWORD size = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS,
                                      nullptr, static_cast<DWORD>(error.value()), 0, text.data(),
                                      static_cast<DWORD>(text.size()), nullptr);
    const std::string cause = narrow({text.data(), size});
    if (cause.empty()) return concat("Windows error ", error.value());
    return cause.substr(0, cause.find_last_not_of(". \r\n") + 1);
}

// Opens a file or a folder only to ask about it.
HANDLE open_to_query(const fs::path& path) {
    return CreateFileW(path.c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                       nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
}

// MinGW's <filesystem> does not know links.
bool is_link(const fs::path& path) {
    const DWORD attributes = GetFileAttributesW(path.c_str());
    return attributes != INVALID_FILE_ATTRIBUTES &&
           (attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0;
}

// Empty when the target is away.
fs::path target_of(const fs::path& link) {
    const HANDLE opened = open_to_query(link);
    if (opened == INVALID_HANDLE_VALUE) return {};
    std::wstring target(32768, L'\0');  // the longest path
    target.resize(
        GetFinalPathNameByHandleW(opened, target.data(), static_cast<DWORD>(target.size()), 0));
    CloseHandle(opened);
    return target;
}

std::error_code write_through(const fs::path& path, std::string_view bytes, const fs::path& model) {
    DWORD needed = 0;
    GetFileSecurityW(model.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &needed);
    std::vector<char> access(needed);
    const bool has_model = needed > 0 && GetFileSecurityW(model.c_str(), DACL_SECURITY_INFORMATION,
                                                          access.data(), needed, &needed) != 0;
    SECURITY_ATTRIBUTES security{sizeof security, has_model ? access.data() : nullptr, FALSE};
    const HANDLE file = CreateFileW(path.c_str(), GENERIC_WRITE, 0, &security, CREATE_NEW,
                                    FILE_ATTRIBUTE_NORMAL, nullptr);
    if (file == INVALID_HANDLE_VALUE) return last_error();
    std::error_code error;
    while (!bytes.empty() && !error) {
        const auto size = static_cast<DWORD>(std::min(bytes.size(), max_write));
        DWORD written = 0;
        if (WriteFile(file, bytes.data(), size, &written, nullptr) == 0) error = last_error();
        bytes.remove_prefix(written);
    }
    if (!error && FlushFileBuffers(file) == 0) error = last_error();
    if (CloseHandle(file) == 0 && !error) error = last_error();
    return error;
}

std::error_code rename_through(const fs::path& from, const fs::path& to) {
    const DWORD how = MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH;
    // An open file cannot be replaced, and virus scanners open each new one for a moment.
    for (DWORD pause_ms = 1; MoveFileExW(from.c_str(), to.c_str(), how) == 0; pause_ms *= 2) {
        const DWORD cause = GetLastError();
        const bool is_open = cause == ERROR_ACCESS_DENIED || cause == ERROR_SHARING_VIOLATION;
        if (!is_open || pause_ms > 128) return last_error();
        Sleep(pause_ms);
    }
    return {};
}

// A folder cannot be locked, so this is a mutex named after it, however its path is spelled.
HANDLE mutex_of(const fs::path& folder) {
    const HANDLE opened = open_to_query(folder);
    if (opened == INVALID_HANDLE_VALUE) return nullptr;
    const ScopeExit close([&] { CloseHandle(opened); });
    BY_HANDLE_FILE_INFORMATION id{};
    if (GetFileInformationByHandle(opened, &id) == 0) return nullptr;
    const std::string name = concat("uikit-folder-", id.dwVolumeSerialNumber, '-',
                                    id.nFileIndexHigh, '-', id.nFileIndexLow);
    return CreateMutexW(nullptr, FALSE, widen(name).c_str());
}

#else

std::error_code last_error() {
    return {errno, std::generic_category()};
}

std::string cause_of(std::error_code error) {
    return error.message();
}

bool reach_the_disk(int descriptor) {
#ifdef F_FULLFSYNC  // Apple's fsync stops at the drive's cache
    if (::fcntl(descriptor, F_FULLFSYNC) == 0) return true;
#endif
    return ::fsync(descriptor) == 0;
}

bool is_link(const fs::path& path) {
    std::error_code error;
    return fs::is_symlink(path, error);
}

// Empty when the target's folder is away, or the links go round in a circle.
fs::path target_of(fs::path link) {
    std::error_code error;
    for (int hops = 0; hops < 40 && is_link(link); ++hops) {
        link = link.parent_path() / fs::read_symlink(link, error);
    }
    return !is_link(link) && fs::is_directory(folder_of(link), error) ? link : fs::path();
}

std::error_code write_through(const fs::path& path, std::string_view bytes, const fs::path& model) {
    struct stat wanted{};
    const bool has_model = ::stat(model.c_str(), &wanted) == 0;
    const int file =
        ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, has_model ? 0600 : 0666);
    if (file < 0) return last_error();
    if (has_model) {
        // Only root may give a file away, and some file systems have neither owners nor modes.
        std::ignore = ::fchown(file, wanted.st_uid, wanted.st_gid) == 0 ||
                      ::fchown(file, static_cast<uid_t>(-1), wanted.st_gid) == 0;
        ::fchmod(file, wanted.st_mode & 0777U);
    }
    std::error_code error;
    while (!bytes.empty() && !error) {
        const ssize_t written = ::write(file, bytes.data(), std::min(bytes.size(), max_write));
        if (written >= 0) {
            bytes.remove_prefix(static_cast<std::size_t>(written));
        } else if (errno != EINTR) {
            error = last_error();
        }
    }
    if (!error && !reach_the_disk(file)) error = last_error();
    // Network file systems report a failed write only here.
    if (::close(file) != 0 && !error) error = last_error();
    return error;
}

std::error_code rename_through(const fs::path& from, const fs::path& to) {
    if (std::rename(from.c_str(), to.c_str()) != 0) return last_error();
    // The new name is part of the folder. Some file systems can neither open nor sync one.
    const int folder = ::open(folder_of(to).c_str(), O_RDONLY | O_CLOEXEC);
    if (folder < 0) return {};
    std::error_code error;
    if (!reach_the_disk(folder) && errno != EINVAL && errno != ENOTSUP) error = last_error();
    ::close(folder);
    return error;
}

#endif

}  // namespace

Result<std::string> follow_links(std::string_view path) {
    const fs::path file = to_path(path);
    if (std::error_code absent; fs::is_other(file, absent)) {
        return Error(ErrorCode::file_access, {.file = std::string(path)},
                     "this is a device or a pipe, which no file may replace");
    }
    for (fs::path step = file; step.has_relative_path(); step = step.parent_path()) {
        if (!is_link(step)) continue;
        const fs::path target = target_of(step);
        std::error_code error;
        if (target.empty() || (step != file && !fs::exists(target, error))) {
            return Error(ErrorCode::file_access, {.file = std::string(path)},
                         concat("cannot reach the file: the target of the link ",
                                in_quotes(to_utf8(step.filename())), " is away"));
        }
        if (step == file) return to_utf8(target);
    }
    return std::string(path);
}

Result<> replace_files(const std::vector<FileContent>& files) {
    struct Draft {
        const FileContent* file;
        fs::path target;
        fs::path path;
    };
    std::vector<Draft> drafts;
    const ScopeExit remove_drafts([&] {
        std::error_code already_gone;
        for (const Draft& draft : drafts) fs::remove(draft.path, already_gone);
    });
    const auto failure = [](const FileContent& file, std::error_code error) {
        return Error(ErrorCode::file_access, {.file = file.path},
                     "cannot write the file: " + cause_of(error));
    };

    for (const FileContent& file : files) {
        const auto target = follow_links(file.path);
        if (!target) return target.error();
        const Draft& draft =
            drafts.emplace_back(Draft{&file, to_path(*target), to_path(*target + ".tmp")});
        std::error_code none_left_by_a_crash;
        fs::remove(draft.path, none_left_by_a_crash);
        if (const auto error =
                write_through(draft.path, file.bytes, to_path(file.permissions_of))) {
            return failure(file, error);
        }
    }
    for (const Draft& draft : drafts) {
        if (const auto error = rename_through(draft.path, draft.target)) {
            return failure(*draft.file, error);
        }
    }
    drafts.clear();
    return {};
}

FolderLock::FolderLock(std::string_view file) {
    const fs::path folder = folder_of(to_path(file));
    std::error_code reported_by_the_write;
    fs::create_directories(folder, reported_by_the_write);
#ifdef _WIN32
    mutex_ = mutex_of(folder);
    if (mutex_ != nullptr) WaitForSingleObject(mutex_, INFINITE);
#else
    descriptor_ = ::open(folder.c_str(), O_RDONLY | O_CLOEXEC);
    while (descriptor_ >= 0 && ::flock(descriptor_, LOCK_EX) != 0 && errno == EINTR) {
    }
#endif
}

FolderLock::~FolderLock() {
#ifdef _WIN32
    if (mutex_ == nullptr) return;
    ReleaseMutex(mutex_);
    CloseHandle(mutex_);
#else
    if (descriptor_ >= 0) ::close(descriptor_);
#endif
}

}  // namespace uikit::detail
