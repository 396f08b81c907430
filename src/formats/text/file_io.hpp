#pragma once

#include <cstddef>
#include <string>
#include <string_view>

// Everything here throws FileError.
namespace gridhelm {

/// A file being read. The path "-" is standard input.
class InputFile {
public:
    explicit InputFile(const std::string& path);
    InputFile(const InputFile&) = delete;
    InputFile& operator=(const InputFile&) = delete;
    ~InputFile();

    /// What messages call it.
    const std::string& name() const { return name_; }
    /// In bytes; 0 for a pipe or a terminal.
    std::size_t size() const;
    /// Waits only for the first byte, and returns how many it got; 0 at the end.
    std::size_t read(char* buffer, std::size_t capacity);
    /// Whether read() would return at once.
    bool ready() const;

private:
    std::string name_;
    int descriptor_;
};

/// Throws LimitError for a file that would not fit in memory.
std::string read_file(const std::string& path);

/// A file that appears whole, at commit(), or not at all. Devices and pipes are written to directly.
class OutputFile {
public:
    explicit OutputFile(std::string path);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    void write(std::string_view bytes);
    void commit();

private:
    std::string path_;
    std::string target_;  // `path_` with its links followed.
    std::string draft_;   // Empty once there is nothing to rename or remove.
    int descriptor_ = -1;
};

void write_file(const std::string& path, std::string_view bytes);
/// To an open file, which messages call `name`.
void write_all(int descriptor, std::string_view bytes, std::string_view name);

}  // namespace gridhelm
