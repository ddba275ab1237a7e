#pragma once

#include <uikit/core/result.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace uikit::detail {

/// The file that `path` is a symbolic link to, which need not exist yet, or else `path` itself. It
/// is an error if a link leads to a folder that is not there, as on a drive that is unplugged.
Result<std::string> follow_links(std::string_view path);

struct FileContent {
    std::string path;
    std::string_view bytes;
    std::string permissions_of = path;  ///< If this file exists, the new one gets its permissions.
};

/// Replaces files, each in one step and in the order given, and returns once they are on the disk.
/// All are written out beside their targets before the first is replaced, so a full disk changes
/// nothing. A symbolic link stays one: its target is replaced.
Result<> replace_files(const std::vector<FileContent>& files);

/// Makes the folder that `file` is in, and keeps other writers of that folder waiting, so that two
/// copies of a game never share a half-written file. Pass what `follow_links` gave, so that every
/// path to one file takes the same lock. The lock ends with its process.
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
