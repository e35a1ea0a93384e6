"""`workbook explain`, its rules, and the troubleshooting page made from them."""

import contextlib
import io
import itertools
import random
import re
import shutil
import subprocess
import unittest

from workbook import diagnosis
from workbook.diagnosis import causes, log, page
from workbook.diagnosis.expression import Expression
from workbook.diagnosis.machine import Finding, Severity
from workbook.diagnosis.rulebook import rules

from .support import ROOT, ScratchTest

# One kind a line, in the words of a tool or a language other than those of the rule's own messages.
VARIANTS = r"""
nvcc-not-on-path | 'nvcc' 不是内部或外部命令，也不是可运行的程序
nvcc-not-on-path | bash: nvcc：未找到命令
cl-not-on-path | 'cl.exe' 不是内部或外部命令
nvcc-not-on-path | bash: nvcc: Befehl nicht gefunden
nvcc-not-on-path | FileNotFoundError: [Errno 2] No such file or directory: '/opt/cuda/bin/nvcc'
old-nvcc-first-on-path | nvcc fatal   : Unknown option '-forward-unknown-to-host-compiler'
incomplete-toolkit | a.cpp(3): fatal error C1083: 无法打开包括文件: “cuda_runtime.h”: No such file
incomplete-toolkit | solve.cc:9:10: fatal error: 'nv/target' file not found
gcc-too-new | /usr/include/c++/14/type_traits(1610): error: identifier "__is_array" is undefined
glibc-header-clash | error: declaration of 'double rsqrt(double) noexcept' has a different exception specifier
cl-not-on-path | UserWarning: Error checking compiler version for cl: [WinError 2]
msvc-standard-mismatch | "-Xcompiler=/std:c++20" a.cu   nvcc error : 'cudafe++' died with status 0xC0000409
x86-host-compiler | vcruntime.h(197): error: invalid redeclaration of type name "size_t"
awkward-characters-in-path | nvcc fatal : Could not open output file 'C:/Users/小明/Temp/x.ii'
source-code-page | k.cu(1): warning C4819: 该文件包含不能在当前代码页(936)中表示的字符
vs-project-pins-other-toolkit | error MSB4019: 找不到导入的项目“D:\VS\BuildCustomizations\CUDA 9.2.props”。
32-64-bit-mismatch | a.obj : error LNK2019: unresolved external symbol _cudaFree@4 referenced in function
crt-mt-md-mismatch | k.obj : error LNK2038: 检测到“RuntimeLibrary”的不匹配项
cuda-code-in-cpp-file | add.cpp(7): error C2065: “blockIdx”: 未声明的标识符
cuda-code-in-cpp-file | add.cpp:7:13: 错误：‘threadIdx’在此作用域中尚未声明
samples-headers-missing | main.cu:2:10: schwerwiegender Fehler: helper_math.h: Datei nicht gefunden
api-removed | q.cpp:4:9: error: no member named 'computeMode' in 'cudaDeviceProp'
library-not-linked | fft.cpp:(.text+0x2e)：对‘cufftPlan1d’未定义的引用
separate-compilation | nvlink error   : Undefined reference to '_Z4stepf' in 'a.o'
arch-dropped-by-toolkit | nvcc fatal   : Value 'sm_30' is not defined for option 'gpu-architecture'
arch-newer-than-toolkit | ValueError: Unknown CUDA arch (12.0) or GPU not supported
runtime-library-not-found | 由于找不到 cublas64_12.dll，无法继续执行代码。
cuda13-dll-folder | RuntimeError: Library cublas64_13.dll is not found or cannot be loaded
no-nvidia-driver | Could not load dynamic library 'nvcuda.dll'; dlerror: nvcuda.dll not found
driver-older-than-runtime | CUDA failure 35 at start-up
ptx-newer-than-driver | CudaAPIError: [222] cuLinkAddData results in CUDA_ERROR_UNSUPPORTED_PTX_VERSION
stub-libcuda | cudaGetDeviceCount returned 34
wsl-linux-driver-installed | me@DESKTOP-1:/mnt/c/work$ ./a.out: no CUDA-capable device is detected
container-without-gpu | docker run app: libcuda.so.1: cannot open shared object file
driver-older-than-runtime | cudaStreamCreate error: 35
driver-older-than-runtime | CUDA error 35   2031-05-06 worker stopped
gcc-too-new | /opt/gcc/include/c++/15/tuple(80): error: "__is_tuple" is not a function or static data member
cuda-code-in-cpp-file | ops.h:3:1: error: '__forceinline__' does not name a type
api-removed | pool.c:8:3: error: too few arguments to function 'cuMemAdvise_v2'
awkward-characters-in-path | g++.exe: error: Toolkit/CUDA/v12.6/lib/x64: No such file or directory
nvcc-not-on-path | scan.cu: line 4: using: command not found
nvcc-frontend-crash | Segmentation fault (core dumped)   make: *** [Makefile:9: scan.cu.o] Error 139
vcvars-failed | setup: vcvars64.bat returned 1
source-code-page | Warning   C4828   scan.cu   12
incomplete-toolkit | RuntimeError: unable to locate the CUDA headers
wrong-device-selection | ValueError: GPU index 3 is out of range
cuda-code-in-cpp-file | sum.h:8:5: there are no arguments to '__syncwarp' that depend on a template parameter
incomplete-toolkit | These variables are set to NOTFOUND. CUFFT_LIBRARY
watchdog-timeout | C:\cuda\a.exe: cudaDeviceSynchronize: unspecified launch failure
nvcc-not-on-path | build.rs panicked: unable to find the CUDA toolkit
nvcc-not-on-path | Имя "nvcc" не распознано как имя командлета
nvcc-not-on-path | make: nvcc: Datei oder Verzeichnis nicht gefunden
gcc-too-new | nvcc fatal : The version ('21.0') of the host compiler ('clang') is not supported
vcvars-failed | 输入行太长。
vs-integration-missing | Could not find "D:\VS\CUDA 12.8.targets"
api-removed | dev.c:9:4: error: 'CU_JIT_SOMETHING_OLD' undeclared
arch-dropped-by-toolkit | CUDA 13.1 no longer supports Pascal cards
no-kernel-image | conv failed: CUDNN_STATUS_ARCH_MISMATCH
driver-older-than-runtime | the CUDA runtime 13.0 is newer than the installed driver
kernel-module-not-loaded | start-up: the nvidia_uvm module is not loaded
container-without-gpu | pod rejected: RuntimeClass "nvidia" not found
driver-older-than-runtime | CUDA 13.1 is not supported by the installed driver
runtime-library-not-found | import cupy   ImportError: DLL load failed while importing runtime
"""

