//! The version, capabilities and extensions that what is written so far requires.
//!
//! The grammar says what a token needs. What depends on operands or types is a rule in `mapping::extensions`.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use spirv::Capability;

use crate::error::{Error, ErrorKind, Result};
use crate::grammar::{self, Extension, OperandKind, Requirements};
use crate::ir::{self, Context, FunctionId, GlobalId, InstId, Module, TypeId};
use crate::mapping::availability::{is_available, is_for_kernels};
use crate::mapping::extensions::{Need, Use, UseRule, rows};
use crate::options::{Options, SpirvVersion};

/// What is being written.
#[derive(Clone, Copy)]
pub(super) enum Place {
    Module,
    Global(GlobalId),
    Function(FunctionId),
    Inst(FunctionId, InstId),
}

impl Place {
    pub fn locate(self, module: &Module, error: Error) -> Error {
        match self {
            Self::Module => error,
            Self::Global(id) => error.at_text(format!("@{}", module.global_name(id))),
            Self::Function(id) => error.in_function(module.function_name(id)),
            Self::Inst(id, inst) => match &module.functions[id].body {
                Some(body) => error.at(module, id, body, inst),
                None => error,
            },
        }
    }

    fn describe(self, module: &Module) -> String {
        match self {
            Self::Module => String::new(),
            Self::Global(id) => format!(" in @{}", module.global_name(id)),
            Self::Function(id) => format!(" in function @{}", module.function_name(id)),
            Self::Inst(id, inst) => {
                let ir::Function { params, body, .. } = &module.functions[id];
                let text =
                    body.as_ref().map(|body| ir::print::instruction(module, params, body, inst)).unwrap_or_default();
                format!("{} at {text}", Self::Function(id).describe(module))
            }
        }
    }
}

/// The first use of a token.
#[derive(Clone, Copy)]
struct Cause<'a> {
    token: &'a str,
    place: Place,
}

pub(super) struct Required<'a> {
    pub place: Place,
    options: &'a Options,
    version: u32,
    version_cause: Cause<'a>,
    capabilities: BTreeSet<u32>,
    /// Each with the version from which the module can do without it.
    extensions: BTreeMap<&'a str, u32>,
    /// Sets of capabilities of which any one will do. They wait for the end, when one may be declared anyway.
    choices: Vec<(&'static [u32], Cause<'a>)>,
    /// Sets of extensions of which any one would do, and none is allowed.
    missing: Vec<(Vec<&'a str>, Cause<'a>)>,
    /// The first token that only a shader may have.
    graphics: Option<Cause<'a>>,
    seen_opcodes: Vec<bool>,
    rules_by_opcode: Vec<Option<Vec<&'static UseRule>>>,
    seen_enumerants: FxHashSet<(OperandKind, u32)>,
}

/// What the head of the module declares.
pub(super) struct Declared<'a> {
    pub version: u32,
    pub capabilities: Vec<u32>,
    pub extensions: Vec<&'a str>,
}

impl<'a> Required<'a> {
    pub fn new(options: &'a Options) -> Self {
        Self {
            place: Place::Module,
            options,
            version: grammar::VERSION_1_0,
            version_cause: Cause { token: "", place: Place::Module },
            capabilities: BTreeSet::new(),
            extensions: BTreeMap::new(),
            choices: Vec::new(),
            missing: Vec::new(),
            graphics: None,
            seen_opcodes: vec![false; 1 << u16::BITS],
            rules_by_opcode: Vec::new(),
            seen_enumerants: FxHashSet::default(),
        }
    }

    #[inline]
    pub fn opcode(&mut self, opcode: u32) {
        if !std::mem::replace(&mut self.seen_opcodes[usize::from(opcode as u16)], true)
            && let Some(instruction) = grammar::instruction(opcode)
        {
            self.refuse_graphics(&instruction.requires, instruction.name);
            self.meet(&instruction.requires, self.cause(instruction.name));
        }
    }

