//! Checks the variables, the aliases, and all of each function but its body.

use super::operations::alignment;
use super::rules::{Rule, Verdict, require};
use super::{Fault, Place, Verifier};
use crate::ir::*;

impl Verifier<'_, '_> {
    pub(super) fn symbols(&self) -> Result<(), Fault> {
        let module = self.module;
        for (_, global) in module.globals.iter() {
            self.variable(global).map_err(|rule| Fault::from(rule).at(Place::Symbol(global.name)))?;
        }
        let mut is_acyclic = SideTable::default();
        for (_, alias) in module.aliases.iter() {
            self.alias(alias, &mut is_acyclic).map_err(|rule| Fault::from(rule).at(Place::Symbol(alias.name)))?;
        }
        module
            .functions
            .iter()
            .try_for_each(|(id, it)| self.function(it).map_err(|fault| fault.at(Place::Function(id))))
    }

    fn variable(&self, global: &Global) -> Verdict {
        let (cx, facts) = (self.cx, self.types.facts(global.ty));
        alignment(global.align.into())?;
        let may_be_declared = facts.is_value && global.ty != TypeId::TOKEN || matches!(cx[global.ty], Type::Struct(_));
        require(facts.is_sized || may_be_declared && global.initializer.is_none(), Rule::VariableType)?;
        require(!(self.types.exact && facts.lacks_pointee), Rule::Pointee)?;
        let Some(initializer) = global.initializer else { return require(declares(global.linkage), Rule::Linkage) };
        let initial = self.constants[initializer.index()];
        initial.as_value()?;
        require(self.types.same(global.ty, initial.ty), Rule::Initializer)?;
        let suits = match global.linkage {
            Linkage::ExternalWeak => false,
            Linkage::Common => !global.constant && cx.is_zero(initializer),
            Linkage::Appending => matches!(cx[global.ty], Type::Array { .. }),
            _ => true,
        };
        require(suits, Rule::Linkage)?;
        require(self.suits_its_name(global, initializer), Rule::LinkerList)
    }

    /// `llvm.used` lists addresses, and `llvm.global_ctors` a priority and two addresses for each constructor.
    fn suits_its_name(&self, global: &Global, list: ConstId) -> bool {
        let (module, cx) = (self.module, self.cx);
        let element = cx.member(global.ty, 0).filter(|_| global.linkage == Linkage::Appending);
        match cx.name_text(global.name) {
            "llvm.used" | "llvm.compiler.used" => {
                let is_named = |member| match cx[cx.strip_pointer_casts(member)] {
                    Constant::Global(id) => module.globals[id].name.is_some(),
                    Constant::Function(id) => module.functions[id].name.is_some(),
                    Constant::Alias(id) => module.aliases[id].name.is_some(),
                    _ => false,
                };
                element.is_some() && matches!(cx[list], Constant::Aggregate(_)) && cx[list].parts().all(is_named)
            }
            "llvm.global_ctors" | "llvm.global_dtors" => matches!(
                element.and_then(|element| cx.fields(element)),
                Some(&[TypeId::I32, run, data]) if cx.is_pointer(run) && cx.is_pointer(data)
            ),
            _ => true,
        }
    }

    fn alias(&self, alias: &Alias, is_acyclic: &mut SideTable<ConstId, Option<bool>>) -> Verdict {
        require(self.stage < Stage::Lowered, Rule::NotLowered)?;
        require(!matches!(alias.linkage, Linkage::ExternalWeak | Linkage::Common | Linkage::Appending), Rule::Linkage)?;
        let aliasee = self.constants[alias.aliasee.index()];
        aliasee.as_value()?;
        let is_address = matches!(
            self.cx[alias.aliasee],
            Constant::Global(_) | Constant::Function(_) | Constant::Alias(_) | Constant::Expr { .. }
        );
        require(is_address && self.cx.is_pointer(aliasee.ty), Rule::Aliasee)?;
        self.follow_aliasee(alias.aliasee, is_acyclic)
    }

    /// `is_acyclic` is false for the constants on the way here.
    fn follow_aliasee(&self, id: ConstId, is_acyclic: &mut SideTable<ConstId, Option<bool>>) -> Verdict {
        if let Some(is_acyclic) = is_acyclic[id] {
            return require(is_acyclic, Rule::AliasCycle);
        }
        is_acyclic[id] = Some(false);
        self.constants[id.index()].verdict?;
        match self.cx[id] {
            Constant::Global(global) => require(self.module.globals[global].initializer.is_some(), Rule::Aliasee),
            Constant::Function(function) => require(!self.module.functions[function].is_declaration(), Rule::Aliasee),
            Constant::Alias(alias) => self.follow_aliasee(self.module.aliases[alias].aliasee, is_acyclic),
            ref other => other.parts().try_for_each(|part| self.follow_aliasee(part, is_acyclic)),
        }?;
        is_acyclic[id] = Some(true);
        Ok(())
    }

    fn function(&self, function: &Function) -> Result<(), Fault> {
        let signature = self.cx.signature(function.ty).ok_or(Rule::Signature)?;
        let (result, params) = (signature.result, &signature.params[..]);
        let is_intrinsic = function.intrinsic.is_some();
        let may_pass = |ty: TypeId| if ty == TypeId::TOKEN { is_intrinsic } else { self.types.facts(ty).is_value };
        let may_take = |&ty: &TypeId| may_pass(ty) || is_intrinsic && ty == TypeId::METADATA;
        require((result == TypeId::VOID || may_pass(result)) && params.iter().all(may_take), Rule::Signature)?;

        let body_agrees = function.body.as_ref().is_none_or(|body| {
            body.params.len() == params.len() && body.params.iter().zip(params).all(|(&a, &b)| self.types.same(a, b))
        });
        require(body_agrees && function.params.len() == params.len(), Rule::Parameters)?;
        require(!function.is_kernel() || result == TypeId::VOID && !signature.variadic, Rule::KernelSignature)?;
        let may_define = !matches!(function.linkage, Linkage::ExternalWeak | Linkage::Common | Linkage::Appending);
        require(if function.is_declaration() { declares(function.linkage) } else { may_define }, Rule::Linkage)?;
        self.attributes[function.attributes.index()].check(&self.types, result, params)?;

        let Some(intrinsic) = function.intrinsic else {
            let lacks_pointee = params.iter().chain([&result]).any(|&ty| self.types.facts(ty).lacks_pointee);
            return Ok(require(!(self.types.exact && lacks_pointee), Rule::Pointee)?);
        };
        require(function.is_declaration(), Rule::IntrinsicDefined)?;
        intrinsic.check_signature(self.cx, function.ty).map_err(|why| Fault::detailed(Rule::IntrinsicSignature, why))
    }
}

fn declares(linkage: Linkage) -> bool {
    matches!(linkage, Linkage::External | Linkage::ExternalWeak)
}
