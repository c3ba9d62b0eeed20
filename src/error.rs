//! Why a translation failed, and where.

use std::fmt;

use crate::grammar::Extension;

const PASS_EXTENSIONS: &str = "pass --spirv-ext=";

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// The cause of an [`Error`].
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is not LLVM IR that can be read.
    UnreadableIr,
    /// The module's target triple is not one that can be translated.
    InvalidTargetTriple,
    /// The module cannot be said in the chosen output: CUDA's refusals, OpenCL C's, and those of an old LLVM.
    Unsupported,
    /// The module uses an extended instruction set that is not known.
    InvalidBuiltinSetName,
    /// A call of an intrinsic or a built-in cannot be translated.
    InvalidFunctionCall,
    /// An integer or a float has a width that cannot be translated.
    InvalidBitWidth,
    /// The SPIR-V module is damaged or invalid.
    InvalidModule,
    /// The LLVM module is invalid.
    InvalidLlvmModule,
    /// The module uses function pointers, without the extension for them.
    FunctionPointers,
    /// An instruction cannot be translated.
    InvalidInstruction,
    /// An instruction would be longer than SPIR-V allows.
    InvalidWordCount,
    /// The SPIR-V version in the target triple is higher than is allowed.
    TripleMaxVersionIncompatible,
    /// The module needs a higher SPIR-V version than is allowed.
    RequiresVersion,
    /// The module needs an extension that is not allowed.
    RequiresExtension,
    /// The module needs an extension that is not allowed, and that its vendor has withdrawn.
    DeprecatedExtension,
    /// Modules do not link: symbols clash, their types or targets differ, or one must not stay undefined.
    Link,
    /// An option has a bad value, or the input is empty.
    InvalidArgument,
    /// A fault in the translator itself.
    Internal,
}

impl ErrorKind {
    /// The exit status that the command, like Khronos's `llvm-spirv`, gives for this cause.
    pub fn exit_status(self) -> u8 {
        self.convention().0
    }

    /// The status, and the heading that callers and their tests know the cause by.
    fn convention(self) -> (u8, &'static str) {
        match self {
            Self::UnreadableIr | Self::Unsupported | Self::Link => (1, ""),
            Self::InvalidTargetTriple => {
                (1, "InvalidTargetTriple: Expects spir-unknown-unknown or spir64-unknown-unknown. ")
            }
            Self::InvalidBuiltinSetName => (7, "InvalidBuiltinSetName: Expects OpenCL.std. "),
            Self::InvalidFunctionCall => (8, "InvalidFunctionCall: Unexpected llvm intrinsic:\n "),
            Self::InvalidBitWidth => (9, "InvalidBitWidth: Invalid bit width in input: "),
            Self::InvalidModule => (10, "InvalidModule: Invalid SPIR-V module: "),
            Self::InvalidLlvmModule => (11, "InvalidLlvmModule: Invalid LLVM module: "),
            Self::FunctionPointers => (13, "FunctionPointers: Can't translate function pointer:\n "),
            Self::InvalidInstruction => (14, "InvalidInstruction: Can't translate llvm instruction:\n "),
            Self::InvalidWordCount => {
                (15, "InvalidWordCount: Can't encode instruction with word count greater than 65535:\n ")
            }
            Self::TripleMaxVersionIncompatible => {
                (3, "TripleMaxVersionIncompatible: Triple version and maximum version are incompatible. ")
            }
            Self::RequiresVersion => (17, "RequiresVersion: Cannot fulfill SPIR-V version restriction:\n "),
            Self::RequiresExtension => (18, "RequiresExtension: Feature requires the following SPIR-V extension:\n "),
            Self::DeprecatedExtension => {
                (18, "DeprecatedExtension: Feature requires the following deprecated SPIR-V extension:\n ")
            }
            Self::InvalidArgument => (255, ""),
            Self::Internal => (70, "Internal error: "),
        }
    }
}

/// A failed translation. Its `Display` gives the cause, then the place and the remedy on lines of their own.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    message: String,
    function: Option<String>,
    instruction: Option<String>,
    /// Whether the message names several places, of which those two are the first.
    lists_places: bool,
    help: Option<String>,
    input: Option<String>,
    kernels: Vec<String>,
    others: Vec<Error>,
    /// How many kernels the search for other causes has left out.
    unexamined: usize,
}