# Ordinary mistakes and clean output, full of words that the rules know.
INNOCENT = r"""
a.cu(4): error: identifier "threadidx" is undefined
a.cu:4:13: error: 'blockidx' was not declared in this scope
a.cu(9): error: expected an expression   add<<<1, 32>>>(a, , b);
a.cu(9): error: expected a ";"   int i = threadIdx.x
a.cu(2): error: identifier "cudaMaloc" is undefined
/usr/include/c++/12/bits/stl_algo.h(1938): error: no operator "-" matches these operands
bits.cuh(7): error: asm operand type size(2) does not match type/size implied by constraint 'r'
main.cpp:(.text+0x1d): undefined reference to `helper(int)'
fatal error: zlib.h: No such file or directory
error MSB4019: The imported project "D:\Projects\Images.props" was not found.
The code execution cannot proceed because VCRUNTIME140.dll was not found.
nvcc: NVIDIA (R) Cuda compiler driver   Cuda compilation tools, release 12.6, V12.6.85
[3/9] nvcc -arch=sm_86 -Xcompiler=/Zc:preprocessor -include cuda_runtime.h a.cu -lcublas
Successfully opened dynamic library libcudart.so.12
Run-time dependency CUDA (modules: cudart) found: YES 12.6
CUDA error at line 35: out of memory
$ nvcc scan.cu -o scan && ./scan   Segmentation fault (core dumped)
62.5%  4.1ms  3  cudaMalloc   35.0%  2.3ms  1  cudaDeviceSynchronize   100.0%  6.4ms  total
RuntimeError: Cannot re-initialize CUDA in forked subprocess. CUDA error: initialization error
CUDA_SDK_ROOT_DIR:PATH=CUDA_SDK_ROOT_DIR-NOTFOUND
HTTP error code 100; process exited with code 101; unknown error
RuntimeError: cuFFT error: CUFFT_INVALID_SIZE; CUDA error: CUSPARSE_STATUS_INVALID_VALUE
0.9ms  1  cuInit   35.0%  0.7ms  1  cudaGetDeviceCount   6.1%  0.1ms
CUDA 12.8.targets(800,9): error MSB3721: The command "nvcc.exe scan.cu" exited with code 2.
ptxas fatal : Ptx assembly aborted due to errors   ptxas info : 0 bytes gmem
-- Check for working CUDA compiler: /usr/local/cuda/bin/nvcc - skipped
"""


