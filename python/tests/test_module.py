"""Tests the installed wheel: python -m unittest discover python/tests"""

import pickle
import signal
import subprocess
import sys
import threading
import unittest
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import llvm_spirv_rs
from llvm_spirv_rs import Error, from_llvm, from_spirv, link, report

COMMAND = Path(sys.executable).with_name("llvm-spirv-rs")
TRIPLE = 'target triple = "spir64"\n'
LIBRARY = TRIPLE + "define i32 @answer() { ret i32 42 }"
KERNEL = f"""{TRIPLE}
declare i32 @answer()
define spir_kernel void @ask(ptr addrspace(1) %out) {{
  %answer = call i32 @answer()
  store i32 %answer, ptr addrspace(1) %out
  ret void
}}"""
REFUSED = f"""{TRIPLE}
declare void @llvm.x86.sse2.pause()
declare i32 @_Z23intel_sub_group_shufflejj(i32, i32)
define spir_kernel void @pause() {{ call void @llvm.x86.sse2.pause() ret void }}
define spir_kernel void @shuffle() {{ %x = call i32 @_Z23intel_sub_group_shufflejj(i32 1, i32 1) ret void }}"""


class Translation(unittest.TestCase):
    def refusal(self, function, *arguments, **options):
        with self.assertRaises(Error) as caught:
            function(*arguments, **options)
        return caught.exception

    def test_each_format(self):
        spirv = from_llvm(LIBRARY)
        self.assertEqual(spirv[:4], b"\x03\x02\x23\x07")
        self.assertEqual(from_spirv(spirv)[:4], b"BC\xc0\xde")
        self.assertIn("ret i32 42", from_spirv(spirv, "llvm-text"))
        self.assertIn("ret i32 42", from_llvm(from_spirv(spirv), "llvm-text"))
        self.assertIn("return 42", from_spirv(spirv, "opencl-c"))
        self.assertEqual(from_spirv(from_llvm(LIBRARY, "spirv-text"), "spirv"), spirv)
        self.assertIn("OpReturnValue", from_llvm(LIBRARY, "spirv-assembly"))

    def test_any_buffer_is_a_module(self):
        spirv = from_llvm(LIBRARY)
        for module in bytearray(spirv), memoryview(spirv).cast("I"):
            self.assertEqual(from_spirv(module), from_spirv(spirv))

    def test_misuse(self):
        self.assertRaisesRegex(ValueError, "one of spirv, .* not \"ptx\"", from_llvm, LIBRARY, "ptx")
        self.assertRaises(TypeError, from_llvm, 7)
        self.assertRaises(TypeError, from_llvm, Path("kernel.bc"))
        self.assertRaisesRegex(TypeError, "list of modules", link, LIBRARY)
        self.assertIn("no-such-option", self.refusal(from_llvm, LIBRARY, no_such_option=True).message)
        self.assertEqual(self.refusal(from_spirv, b"").kind, "InvalidArgument")

    def test_options(self):
        lists = {"spirv_ext": ["+SPV_INTEL_subgroups", "+SPV_KHR_fma"], "spirv_allow_unknown_intrinsics": True}
        self.assertEqual(report(from_llvm(REFUSED, **lists))["imports"], ["llvm.x86.sse2.pause"])
        one = from_llvm(REFUSED, kernel="shuffle", spirv_ext="+all", spirv_max_version=1.2, llvm_version=None)
        self.assertEqual([kernel["name"] for kernel in report(one)["kernels"]], ["shuffle"])
        self.assertIn("i32 addrspace(1)* %out", from_llvm(KERNEL, "llvm-text", llvm_version=14))
        self.assertEqual(self.refusal(from_llvm, KERNEL, no_undefined=True).kind, "Link")
        from_llvm(KERNEL, no_undefined=False)
        self.assertIn("SPV_KHR_fma", llvm_spirv_rs.extensions())

    def test_link_and_report(self):
        self.assertEqual(report(from_llvm(KERNEL))["imports"], ["answer"])
        program = report(link(iter([KERNEL, from_llvm(LIBRARY)])))
        self.assertEqual(program["imports"], [])
        [kernel] = program["kernels"]
        [argument] = kernel["arguments"]
        self.assertEqual((kernel["name"], argument["kind"], argument["type"]), ("ask", "buffer", "i32"))
        self.assertEqual(self.refusal(link, [KERNEL, "nonsense"]).input, "modules[1]")
        self.assertEqual(self.refusal(link, {"good.ll": KERNEL, "bad.ll": "nonsense"}).input, "bad.ll")

    def test_the_types_of_the_report_have_its_members(self):
        constant = "declare i32 @_Z20__spirv_SpecConstantii(i32, i32)"
        source = KERNEL.replace("declare i32 @answer()", constant)
        module = report(from_llvm(source.replace("@answer()", "@_Z20__spirv_SpecConstantii(i32 3, i32 5)")))
        self.assertEqual(module["spec_constants"], [{"id": 3, "bits": 32, "is_float": False, "default": 5}])
        for value, declared in [
            (module, llvm_spirv_rs.Report),
            (module["spec_constants"][0], llvm_spirv_rs.SpecConstant),
            (module["kernels"][0], llvm_spirv_rs.Kernel),
            (module["kernels"][0]["arguments"][0], llvm_spirv_rs.Argument),
        ]:
            self.assertEqual(value.keys(), declared.__annotations__.keys())

    def test_an_error_has_the_kind_the_place_and_the_remedy(self):
        raised = self.refusal(from_llvm, REFUSED)
        for error in raised, pickle.loads(pickle.dumps(raised)):
            self.assertEqual((error.kind, error.status), ("InvalidFunctionCall", 8))
            self.assertEqual((error.function, error.instruction), ("pause", "call void @llvm.x86.sse2.pause()"))
            self.assertIn("--spirv-allow-unknown-intrinsics", error.help)
            self.assertEqual(error.kernels, ["pause"])
            self.assertIn(error.help, str(error))
            [other] = error.others
            self.assertEqual((other.kind, other.kernels), ("RequiresExtension", ["shuffle"]))
            self.assertEqual((other.function, other.help), ("shuffle", "pass --spirv-ext=+SPV_INTEL_subgroups"))
            self.assertIn("OpSubgroupShuffleINTEL", other.instruction)
            self.assertEqual(str(other).count("@shuffle"), 1)

    def test_a_warning_names_the_caller(self):
        mode = "\n!spirv.ExecutionMode = !{!0}\n!0 = !{ptr @ask, i32 5893, i32 1, i32 1, i32 1}"
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            from_llvm(KERNEL + mode)
        [warning] = caught
        self.assertEqual((warning.category, warning.filename), (llvm_spirv_rs.TranslationWarning, __file__))
        self.assertIn("@ask is left out", str(warning.message))


