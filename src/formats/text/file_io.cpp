#include "formats/text/file_io.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "formats/text/text.hpp"
#include "gridhelm/files.hpp"
#include "model/memory.hpp"

namespace gridhelm {

FileError::FileError(std::string_view action, std::string file_path, int error_number)
    : InputError(
          located(file_path, 0, fmt::format("cannot {}: {}", action, std::generic_category().message(error_number)))),
      path(std::move(file_path)),
      code(error_number) {}

InputFile::InputFile(const std::string& path)
    : name_(path == "-" ? "<stdin>" : path),
      descriptor_(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
    if (descriptor_ < 0) throw FileError("open", name_, errno);
}

InputFile::~InputFile() { close(descriptor_); }

std::size_t InputFile::size() const {
    struct stat status{};
    return fstat(descriptor_, &status) == 0 && S_ISREG(status.st_mode) ? status.st_size : 0;
}

std::size_t InputFile::read(char* buffer, std::size_t capacity) {
    for (;;) {
        const ssize_t count = ::read(descriptor_, buffer, capacity);
        if (count >= 0) return count;
        if (errno != EINTR) throw FileError("read", name_, errno);
    }
}

bool InputFile::ready() const {
    pollfd request{.fd = descriptor_, .events = POLLIN, .revents = 0};
    return poll(&request, 1, 0) != 0;
}

std::string read_file(const std::string& path) {
    constexpr std::size_t spare = 4096;  // So that finding the end of a file needs no second allocation.
    InputFile file(path);
    std::string bytes;
    for (std::size_t used = 0;;) {
        if (used == bytes.size()) {
            const std::size_t capacity = std::max(file.size(), 2 * used) + spare;
            require_memory(static_cast<double>(capacity + used), located(file.name(), 0, "reading it"));
            bytes.resize(capacity);
        }
        const std::size_t count = file.read(bytes.data() + used, bytes.size() - used);
        used += count;
        if (count > 0) continue;
        bytes.resize(used);
        return bytes;
    }
}

OutputFile::OutputFile(std::string path) : path_(std::move(path)), target_(path_) {
    struct stat old{};
    const bool exists = stat(path_.c_str(), &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        descriptor_ = open(path_.c_str(), O_WRONLY | O_CLOEXEC);
    } else if (!exists || access(path_.c_str(), W_OK) == 0) {
        static std::atomic<unsigned> drafts_begun;
        std::array<char, PATH_MAX> resolved{};
        if (exists && realpath(path_.c_str(), resolved.data()) != nullptr) target_ = resolved.data();
        const std::string folder = target_.substr(0, target_.rfind('/') + 1);
        draft_ = fmt::format("{}.gridhelm-{}-{}.part", folder, getpid(), drafts_begun++);
        descriptor_ = open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? old.st_mode & 0777 : 0666);
    }
    if (descriptor_ < 0) throw FileError("write", path_, errno);
}

OutputFile::~OutputFile() {
    if (descriptor_ >= 0) close(descriptor_);
    if (!draft_.empty()) unlink(draft_.c_str());
}

void OutputFile::write(std::string_view bytes) { write_all(descriptor_, bytes, path_); }

void OutputFile::commit() {
    if (close(std::exchange(descriptor_, -1)) != 0) throw FileError("write", path_, errno);
    if (!draft_.empty() && std::rename(draft_.c_str(), target_.c_str()) != 0) throw FileError("write", path_, errno);
    draft_.clear();
}

void write_file(const std::string& path, std::string_view bytes) {
    OutputFile file(path);
    file.write(bytes);
    file.commit();
}

void write_all(int descriptor, std::string_view bytes, std::string_view name) {
    while (!bytes.empty()) {
        const ssize_t count = write(descriptor, bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR) throw FileError("write", std::string(name), errno);
        if (count > 0) bytes.remove_prefix(count);
    }
}

}  // namespace gridhelm
