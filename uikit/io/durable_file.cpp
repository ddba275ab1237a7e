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
#include <vector>

#ifndef _WIN32
#include <fcntl.h>
#include <sys/file.h>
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

std::error_code write_through(const fs::path& path, std::string_view bytes) {
    const HANDLE file = CreateFileW(path.c_str(), GENERIC_WRITE, 0, nullptr, CREATE_ALWAYS,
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
    const HANDLE opened =
        CreateFileW(folder.c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                    nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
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

std::error_code write_through(const fs::path& path, std::string_view bytes) {
    const int file = ::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (file < 0) return last_error();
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

fs::path through_links(const fs::path& path) {
    std::error_code error;
    if (!fs::is_symlink(path, error)) return path;
    const fs::path target = fs::canonical(path, error);
    return error ? path : target;
}

}  // namespace

Result<> replace_files(std::initializer_list<FileContent> files) {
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
        return Error({.file = file.path}, "cannot write the file: " + cause_of(error));
    };

    for (const FileContent& file : files) {
        const fs::path target = through_links(to_path(file.path));
        drafts.push_back({&file, target, fs::path(target).concat(".tmp")});
        if (const auto error = write_through(drafts.back().path, file.bytes)) {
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