    /// An instruction in a function: its opcode, and what the rules say of its operands.
    #[inline]
    pub fn instruction(&mut self, used: &Use) -> Result<()> {
        let index = used.opcode as usize;
        if self.rules_by_opcode.len() <= index {
            self.rules_by_opcode.resize(index + 1, None);
        }
        let rules = self.rules_by_opcode[index].get_or_insert_with(|| {
            let instruction = grammar::instruction(used.opcode);
            rows(|family| family.uses).filter(|rule| instruction.is_some_and(rule.on)).collect()
        });
        if rules.iter().all(|rule| (rule.needs)(used).is_none()) {
            self.opcode(used.opcode);
            return Ok(());
        }
        let needs: SmallVec<[Need; 2]> = rules.iter().filter_map(|rule| (rule.needs)(used)).collect();
        if !needs.iter().any(|need| matches!(need, Need::CapabilityInstead(_))) {
            self.opcode(used.opcode);
        }
        needs.into_iter().try_for_each(|need| self.need(need))
    }

    /// What the rules say of a type.
    pub fn ty(&mut self, cx: &Context, ty: TypeId) {
        rows(|family| family.types)
            .filter(|rule| (rule.applies)(cx, ty))
            .for_each(|rule| self.capability(rule.capability));
    }

    fn need(&mut self, need: Need) -> Result<()> {
        match need {
            Need::CapabilityIfAllowed(capability)
                if !is_available(self.options, OperandKind::Capability, capability) => {}
            Need::Capability(capability)
            | Need::CapabilityIfAllowed(capability)
            | Need::CapabilityInstead(capability) => self.capability(capability),
            Need::Extension(extension, reason) if !self.options.allows(extension) => {
                return Err(Error::requires_extension(extension, reason));
            }
            Need::Extension(extension, _) => self.extension(extension.name()),
            Need::VersionIfAllowed(version) if version > self.options.max_version => {}
            Need::Version(version) | Need::VersionIfAllowed(version) => self.version(version.word(), "its operands"),
        }
        Ok(())
    }

    /// One value of an enumeration, or every bit of a mask.
    pub fn enumerant(&mut self, kind: OperandKind, value: u32) {
        if !self.seen_enumerants.insert((kind, value)) {
            return;
        }
        let values: Vec<u32> = if grammar::is_mask(kind) { grammar::bits(value).collect() } else { vec![value] };
        for enumerant in values.into_iter().filter_map(|value| grammar::enumerant(kind, value)) {
            // Metadata lists these by number, for consumers that do take the `Shader` capability.
            if !matches!(kind, OperandKind::Decoration | OperandKind::ExecutionMode | OperandKind::MemoryModel) {
                self.refuse_graphics(&enumerant.requires, enumerant.name);
            }
            self.meet(&enumerant.requires, self.cause(enumerant.name));
        }
    }

    pub fn capability(&mut self, capability: u32) {
        self.declare(capability, self.cause(""));
    }

    pub fn any_capability(&mut self, capabilities: &'static [u32], token: &'a str) {
        self.choose(capabilities, self.cause(token));
    }

    pub fn extension(&mut self, extension: &'a str) {
        self.version_or_extension(None, &[extension], self.cause("the module"));
    }

    pub fn non_semantic_set(&mut self, set: &'a str) {
        self.version_or_extension(
            Some(SpirvVersion::V1_6.word()),
            &[Extension::SPV_KHR_non_semantic_info.name()],
            self.cause(set),
        );
    }

    pub fn version(&mut self, version: u32, token: &'a str) {
        self.version_or_extension(Some(version), &[], self.cause(token));
    }

