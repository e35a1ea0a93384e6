#include "sandbox/system_calls.hpp"

#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace sandbox {
namespace {

#ifdef __x86_64__
constexpr std::uint32_t native_architecture = AUDIT_ARCH_X86_64;
#elif defined(__aarch64__)
constexpr std::uint32_t native_architecture = AUDIT_ARCH_AARCH64;
#else
constexpr std::uint32_t native_architecture = 0;  // Matches nothing, so nothing runs unfiltered.
#endif

// Calls from 424 on have the same number on every architecture. They include clone3 and io_uring, whose
// arguments a filter cannot see, and x32's calls. Told that they are missing, libc uses the older ones.
constexpr std::uint32_t first_recent_call = 424;

/// A seccomp program: a list of rules, of which the first that applies decides.
class Filter {
public:
    Filter() {
        load(offsetof(seccomp_data, arch));
        jump(BPF_JEQ, native_architecture, 1, 0);
        decide(SECCOMP_RET_KILL);
        load(offsetof(seccomp_data, nr));
        jump(BPF_JGE, first_recent_call, 0, 1);
        decide(SECCOMP_RET_ERRNO | ENOSYS);
    }

    void deny(std::initializer_list<std::uint32_t> calls) {
        for (const std::uint32_t call : calls) {
            jump(BPF_JEQ, call, 0, 1);
            decide(SECCOMP_RET_ERRNO | EPERM);
        }
    }

    /// Denies clone() unless it has one of `flags` (if `wanted`) or none of them (if not).
    void restrict_clone(std::uint32_t flags, bool wanted) {
        jump(BPF_JEQ, SYS_clone, 0, 4);
        load(offsetof(seccomp_data, args));
        jump(BPF_JSET, flags, wanted ? 1 : 0, wanted ? 0 : 1);
        decide(SECCOMP_RET_ERRNO | EPERM);
        decide(SECCOMP_RET_ALLOW);
    }

    bool install() {
        decide(SECCOMP_RET_ALLOW);
        const sock_fprog program{static_cast<unsigned short>(code_.size()), code_.data()};
        return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
               prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
    }

private:
    void load(std::uint32_t offset) { code_.push_back({BPF_LD | BPF_W | BPF_ABS, 0, 0, offset}); }
    void decide(std::uint32_t action) { code_.push_back({BPF_RET | BPF_K, 0, 0, action}); }
    void jump(int test, std::uint32_t value, std::uint8_t skip_if_true, std::uint8_t skip_if_false) {
        code_.push_back({static_cast<std::uint16_t>(BPF_JMP | test), skip_if_true, skip_if_false, value});
    }

    std::vector<sock_filter> code_;
};

}  // namespace

bool restrict_system_calls(bool may_fork) {
    Filter filter;
    filter.deny({SYS_socket, SYS_socketpair});
    filter.deny({SYS_ptrace, SYS_process_vm_readv, SYS_process_vm_writev});
    filter.deny({SYS_memfd_create, SYS_shmget, SYS_msgget, SYS_semget, SYS_mq_open, SYS_fallocate});
    filter.deny({SYS_unshare, SYS_setns, SYS_keyctl, SYS_add_key, SYS_request_key});
    filter.deny({SYS_bpf, SYS_perf_event_open, SYS_userfaultfd});
    if (may_fork) {
        filter.restrict_clone(CLONE_NEWUSER, false);
    } else {
#ifdef SYS_fork
        filter.deny({SYS_fork, SYS_vfork});
#endif
        filter.deny({SYS_setsid, SYS_setpgid});  // The judge stops a program by its process group.
        filter.restrict_clone(CLONE_THREAD, true);
    }
    return filter.install();
}

}  // namespace sandbox