def kinds(data):
    return [cause.rule.kind for cause in causes.explain(io.BytesIO(data), examine=False)]


def samples():
    yield from ((rule.kind, message) for rule in rules().values() for message in rule.messages)
    yield from (line.split(" | ", 1) for line in VARIANTS.strip().splitlines())


class Rules(unittest.TestCase):
    def test_each_message_on_the_page_is_explained_by_its_own_rule(self):
        for rule in rules().values():
            for message in rule.messages:
                self.assertIn(rule.kind, kinds(message.encode())[:2], message)

    def test_other_tools_and_languages_give_the_right_kind_first(self):
        for line in VARIANTS.strip().splitlines():
            kind, message = line.split(" | ", 1)
            self.assertEqual(kinds(message.encode())[:1], [kind], message)

    def test_an_ambiguous_message_also_offers_its_other_causes(self):
        for message, kind in (
            (b"make: nvcc not found", "incomplete-toolkit"),
            (b"invalid device function", "separate-compilation"),
            (b"cuInit(0) failed: CUDA unknown error", "kernel-module-not-loaded"),
            (b"nvcc is not able to compile a simple test program", "gcc-too-new"),
        ):
            self.assertIn(kind, kinds(message), message)

    def test_wrapping_colour_and_encoding_do_not_hide_a_cause(self):
        chance = random.Random(1)
        for kind, message in samples():
            coloured = " ".join(f"\x1b[01;31m\x1b[K{word}\x1b[m" for word in message.split(" "))
            width = chance.randrange(7, 60)
            wrapped = "\r\n  ".join(coloured[i : i + width] for i in range(0, len(coloured), width))
            for encoding in ("utf-8-sig", "gbk", "utf-16"):
                with self.subTest(message=message, encoding=encoding):
                    self.assertIn(kind, kinds(wrapped.encode(encoding)))

    def test_ordinary_mistakes_and_clean_output_have_no_known_cause(self):
        for message in INNOCENT.strip().splitlines():
            self.assertEqual(kinds(message.encode()), [], message)
        self.assertEqual(kinds(INNOCENT.encode()), [])
        self.assertEqual(kinds(random.Random(2).randbytes(1 << 18)), [])

    def test_a_message_is_found_at_any_alignment_and_across_blocks(self):
        message = b"nvcc fatal : Unsupported gpu architecture 'compute_35'\n"
        for padding in (0, 1, 2, 3, log.BLOCK_SIZE - 30, 2 * log.BLOCK_SIZE - 1):
            self.assertEqual(kinds(b"x" * padding + message + b"y" * 5000)[0], "arch-dropped-by-toolkit")

    def test_a_message_is_found_among_many_harmless_uses_of_its_words(self):
        chatter = b"nvcc -c a.cu -lcudart; i = threadIdx.x; cudart64_12.dll copied\n" * 1000
        self.assertEqual(kinds(chatter), [])
        for kind, message in samples():
            if kind in ("nvcc-not-on-path", "cuda-code-in-cpp-file"):
                self.assertIn(kind, kinds(chatter + message.encode() + b"\n" + chatter), message)

    def test_every_clue_is_a_valid_expression_with_words_to_find(self):
        for rule in rules().values():
            for _, clue in rule.clues + rule.hints:
                self.assertTrue(all(len(log.squeeze(word.encode())) >= 2 for word in clue.words), clue)
                self.assertNotIn("@", "".join(word for word in clue.words if not word.isupper()), clue)
                re.compile(clue.after)
                re.compile("|".join(Expression(clue.before).backwards()))

    def test_a_fault_here_outranks_the_log_but_a_note_only_reorders_it(self):
        ambiguous = causes.candidates(io.BytesIO(b"no CUDA-capable device is detected"))
        third, last = ambiguous[2].rule.kind, ambiguous[-1].rule.kind

        def settled(kind, severity, among=ambiguous):
            return [cause.rule.kind for cause in causes.settle(among, [Finding(kind, severity, "", "")])]

        self.assertEqual(settled(last, Severity.ERROR)[0], last)
        self.assertNotIn(last, settled(last, Severity.NOTE))
        self.assertEqual(settled(third, Severity.NOTE)[0], third)
        certain = causes.candidates(io.BytesIO(b"unsupported GNU version"))
        self.assertEqual(settled("old-nvcc-first-on-path", Severity.ERROR, certain)[0], "gcc-too-new")

    def test_a_failed_build_gets_its_cause_or_nothing(self):
        for text, expected in ((b"error LNK1123", "lnk1123-old-visual-studio"), (b"syntax error", None)):
            with contextlib.redirect_stderr(io.StringIO()) as printed:
                diagnosis.explain_failure(text)
            self.assertIn(expected, printed.getvalue()) if expected else self.assertFalse(printed.getvalue())


