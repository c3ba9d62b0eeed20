// benchmark-in-process MODULE.bc RUNS CALLS THREADS: the C++ half of benchmark-in-process.py. It prints the median
// seconds of writeSpirv and of readSpirv, and the resident pages before and after the calls.
#include <LLVMSPIRVLib/LLVMSPIRVLib.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/SourceMgr.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <thread>

/// What one thread of a compiler has.
struct Caller {
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> module;
  std::string spirv, error;

  explicit Caller(const char *path) {
    llvm::SMDiagnostic complaint;
    module = llvm::parseIRFile(path, complaint, context);
    require(module != nullptr);
    write();
  }

  void require(bool holds) const {
    if (!holds) llvm::report_fatal_error(llvm::Twine("unexpected outcome: ") + error, false);
  }

  void write() {
    std::ostringstream stream;
    require(llvm::writeSpirv(module.get(), {}, stream, error));
    spirv = stream.str();
  }

  /// A context keeps the types and the metadata of every module that it has had, so each gets its own.
  void read(size_t bytes = std::string::npos) {
    llvm::LLVMContext own;
    std::istringstream stream(spirv.substr(0, bytes));
    llvm::Module *back;
    require(llvm::readSpirv(own, {}, stream, back, error) == (bytes == std::string::npos));
    delete back;
  }
};

template <class Work> static double medianSeconds(int runs, Work work) {
  std::vector<double> times;
  while (runs--) {
    const auto start = std::chrono::steady_clock::now();
    work();
    times.push_back(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

static long residentPagesAfter(const char *path, int calls, int threadCount) {
  const auto work = [=] {
    Caller caller(path);
    for (int call = 0; call < calls / threadCount; call++)
      call % 3 == 0 ? caller.write() : call % 3 == 1 ? caller.read() : caller.read(caller.spirv.size() / 2);
  };
  std::vector<std::thread> threads;
  while (static_cast<int>(threads.size()) < threadCount) threads.emplace_back(work);
  for (std::thread &thread : threads) thread.join();
  long size, resident;
  std::ifstream("/proc/self/statm") >> size >> resident;
  return resident;
}

int main(int, char **arguments) {
  const int runs = std::stoi(arguments[2]), calls = std::stoi(arguments[3]), threads = std::stoi(arguments[4]);
  Caller caller(arguments[1]);
  std::cout << medianSeconds(runs, [&] { caller.write(); }) << "\n";
  std::cout << medianSeconds(runs, [&] { caller.read(); }) << "\n";
  for (int round = 0; round < 2; round++) std::cout << residentPagesAfter(arguments[1], calls, threads) << "\n";
}
