// Runs one step of marking, a compiler or a student's program, under limits that it cannot lift.
// What it can see of the file system is the caller's business: bubblewrap's mounts, or file permissions.
//
// Exit status: the command's; 128 + N after signal N; 128 + SIGXCPU when it ran out of time, running or
// asleep; 125 when confine itself failed.
#include <dirent.h>
#include <fcntl.h>
#include <grp.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <string>

#include "sandbox/system_calls.hpp"

namespace {

constexpr int own_fault = 125;
constexpr int out_of_time = 128 + SIGXCPU;
constexpr long samples_per_second = 20;

struct Limits {
    rlim_t cpu_seconds = 0;     // for each process
    rlim_t asleep_seconds = 0;  // 0 is no limit
    rlim_t memory_mb = 0;       // address space of each process
    rlim_t file_mb = 0;
    rlim_t tasks = 0;  // processes and threads together
    rlim_t may_fork = 0;
    rlim_t take_turns = 0;  // with other commands in the same folder, so that their memory does not add up
    rlim_t user = 0;        // 0 keeps the caller's
};

void require(bool succeeded, const char* action) {
    if (!succeeded) {
        std::perror((std::string("confine: cannot ") + action).c_str());
        _exit(own_fault);
    }
}

// Reads the options, and returns the command that follows them.
char** parse(char** words, Limits& limits) {
    const std::map<std::string, rlim_t*> options = {
        {"--cpu", &limits.cpu_seconds}, {"--asleep", &limits.asleep_seconds}, {"--memory", &limits.memory_mb},
        {"--file", &limits.file_mb},    {"--tasks", &limits.tasks},           {"--fork", &limits.may_fork},
        {"--user", &limits.user},       {"--take-turns", &limits.take_turns}};
    for (; words[0] != nullptr && words[1] != nullptr; words += 2) {
        if (std::strcmp(words[0], "--") == 0) {
            return words + 1;
        }
        const auto option = options.find(words[0]);
        if (option == options.end()) {
            break;
        }
        *option->second = std::strtoul(words[1], nullptr, 10);
    }
    std::fputs(
        "confine: usage: confine --cpu SECONDS --memory MB --file MB --tasks COUNT\n"
        "                [--asleep SECONDS] [--fork 1] [--take-turns 1] [--user ID] -- COMMAND...\n",
        stderr);
    _exit(own_fault);
}

// A stricter limit that the caller has set stays.
void lower_limit(int resource, rlim_t soft, rlim_t hard) {
    rlimit limit{};
    require(getrlimit(resource, &limit) == 0, "read a resource limit");
    limit = {std::min(soft, limit.rlim_cur), std::min(hard, limit.rlim_max)};
    require(setrlimit(resource, &limit) == 0, "set a resource limit");
}

[[noreturn]] void become(char** command, const Limits& limits) {
    if (limits.user != 0) {
        const auto id = static_cast<uid_t>(limits.user);
        require(setgroups(0, nullptr) == 0 && setgid(id) == 0 && setuid(id) == 0, "change user");
    }
    require(prctl(PR_SET_PDEATHSIG, SIGKILL) == 0, "tie the command to its supervisor");
    lower_limit(RLIMIT_CPU, limits.cpu_seconds, limits.cpu_seconds + 1);
    lower_limit(RLIMIT_AS, limits.memory_mb << 20, limits.memory_mb << 20);
    lower_limit(RLIMIT_FSIZE, limits.file_mb << 20, limits.file_mb << 20);
    lower_limit(RLIMIT_NPROC, limits.tasks, limits.tasks);
    lower_limit(RLIMIT_NOFILE, 256, 256);
    lower_limit(RLIMIT_CORE, 0, 0);
    require(sandbox::restrict_system_calls(limits.may_fork != 0), "install the system-call filter");
    execvp(command[0], command);
    require(false, (std::string("start ") + command[0]).c_str());
    _exit(own_fault);
}

// True if the thread is running, or waiting for a processor or a disk.
bool is_awake(const std::string& stat_path) {
    std::array<char, 128> text{};
    if (std::FILE* file = std::fopen(stat_path.c_str(), "re")) {
        text.at(std::fread(text.data(), 1, text.size() - 1, file)) = '\0';
        std::fclose(file);
    }
    const char* name_end = std::strrchr(text.data(), ')');  // "pid (name) state ..."
    return name_end != nullptr &&
           (std::strncmp(name_end, ") R", 3) == 0 || std::strncmp(name_end, ") D", 3) == 0);
}

bool any_thread_is_awake(pid_t process) {
    const std::string folder = "/proc/" + std::to_string(process) + "/task/";
    DIR* threads = opendir(folder.c_str());
    if (threads == nullptr) {
        return true;
    }
    bool awake = false;
    for (const dirent* entry = readdir(threads); entry != nullptr && !awake; entry = readdir(threads)) {
        awake = entry->d_name[0] != '.' && is_awake(folder + entry->d_name + "/stat");
    }
    closedir(threads);
    return awake;
}

bool used_all_its_time(const rusage& usage, const Limits& limits) {
    rlimit inherited{RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(RLIMIT_CPU, &inherited);
    const auto seconds = static_cast<rlim_t>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec);
    return seconds + 2 >= std::min(limits.cpu_seconds, inherited.rlim_cur);  // Both parts are rounded down.
}

// A wall clock would fail a good program on a busy machine. Time spent waiting for a processor counts
// against neither limit here.
int supervise(pid_t child, const Limits& limits, const sigset_t& child_ended) {
    const timespec interval{0, 1'000'000'000 / samples_per_second};
    rlim_t samples_asleep = 0;
    int status = 0;
    rusage usage{};
    while (wait4(child, &status, WNOHANG, &usage) == 0) {
        if (sigtimedwait(&child_ended, nullptr, &interval) == SIGCHLD || limits.asleep_seconds == 0) {
            continue;
        }
        if (!any_thread_is_awake(child) && ++samples_asleep > limits.asleep_seconds * samples_per_second) {
            kill(child, SIGKILL);
            waitpid(child, nullptr, 0);
            return out_of_time;
        }
    }
    if (WIFEXITED(status)) {
        return WEXITSTATUS(status);
    }
    return WTERMSIG(status) == SIGKILL && used_all_its_time(usage, limits) ? out_of_time
                                                                           : 128 + WTERMSIG(status);
}

}  // namespace

int main(int /*argc*/, char** argv) {
    Limits limits;
    char** command = parse(argv + 1, limits);

    // The command may run as our user, and must not reach this unfiltered process through /proc.
    require(prctl(PR_SET_DUMPABLE, 0) == 0, "protect the supervisor");
    if (limits.take_turns != 0) {
        flock(open(".", O_RDONLY | O_CLOEXEC), LOCK_EX);  // Held until we exit. Without locks, carry on.
    }
    sigset_t child_ended;
    sigemptyset(&child_ended);
    sigaddset(&child_ended, SIGCHLD);
    sigprocmask(SIG_BLOCK, &child_ended, nullptr);

    const pid_t child = fork();
    require(child >= 0, "start a process");
    if (child == 0) {
        sigprocmask(SIG_UNBLOCK, &child_ended, nullptr);
        become(command, limits);
    }
    return supervise(child, limits, child_ended);
}