    fn cause(&self, token: &'a str) -> Cause<'a> {
        Cause { token, place: self.place }
    }

    fn refuse_graphics(&mut self, requires: &Requirements, token: &'a str) {
        if self.graphics.is_none() && !is_for_kernels(requires) {
            self.graphics = Some(self.cause(token));
        }
    }

    fn meet(&mut self, requires: &Requirements, cause: Cause<'a>) {
        self.version_or_extension(requires.version, requires.extensions, cause);
        self.choose(requires.capabilities, cause);
    }

    fn choose(&mut self, capabilities: &'static [u32], cause: Cause<'a>) {
        match *capabilities {
            [] => {}
            [only] => self.declare(only, cause),
            _ => self.choices.push((capabilities, cause)),
        }
    }

    fn declare(&mut self, capability: u32, cause: Cause<'a>) {
        if self.capabilities.insert(capability)
            && let Some(enumerant) = grammar::enumerant(OperandKind::Capability, capability)
        {
            let cause = if cause.token.is_empty() { Cause { token: enumerant.name, ..cause } } else { cause };
            self.version_or_extension(enumerant.requires.version, enumerant.requires.extensions, cause);
            for &implied in enumerant.requires.capabilities.iter().filter(|&&each| each != Capability::Shader as u32) {
                self.declare(implied, cause);
            }
        }
    }

    /// An allowed extension comes first, since it keeps the version low.
    fn version_or_extension(&mut self, version: Option<u32>, alternatives: &[&'a str], cause: Cause<'a>) {
        let known = alternatives.iter().filter_map(|name| Extension::named(name));
        if let Some(extension) = known.clone().find(|&extension| self.options.allows(extension)) {
            let until = self.extensions.entry(self.options.declared_name(extension)).or_default();
            *until = version.unwrap_or(u32::MAX).max(*until);
            return;
        }
        let known: Vec<&str> = known.map(Extension::name).collect();
        match version {
            Some(version) if version <= self.options.max_version.word() || known.is_empty() => {
                if version > self.version {
                    (self.version, self.version_cause) = (version, cause);
                }
            }
            _ => {
                let wanted = if known.is_empty() { alternatives.to_vec() } else { known };
                if !wanted.is_empty() && self.missing.iter().all(|(earlier, _)| *earlier != wanted) {
                    self.missing.push((wanted, cause));
                }
            }
        }
    }

    /// Prefers a capability that is allowed, then one that could be, and any to those of graphics.
    fn settle_choices(&mut self) {
        for (choices, cause) in std::mem::take(&mut self.choices) {
            let rank = |&&capability: &&u32| {
                let requires = grammar::enumerant(OperandKind::Capability, capability).map(|each| each.requires);
                (
                    !self.capabilities.contains(&capability),
                    capability == Capability::Shader as u32,
                    !is_available(self.options, OperandKind::Capability, capability),
                    !requires.is_some_and(|each| each.version.is_some() || each.known_extensions().next().is_some()),
                )
            };
            if let Some(&best) = choices.iter().min_by_key(rank) {
                self.declare(best, cause);
            }
        }
    }

    pub fn finish(&mut self, module: &Module) -> Result<Declared<'a>> {
        self.settle_choices();
        self.place = Place::Module;
        if !self.missing.is_empty() {
            return Err(self.missing_extensions(module));
        }
        if let Some(Cause { token, place }) = self.graphics {
            let error = Error::new(ErrorKind::InvalidInstruction, format!("{token} is not for OpenCL kernels"));
            return Err(place.locate(module, error));
        }
        if self.version > self.options.max_version.word() {
            return Err(self.version_too_high(module));
        }
        let needed = self.extensions.iter().filter(|&(_, &until)| self.version < until);
        Ok(Declared {
            version: self.version,
            capabilities: self.capabilities.iter().copied().collect(),
            extensions: needed.map(|(&name, _)| name).collect(),
        })
    }

    fn missing_extensions(&self, module: &Module) -> Error {
        let entries = self.missing.iter().map(|(names, Cause { token, place })| {
            format!("{}\n  needed by {token}{}", names.join(" or "), place.describe(module))
        });
        let flags: Vec<String> = self.missing.iter().map(|(names, _)| format!("+{}", names[0])).collect();
        let error = Error::new(ErrorKind::RequiresExtension, entries.collect::<Vec<_>>().join("\n "))
            .with_help(format!("pass --spirv-ext={}", flags.join(",")));
        self.missing[0].1.place.locate(module, error.listing_places())
    }

    fn version_too_high(&self, module: &Module) -> Error {
        let dotted = |word: u32| format!("{}.{}", word >> 16, word >> 8 & 0xFF);
        let (allowed, needed) = (self.options.max_version.word(), self.version);
        let message = format!(
            "SPIR-V version was restricted to at most {} ({allowed}) but a construct from the input requires SPIR-V \
             version {} ({needed}) or above\n  needed by {}",
            dotted(allowed),
            dotted(needed),
            self.version_cause.token,
        );
        let error = Error::new(ErrorKind::RequiresVersion, message);
        self.version_cause.place.locate(module, error.with_help(format!("pass --spirv-max-version={}", dotted(needed))))
    }
}
