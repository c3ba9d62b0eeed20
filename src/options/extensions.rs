//! Which extensions may be written, and which may be read.

use std::collections::BTreeSet;

use super::{DebugInfoSet, Options};
use crate::error::{Error, ErrorKind, Result, bail};
use crate::grammar::Extension;

type Extensions = BTreeSet<Extension>;

/// What was said about extensions.
#[derive(Clone, Debug, Default)]
pub struct Lists {
    allowed: Extensions,
    /// Those of `allowed` that only `+all` has named.
    unnamed: Extensions,
    /// Those of `allowed` that were allowed only under their new names.
    renamed: Extensions,
    forbidden: Extensions,
    /// Whether reading refuses what was not mentioned, as it does when `Options::extensions` was set directly.
    is_exhaustive: bool,
}

/// What follows from it. The default is that of `Options::default()`: write none, and read all.
#[derive(Clone, Debug, Default)]
pub struct Permissions {
    writable: Extensions,
    renamed: Extensions,
    unreadable: Extensions,
}

impl Lists {
    /// Applies `+NAME`, `-NAME`, `+all` or `-all`.
    fn apply(&mut self, item: &str) -> Result<()> {
        match item.split_at_checked(1) {
            Some(("+", "all")) => {
                self.unnamed.extend(all().filter(|each| !self.allowed.contains(each)));
                (self.allowed, self.forbidden) = (all().collect(), Extensions::new());
                self.renamed.clear();
            }
            Some(("-", "all")) => all().for_each(|each| self.forbid(each)),
            Some(("+", name)) if !name.is_empty() => self.allow(name)?,
            Some(("-", name)) if !name.is_empty() => self.forbid(look_up(name)?),
            _ => {
                bail!(InvalidArgument, "Invalid value of --spirv-ext: '{item}', expected format is +EXT_NAME,-EXT_NAME")
            }
        }
        Ok(())
    }

    fn allow(&mut self, name: &str) -> Result<()> {
        let extension = look_up(name)?;
        if extension.new_name() != Some(name) {
            self.renamed.remove(&extension);
        } else if !self.allowed.contains(&extension) {
            self.renamed.insert(extension);
        }
        for each in extension.implies().iter().chain([&extension]) {
            self.allowed.insert(*each);
            self.unnamed.remove(each);
            self.forbidden.remove(each);
        }
        Ok(())
    }

    fn forbid(&mut self, extension: Extension) {
        for each in all().filter(|each| *each == extension || each.implies().contains(&extension)) {
            self.allowed.remove(&each);
            self.unnamed.remove(&each);
            self.forbidden.insert(each);
        }
    }

    fn names(&self) -> BTreeSet<String> {
        self.allowed.iter().map(|&extension| spelling(extension, &self.renamed).to_owned()).collect()
    }

    fn is_source_of(&self, names: &BTreeSet<String>) -> bool {
        let is_blank = self.allowed.is_empty() && self.forbidden.is_empty();
        !is_blank && self.names() == *names
    }
}

impl Options {
    /// Checks the options, and works out what follows from them. Each entry point does so once.
    pub(crate) fn resolve(&self) -> Result<Self> {
        let Lists { allowed, unnamed, renamed, forbidden, is_exhaustive } = self.current_lists()?;
        // `+all` means what a consumer can be expected to read.
        let must_be_named = |extension: &Extension| {
            extension.is_pervasive() || self.llvm_version.is_some_and(|release| release < extension.first_release())
        };
        let mut writable = allowed.clone();
        writable.retain(|each| !(unnamed.contains(each) && must_be_named(each)));
        writable.extend(self.extension_asked_for().filter(|each| !forbidden.contains(each)));
        let unreadable = if is_exhaustive { &all().collect() - &(&allowed | &writable) } else { forbidden };
        Ok(Self { permissions: Permissions { writable, renamed, unreadable }, ..self.clone() })
    }

    /// Keeps the passes from using any extension, whatever was resolved.
    pub(crate) fn allow_no_extension(&mut self) {
        self.permissions.writable.clear();
    }

    /// Lets the passes use an extension, whatever was resolved.
    pub(crate) fn allow(&mut self, extension: Extension) {
        self.permissions.writable.insert(extension);
    }

    /// Lets the reader take any extension, whatever was resolved.
    pub(super) fn accept_all_extensions(&mut self) {
        self.permissions.unreadable.clear();
    }

    /// Whether SPIR-V that is written may use an extension.
    pub(crate) fn allows(&self, extension: Extension) -> bool {
        self.permissions.writable.contains(&extension)
    }

    /// The name under which SPIR-V that is written declares an extension: the one by which it was allowed.
    pub(crate) fn declared_name(&self, extension: Extension) -> &'static str {
        spelling(extension, &self.permissions.renamed)
    }

    /// Whether SPIR-V that is read may use an extension.
    pub(crate) fn accepts(&self, extension: Extension) -> bool {
        !self.permissions.unreadable.contains(&extension)
    }

    /// Applies one value of `--spirv-ext`.
    pub(super) fn change_extensions(&mut self, list: &str) -> Result<()> {
        let mut lists = self.current_lists()?;
        list.split(',').try_for_each(|item| lists.apply(item))?;
        (self.extensions, self.extension_lists) = (Some(lists.names()), lists);
        Ok(())
    }

    /// The lists, unless the public field was changed after them.
    fn current_lists(&self) -> Result<Lists> {
        match &self.extensions {
            None => Ok(Lists::default()),
            Some(names) if self.extension_lists.is_source_of(names) => Ok(self.extension_lists.clone()),
            Some(names) => {
                let mut lists = Lists { is_exhaustive: true, ..Lists::default() };
                names.iter().try_for_each(|name| lists.allow(name))?;
                Ok(lists)
            }
        }
    }

    /// To ask for a non-semantic instruction set is to allow the extension that carries it.
    fn extension_asked_for(&self) -> Option<Extension> {
        let is_non_semantic = matches!(self.debug_info, DebugInfoSet::Shader100 | DebugInfoSet::Shader200);
        (is_non_semantic || self.preserve_auxdata).then_some(Extension::SPV_KHR_non_semantic_info)
    }
}