class Expressions(unittest.TestCase):
    def test_backwards_it_matches_the_reversed_texts_and_no_others(self):
        texts = ["".join(letters) for size in range(6) for letters in itertools.product("ab.", repeat=size)]
        for source in (r"\Aa(b|\.a)+", r"a.{0,2}?[b.]|bb", r"(?!ab|b)[ab]{2}\.?", r"(?:a(?=b|\.).)*a\Z"):
            backwards = "|".join(Expression(source).backwards())
            for text in texts:
                self.assertEqual(
                    bool(re.fullmatch(source, text)),
                    bool(re.fullmatch(backwards, text[::-1])),
                    (source, text),
                )

    def test_only_words_that_must_be_there_rule_it_out(self):
        expression = Expression(r"(fatal)?(error|fehler)s?(?!free).{0,9}a\.cu")
        for words, possible in ({"error", "a.cu"}, True), ({"fehler", "a.cu"}, True), ({"error"}, False):
            self.assertEqual(expression.possible(words.__contains__), possible, words)


class Page(unittest.TestCase):
    def test_the_page_is_what_the_rules_give(self):
        advice = "run: cd tools && python3 -m workbook.diagnosis.page"
        self.assertTrue(page.PAGE.read_text(encoding="utf-8") == page.text(), advice)

    def test_the_old_forum_problems_are_found_by_their_words(self):
        text = (ROOT / "docs/troubleshooting.md").read_text(encoding="utf-8")
        wanted = (
            "CUDART.DLL not found|nvcuda.dll|build rules|cutil32D.lib|helper_cuda.h|LNK1123|64-bit|"
            "CUDA_BIN_PATH|"
            "CUDA_LIB_PATH|CUDA_SDK_|cudart_static|highlighting|.cpp|closes at once|cudaThreadSynchronize"
        )
        self.assertEqual([words for words in wanted.split("|") if words not in text], [])


class Command(ScratchTest):
    def test_a_file_and_standard_input_give_the_same_report(self):
        data = "error STL1002: Unexpected compiler version".encode("utf-16")
        path = self.scratch / "构建 log.txt"
        path.write_bytes(data)
        report = self.report("explain", path, status=1)
        self.assertEqual(report, self.report("explain", input=data, status=1))
        self.assertEqual(report["causes"][0]["kind"], "msvc-version-unsupported")
        self.assertIn("toolset", report["causes"][0]["fix"])

    def test_an_empty_log_has_no_known_cause(self):
        self.assertIn("No known cause", self.workbook("explain").stdout)
        self.assertEqual(self.report("explain"), {"causes": []})

    def test_a_missing_log_or_a_folder_is_a_wrong_call(self):
        for path in (self.scratch / "absent.log", self.scratch):
            self.assertIn("Cannot read", self.workbook("explain", path, status=2).stderr)

    def test_the_report_never_replaces_the_log(self):
        path = self.scratch / "build.log"
        path.write_text("LNK1123")
        self.workbook("explain", path, "--json", path, status=2)
        self.assertEqual(path.read_text(), "LNK1123")

    @unittest.skipUnless(shutil.which("g++"), "needs g++")
    def test_the_real_compiler_s_complaint_about_a_launch_is_explained(self):
        source = self.scratch / "launch.cpp"
        source.write_text("void kernel();\nint main() { kernel<<<1, 1>>>(); }\n")
        command = ["g++", "-fsyntax-only", "-fdiagnostics-color=always", source]
        complaint = subprocess.run(command, capture_output=True).stderr
        report = self.report("explain", input=complaint, status=1)
        self.assertEqual([cause["kind"] for cause in report["causes"]], ["cuda-code-in-cpp-file"])