class Threads(unittest.TestCase):
    def test_the_lock_is_released(self):
        """With no switches by the clock, another thread runs only if a call lets it."""
        self.addCleanup(sys.setswitchinterval, sys.getswitchinterval())
        spirv = from_llvm(KERNEL)
        calls = [(from_llvm, KERNEL), (from_spirv, spirv), (link, [spirv]), (report, spirv)]
        report(spirv)
        sys.setswitchinterval(1000)
        for function, argument in calls:
            started, ran = threading.Event(), []
            other = threading.Thread(target=lambda started=started, ran=ran: ran.append(started.wait()))
            other.start()
            started.set()
            for _ in range(2000):
                if ran:
                    break
                function(argument)
            self.assertTrue(ran, function.__name__)
            other.join()

    def test_results_do_not_depend_on_other_threads(self):
        sources = [LIBRARY.replace("42", str(number)) for number in range(64)]
        with ThreadPoolExecutor(8) as pool:
            self.assertEqual(list(pool.map(from_llvm, sources)), list(map(from_llvm, sources)))


class Command(unittest.TestCase):
    def run_with(self, *command, source=""):
        return subprocess.run(command, input=source.encode(), capture_output=True, check=False)

    def test_it_gives_what_the_module_does(self):
        self.assertEqual(self.run_with(COMMAND, source=KERNEL).stdout, from_llvm(KERNEL))
        refused = self.run_with(sys.executable, "-m", "llvm_spirv_rs", source=REFUSED)
        self.assertEqual((refused.returncode, refused.stdout), (8, b""))
        self.assertIn(b"in function @pause", refused.stderr)
        self.assertIn(f" {llvm_spirv_rs.__version__}\n".encode(), self.run_with(COMMAND, "--version").stdout)

    def test_an_interrupt_ends_it(self):
        with subprocess.Popen(["env", "--default-signal=INT", COMMAND], stdin=subprocess.PIPE) as process:
            # More than a pipe holds, so that it is reading by the end.
            process.stdin.write(b" " * (1 << 21))
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.wait(60), -signal.SIGINT)