fn all() -> impl Iterator<Item = Extension> {
    Extension::ALL.iter().copied()
}

fn spelling(extension: Extension, renamed: &Extensions) -> &'static str {
    extension.new_name().filter(|_| renamed.contains(&extension)).unwrap_or(extension.name())
}

fn look_up(name: &str) -> Result<Extension> {
    Extension::named(name).ok_or_else(|| {
        let distance = |known: &Extension| strsim::levenshtein(&known.name().to_lowercase(), &name.to_lowercase());
        let help = match all().min_by_key(distance).filter(|known| distance(known) <= name.len() / 3) {
            Some(known) => format!("did you mean {known}?"),
            None => "--spirv-ext=help lists the extensions".to_owned(),
        };
        let message = format!("Unknown extension '{name}' was specified via --spirv-ext option");
        Error::new(ErrorKind::InvalidArgument, message).with_help(help)
    })
}

#[cfg(test)]
mod tests {
    use super::Extension::*;
    use super::*;

    fn with(settings: &[(&str, &str)]) -> Options {
        let mut options = Options::default();
        settings.iter().for_each(|(name, value)| options.set(name, value).unwrap());
        options.resolve().unwrap()
    }

    fn with_list(list: &str) -> Options {
        with(&[("spirv-ext", list)])
    }

    #[test]
    fn lists_apply_from_left_to_right() {
        let options = with_list("+all,-SPV_KHR_fma");
        assert!(options.allows(SPV_INTEL_subgroups) && !options.allows(SPV_KHR_fma));
        let options = with_list("+SPV_KHR_fma,-all,+SPV_INTEL_long_constant_composite");
        assert_eq!(Vec::from_iter(options.extensions.unwrap()), ["SPV_INTEL_long_composites"]);
        let options = with_list("+SPV_INTEL_shader_atomic_bfloat16,+SPV_INTEL_tensor_float32_rounding");
        assert!(options.allows(SPV_INTEL_16bit_atomics) && options.allows(SPV_INTEL_tensor_float32_conversion));
    }

    #[test]
    fn writing_starts_with_none_and_reading_with_all() {
        let options = with_list("+SPV_KHR_fma,-SPV_INTEL_int4");
        assert!(options.accepts(SPV_INTEL_subgroups) && !options.allows(SPV_INTEL_subgroups));
        assert!(!options.accepts(SPV_INTEL_int4));
    }

    #[test]
    fn names_that_are_set_directly_are_checked_and_exhaustive() {
        let set = |names: &[&str]| {
            let extensions = Some(names.iter().map(|&name| name.to_owned()).collect());
            Options { extensions, ..Options::default() }.resolve()
        };
        let options = set(&["SPV_KHR_fma"]).unwrap();
        assert!(options.allows(SPV_KHR_fma) && options.accepts(SPV_KHR_fma) && !options.accepts(SPV_INTEL_int4));
        assert!(!set(&[]).unwrap().accepts(SPV_KHR_fma));
        assert_eq!(set(&["SPV_KHR_fmaa"]).unwrap_err().help(), Some("did you mean SPV_KHR_fma?"));
    }

    #[test]
    fn what_is_forbidden_is_not_implied() {
        assert!(with_list("-all,+SPV_EXT_shader_atomic_float16_add").allows(SPV_EXT_shader_atomic_float_add));
        let options = with_list("+all,-SPV_EXT_shader_atomic_float_add");
        assert!(!options.allows(SPV_EXT_shader_atomic_float_add) && !options.allows(SPV_EXT_shader_atomic_float16_add));
        for asks in [("spirv-preserve-auxdata", "true"), ("spirv-debug-info-version", "nonsemantic-shader-100")] {
            assert!(with(&[asks]).allows(SPV_KHR_non_semantic_info));
            assert!(!with(&[("spirv-ext", "-SPV_KHR_non_semantic_info"), asks]).allows(SPV_KHR_non_semantic_info));
        }
    }

    #[test]
    fn all_leaves_out_what_must_be_named() {
        for extension in [SPV_KHR_untyped_pointers, SPV_KHR_poison_freeze, SPV_KHR_float_controls2] {
            assert!(!with_list("+all").allows(extension));
        }
        assert!(with_list("+SPV_KHR_untyped_pointers,+all").allows(SPV_KHR_untyped_pointers));
        let for_18 = with(&[("spirv-ext", "+all,+SPV_INTEL_long_composites"), ("llvm-version", "18")]);
        assert!(for_18.allows(SPV_EXT_image_raw10_raw12) && for_18.allows(SPV_INTEL_long_composites));
        assert!(!for_18.allows(SPV_INTEL_task_sequence) && for_18.accepts(SPV_INTEL_task_sequence));
    }
}
