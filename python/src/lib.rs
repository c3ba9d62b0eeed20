//! The extension module behind the Python package `llvm_spirv_rs`, which has the interface that users call.

#![deny(unsafe_code)]

// The command is in the same library as the module, so that a wheel holds LLVM once.
#[path = "../../src/cli/mod.rs"]
mod cli;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;

    use llvm_spirv_rs::{Format, Input, Options, Output};
    use pyo3::exceptions::PyValueError;
    use pyo3::prelude::*;
    use pyo3::pybacked::PyBackedBytes;

    pyo3::import_exception!(llvm_spirv_rs, Error);

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    const FORMATS: [(&str, Format); 6] = [
        ("spirv", Format::Spirv),
        ("spirv-text", Format::SpirvText),
        ("spirv-assembly", Format::SpirvAssembly),
        ("llvm-bitcode", Format::LlvmBitcode),
        ("llvm-text", Format::LlvmText),
        ("opencl-c", Format::OpenClC),
    ];

    /// Options, by their names and values on the command line.
    type Settings = Vec<(String, String)>;
    /// The output and the warnings.
    type Translated = PyResult<(Vec<u8>, Vec<String>)>;

    #[pyfunction]
    fn from_llvm(py: Python, module: &[u8], format: &str, settings: Settings) -> Translated {
        translate(py, format, &settings, |format, options| llvm_spirv_rs::from_llvm(module, format, options))
    }

    #[pyfunction]
    fn from_spirv(py: Python, module: &[u8], format: &str, settings: Settings) -> Translated {
        translate(py, format, &settings, |format, options| llvm_spirv_rs::from_spirv(module, format, options))
    }

    #[pyfunction]
    fn link(py: Python, modules: Vec<(String, PyBackedBytes)>, format: &str, settings: Settings) -> Translated {
        let inputs: Vec<Input> = modules.iter().map(|(name, bytes)| Input { name, bytes }).collect();
        translate(py, format, &settings, |format, options| llvm_spirv_rs::link(&inputs, format, options))
    }

    #[pyfunction]
    fn report(py: Python, module: &[u8]) -> PyResult<String> {
        detached(py, || llvm_spirv_rs::summarize(module)?.to_json())
    }

    #[pyfunction]
    fn extensions() -> Vec<(&'static str, &'static str)> {
        llvm_spirv_rs::extensions().collect()
    }

    #[pyfunction]
    fn command(py: Python, arguments: Vec<OsString>) -> u8 {
        py.detach(|| crate::cli::main(arguments))
    }

    fn translate(
        py: Python,
        format: &str,
        settings: &Settings,
        run: impl FnOnce(Format, &Options) -> Result<Output, llvm_spirv_rs::Error> + Send,
    ) -> Translated {
        let Some(&(_, format)) = FORMATS.iter().find(|(name, _)| *name == format) else {
            let names = FORMATS.map(|(name, _)| name).join(", ");
            return Err(PyValueError::new_err(format!("the format must be one of {names}, not {format:?}")));
        };
        detached(py, || {
            let mut options = Options::default();
            settings.iter().try_for_each(|(name, value)| options.set(name, value))?;
            run(format, &options).map(|output| (output.bytes, output.warnings))
        })
    }

    /// Works without the interpreter's lock, and raises a failure.
    fn detached<T: Send>(py: Python, work: impl FnOnce() -> Result<T, llvm_spirv_rs::Error> + Send) -> PyResult<T> {
        py.detach(work).or_else(|error| Err(PyErr::from_value(exception(py, &error)?)))
    }

    fn exception<'py>(py: Python<'py>, error: &llvm_spirv_rs::Error) -> PyResult<Bound<'py, PyAny>> {
        let exception = py.get_type::<Error>().call1((error.to_string(),))?;
        let others = error.others().iter().map(|other| self::exception(py, other));
        exception.setattr("kind", format!("{:?}", error.kind()))?;
        exception.setattr("status", error.kind().exit_status())?;
        exception.setattr("message", error.message())?;
        exception.setattr("input", error.input())?;
        exception.setattr("function", error.function())?;
        exception.setattr("instruction", error.instruction())?;
        exception.setattr("help", error.help())?;
        exception.setattr("kernels", error.kernels())?;
        exception.setattr("others", others.collect::<PyResult<Vec<_>>>()?)?;
        Ok(exception)
    }
}