impl Error {
    /// The cause.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What is wrong, without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The name of the function in which it is wrong.
    pub fn function(&self) -> Option<&str> {
        self.0.function.as_deref()
    }

    /// The instruction that is wrong, as text.
    pub fn instruction(&self) -> Option<&str> {
        self.0.instruction.as_deref()
    }

    /// What the user can do about it.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The name of the [`Input`](crate::Input) that is wrong, if the fault was found before linking.
    pub fn input(&self) -> Option<&str> {
        self.0.input.as_deref()
    }

    /// The kernels that cannot be translated for this cause.
    pub fn kernels(&self) -> &[String] {
        &self.0.kernels
    }

    /// The module's other causes of refusal, each with its own kernels.
    pub fn others(&self) -> &[Error] {
        &self.0.others
    }

    /// Those that the remedy says to allow.
    pub(crate) fn extensions(&self) -> impl Iterator<Item = Extension> {
        self.help().unwrap_or_default().split([' ', ',', '+']).filter_map(Extension::named)
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        let (function, instruction, help, input, kernels, others, unexamined, lists_places) = Default::default();
        let message = message.into();
        Self(Box::new(Details {
            kind,
            message,
            function,
            instruction,
            lists_places,
            help,
            input,
            kernels,
            others,
            unexamined,
        }))
    }

    pub(crate) fn affecting(mut self, kernels: Vec<String>) -> Self {
        self.0.kernels = kernels;
        self
    }

    pub(crate) fn followed_by(mut self, others: Vec<Self>, unexamined: usize) -> Self {
        (self.0.others, self.0.unexamined) = (others, unexamined);
        self
    }

    pub(crate) fn listing_places(mut self) -> Self {
        self.0.lists_places = true;
        self
    }

    /// Names the input, unless one is named already or it has no name.
    pub(crate) fn in_input(mut self, name: &str) -> Self {
        self.0.input = self.0.input.take().or_else(|| (!name.is_empty()).then(|| name.to_owned()));
        self
    }

    /// `reason` says what needs it, and may be empty.
    pub(crate) fn requires_extension(extension: Extension, reason: &str) -> Self {
        Self::new(ErrorKind::RequiresExtension, format!("{extension}\n{reason}").trim_end())
            .with_extension_help(extension)
    }

    /// Gives the flag that allows an extension as the remedy.
    pub(crate) fn with_extension_help(self, extension: Extension) -> Self {
        self.with_help(format!("{PASS_EXTENSIONS}+{extension}"))
    }

    /// For an output on which SPIR-V's extensions have no bearing.
    pub(crate) fn without_extension_help(mut self) -> Self {
        self.0.help.take_if(|help| help.starts_with(PASS_EXTENSIONS));
        self
    }

    pub(crate) fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Names the function, unless one is named already.
    pub(crate) fn in_function(mut self, name: &str) -> Self {
        self.0.function.get_or_insert_with(|| name.to_owned());
        self
    }

    /// Names the instruction, unless one is named already.
    pub(crate) fn at_text(mut self, instruction: impl Into<String>) -> Self {
        self.0.instruction.get_or_insert_with(|| instruction.into());
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.kind().convention().1, self.message())?;
        let [function, instruction] =
            [self.function(), self.instruction()].map(|it| it.filter(|_| !self.0.lists_places));
        let notes = [("in function @", function), ("at ", instruction), ("help: ", self.help())];
        for (label, note) in notes {
            if let Some(note) = note {
                write!(f, "\n  {label}{note}")?;
            }
        }
        match self.kernels() {
            [] => {}
            [only] if Some(only.as_str()) == function => {}
            [only] => write!(f, "\n  affects the kernel {only}")?,
            several => write!(f, "\n  affects the kernels {}", several.join(", "))?,
        }
        self.input().iter().try_for_each(|input| write!(f, "\n  input: {input}"))?;
        self.others().iter().try_for_each(|other| write!(f, "\n{other}"))?;
        if self.0.unexamined > 0 {
            write!(f, "\n{} more kernels were not examined; --kernel picks some", self.0.unexamined)?;
        }
        Ok(())
    }
}

impl std::error::Error for Error {}

/// Returns an error of the named [`ErrorKind`], with a formatted message.
macro_rules! bail {
    ($kind:ident, $($message:tt)+) => {
        return Err($crate::error::Error::new($crate::error::ErrorKind::$kind, format!($($message)+)))
    };
}
pub(crate) use bail;
