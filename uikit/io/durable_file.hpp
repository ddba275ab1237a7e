#pragma once

#include <uikit/core/result.hpp>

#include <initializer_list>
#include <string>
#include <string_view>

namespace uikit::detail {

struct FileContent {
    std::string path;
    std::string_view bytes;
};

/// Replaces files, each in one step and in the order given, and returns once they are on the disk.
/// All are written out beside their targets before the first is replaced, so a full disk changes
/// nothing. A symbolic link stays one: its target is replaced.
Result<> replace_files(std::initializer_list<FileContent> files);

/// Makes the folder that `file` is in, and keeps other writers of it waiting, so that two copies of
/// a game never share a half-written file. The lock ends with its process.
class FolderLock {
public:
    explicit FolderLock(std::string_view file);
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;
    ~FolderLock();

private:
#ifdef _WIN32
    void* mutex_ = nullptr;
#else
    int descriptor_ = -1;
#endif
};

}  // namespace uikit::detail
