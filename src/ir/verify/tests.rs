//! Each rule is broken in a module that is otherwise sound.

use super::rules::Rule;
use super::{Extent, check};
use crate::error::ErrorKind;
use crate::ir::debug::dwarf::{op, subprogram_flag};
use crate::ir::debug::{COMPILE_UNITS, Field, Kind};
use crate::ir::*;

const X: Value = Value::Param(0);
const P: Value = Value::Param(1);
const VOID: TypeId = TypeId::VOID;
const I32: TypeId = TypeId::I32;
const ADD: Op = Op::Binary(BinaryOp::Add);
const LOAD: Op = Op::Load { align: 0, atomic: None };

/// `void @f(i32 %x, i32* %p)`, of two blocks: the first branches to the second, which returns.
struct Sample<'cx> {
    cx: &'cx Context,
    module: Module<'cx>,
    stage: Stage,
    f: FunctionId,
    first: BlockId,
    second: BlockId,
}

impl<'cx> Sample<'cx> {
    fn new(cx: &'cx Context) -> Self {
        let params = [I32, cx.pointer_to(I32, AddressSpace::PRIVATE)];
        let mut body = Body::new(&params);
        let (first, second) = (body.append_block(None), body.append_block(None));
        body.append(first, Inst::new(Op::Branch, VOID, &[second.into()]));
        body.append(second, Inst::new(Op::Return, VOID, &[]));
        let mut module = Module::new(cx);
        let f = module.declare("f", cx.function_type(VOID, &params), AttributesId::default());
        module.functions[f].body = Some(body);
        Self { cx, module, stage: Stage::Llvm, f, first, second }
    }

    fn broken_rule(&self) -> Option<Rule> {
        let fault = check(&self.module, self.stage, Extent::All).unwrap_or_else(Some)?;
        let rule = fault.rule;
        // The place of any fault can be printed.
        assert!(fault.into_error(&self.module, ErrorKind::Internal).message().starts_with(rule.complaint()));
        Some(rule)
    }

    fn at(&mut self, stage: Stage) -> &mut Self {
        self.stage = stage;
        self
    }

    fn function(&mut self) -> &mut Function {
        &mut self.module.functions[self.f]
    }

    fn body(&mut self) -> &mut Body {
        self.function().body.as_mut().unwrap()
    }

    /// Adds an instruction before the block's terminator.
    fn add_to(&mut self, block: BlockId, op: Op, ty: TypeId, operands: &[Value]) -> InstId {
        let body = self.body();
        let (id, end) = (body.insts.push(Inst::new(op, ty, operands)), body[block].insts.len() - 1);
        body[block].insts.insert(end, id);
        id
    }

    fn add(&mut self, op: Op, ty: TypeId, operands: &[Value]) -> InstId {
        self.add_to(self.second, op, ty, operands)
    }

    fn end(&mut self, block: BlockId, op: Op, operands: &[Value]) {
        let body = self.body();
        let last = body.terminator(block).unwrap();
        body[last] = Inst::new(op, VOID, operands);
    }

    fn unreachable_block(&mut self) -> BlockId {
        let block = self.body().append_block(None);
        self.body().append(block, Inst::new(Op::Unreachable, VOID, &[]));
        block
    }

    /// An instruction that is its own operand.
    fn add_circle(&mut self, block: BlockId) {
        let id = self.add_to(block, ADD, I32, &[X, X]);
        self.body()[id].operands[0] = id.into();
    }

    /// Makes both edges of a conditional branch lead to a phi of these values.
    fn phi_of_two_edges(&mut self, a: Value, b: Value) {
        self.end(self.first, Op::CondBranch, &[self.cx.bool(true).into(), self.second.into(), self.second.into()]);
        self.add(Op::Phi, I32, &[a, self.first.into(), b, self.first.into()]);
    }

    fn variable(&mut self, name: &str, ty: TypeId, initializer: Option<ConstId>) -> GlobalId {
        self.module.globals.push(Global { initializer, ..Global::new(self.cx.name(name), ty, AddressSpace::GLOBAL) })
    }

    fn initialize(&mut self, ty: TypeId, constant: Constant) -> GlobalId {
        self.variable("g", ty, Some(self.cx.constant(ty, constant)))
    }

    fn alias(&mut self, aliasee: ConstId) -> AliasId {
        self.module.aliases.push(Alias { name: None, ty: I32, linkage: Linkage::External, aliasee })
    }

    fn declare(&mut self, name: &str, result: TypeId, params: &[TypeId]) -> FunctionId {
        self.module.declare(name, self.cx.function_type(result, params), AttributesId::default())
    }

    fn call(&mut self, callee: FunctionId, arguments: &[Value]) -> InstId {
        let Function { ty: signature, convention, attributes, .. } = self.module.functions[callee];
        let operands = [&[self.module.function_address(callee).into()], arguments].concat();
        let result = self.module.functions[callee].signature(self.cx).result;
        self.add(Op::Call { signature, convention, attributes }, result, &operands)
    }

    fn attributes(&mut self, edit: impl FnOnce(&mut Attributes)) {
        self.function().attributes = self.cx.edit_attributes(AttributesId::default(), edit);
    }

    fn subprogram(&mut self) -> MetadataId {
        let file = self.module.md_debug(DebugNode::new(Kind::File));
        let unit = self.distinct(DebugNode::new(Kind::CompileUnit).with_reference(Field::File, file));
        self.module.named_metadata_mut(COMPILE_UNITS).push(unit);
        let definition =
            DebugNode::new(Kind::Subprogram).with_number(Field::SubprogramFlags, subprogram_flag::DEFINITION);
        self.distinct(definition.with_reference(Field::Unit, unit))
    }

    fn distinct(&mut self, mut node: DebugNode) -> MetadataId {
        node.distinct = true;
        self.module.md_debug(node)
    }

    fn describe(&mut self) -> MetadataId {
        let (cx, subprogram) = (self.cx, self.subprogram());
        self.function().metadata.set(cx, "dbg", subprogram);
        subprogram
    }

    fn locate(&mut self, id: InstId, scope: MetadataId) -> MetadataId {
        let location = Location { line: 1, column: 1, scope, inlined_at: None, distinct: false };
        let location = self.module.metadata.push(Metadata::Location(location));
        *self.body()[id].location.insert(location)
    }

    /// Gives a value to a variable of one subprogram, at a location in another.
    fn debug_value(&mut self, owner: MetadataId, scope: MetadataId) {
        let variable = self.module.md_debug(DebugNode::new(Kind::LocalVariable).with_reference(Field::Scope, owner));
        let expression = self.module.md_debug(DebugNode::expression(&[]));
        let id = self.add(Op::DebugValue { variable, expression }, VOID, &[X]);
        self.locate(id, scope);
    }
}

fn atomic(ordering: Ordering) -> Atomic {
    Atomic { ordering, scope: None }
}

/// A rule, and statements that break it.
macro_rules! cases {
    ($s:ident; $($rule:ident => $break:expr;)*) => {
        &[$((Rule::$rule, stringify!($break), |$s| { let _ = $break; }),)*]
    };
}

type Case = (Rule, &'static str, fn(&mut Sample));

#[rustfmt::skip]
const CASES: &[Case] = cases! { s;
    Handle => s.add(ADD, I32, &[X, InstId::new(99).into()]);
    Handle => s.add(ADD, I32, &[X, Value::Param(2)]);
    Handle => s.end(s.first, Op::Branch, &[BlockId::new(9).into()]);
    Handle => s.add(Op::DebugLabel { label: MetadataId::new(9) }, VOID, &[]);
    Handle => s.module.md_tuple(&[MetadataId::new(9)]);
    TypeParts => s.cx.vector_type(I32, 0);
    TypeParts => s.cx.vector_type(s.cx.literal_struct(&[]), 2);
    TypeParts => s.cx.array_type(VOID, 2);
    TypeCycle => { let ty = s.cx.new_struct(None); s.cx.set_fields(ty, &[s.cx.array_type(ty, 1)], false) };
    ConstantType => s.initialize(TypeId::I8, Constant::Int(256));
    ConstantType => s.initialize(TypeId::F32, Constant::Int(0));
    ConstantType => s.initialize(I32, Constant::Null);
    ConstantType => s.initialize(s.cx.int_type(65), Constant::WideInt([0, 2].into()));
    ConstantType => s.initialize(s.cx.array_type(I32, 2), Constant::Aggregate([s.cx.i32(0)].into()));
    ConstantType => s.initialize(s.cx.literal_struct(&[I32]), Constant::Aggregate([s.cx.i64(0)].into()));
    RemovedSymbol => { let g = s.declare("g", VOID, &[]); s.call(g, &[]); s.module.functions.remove(g) };
    AddressSpace => {
        let g = s.variable("h", I32, None);
        s.initialize(s.cx.opaque_pointer(AddressSpace::LOCAL), Constant::Global(g))
    };
    CalleeOnly => {
        let trap = s.declare("llvm.trap", VOID, &[]);
        s.initialize(s.cx.opaque_pointer(AddressSpace::PRIVATE), Constant::Function(trap))
    };

    Alignment => s.add(Op::Load { align: 3, atomic: None }, I32, &[P]);
    Alignment => s.attributes(|list| list.param_mut(1).add(Attribute::Int("align", 6)));
    Linkage => { let g = s.variable("g", I32, None); s.module.globals[g].linkage = Linkage::Internal };
    Linkage => s.function().linkage = Linkage::Common;
    VariableType => s.variable("g", TypeId::LABEL, None);
    Initializer => s.variable("g", I32, Some(s.cx.i64(0)));
    LinkerList => s.variable("llvm.global_ctors", I32, Some(s.cx.i32(0)));
    Aliasee => { let g = s.variable("g", I32, None); s.alias(s.module.global_address(g)) };
    AliasCycle => s.alias(s.cx.constant(s.cx.opaque_pointer(AddressSpace::GLOBAL), Constant::Alias(AliasId::new(0))));
    Signature => s.declare("g", VOID, &[TypeId::METADATA]);
    Parameters => s.body().params[0] = TypeId::I64;
    KernelSignature => { let g = s.declare("g", I32, &[]); s.module.functions[g].convention = CallingConvention::SPIR_KERNEL };
    IntrinsicDefined => s.function().intrinsic = Some(Intrinsic::Trap);
    IntrinsicSignature => s.declare("llvm.ctpop.i32", I32, &[]);

    AttributePlace => s.attributes(|list| list.param_mut(0).add(Attribute::Flag("noinline")));
    AttributePlace => s.attributes(|list| list.param_mut(2).add(Attribute::Flag("noundef")));
    AttributeType => s.attributes(|list| list.param_mut(1).add(Attribute::Flag("zeroext")));
    AttributeConflict => s.attributes(|list| list.function.add(Attribute::Flag("optnone")));
    AttributeConflict => s.attributes(|list| list.param_mut(0).0 = vec![Attribute::Flag("zeroext"), Attribute::Flag("signext")]);
    AttributePointee => s.attributes(|list| list.param_mut(1).add(Attribute::Type("byval", VOID)));
    ResultPointer => s.attributes(|list| list.param_mut(2).add(Attribute::Type("sret", I32)));

    Layout => s.body().layout.clear();
    Layout => { let second = s.second; s.body().layout.push(second) };
    Terminator => s.body().append_block(None);
    Terminator => s.add(Op::Unreachable, VOID, &[]);
    BranchToEntry => s.end(s.second, Op::Branch, &[s.first.into()]);
    PhiPlace => { s.add(ADD, I32, &[X, X]); s.add(Op::Phi, I32, &[X, s.first.into()]) };
    PhiEdges => s.add(Op::Phi, I32, &[]);
    PhiEdges => s.add(Op::Phi, I32, &[X, s.second.into()]);
    PhiEdges => s.phi_of_two_edges(X, s.cx.i32(0).into());
    Dominance => s.add_circle(s.second);
    Dominance => { let late = s.add(ADD, I32, &[X, X]); s.add_to(s.first, ADD, I32, &[X, late.into()]) };
    Dominance => { let phi = s.add(Op::Phi, I32, &[X, s.first.into()]); s.body()[phi].operands[0] = phi.into() };

    Operands => s.add(ADD, I32, &[X]);
    Operands => s.add(ADD, I32, &[X, P]);
    Operands => s.add(Op::Store { align: 0, atomic: Some(atomic(Ordering::SeqCst)) }, VOID, &[]);
    Operands => s.add(Op::Select, I32, &[X, X, X]);
    Operands => s.end(s.first, Op::Switch, &[X, s.second.into(), s.cx.i64(0).into(), s.second.into()]);
    Operands => s.initialize(I32, Constant::Expr { op: ADD, operands: [s.cx.i32(0).into()].into() });
    Return => s.end(s.second, Op::Return, &[X]);
    Cases => { let (one, to) = (s.cx.i32(1).into(), s.second.into()); s.end(s.first, Op::Switch, &[X, to, one, to, one, to]) };
    Cases => s.end(s.first, Op::Switch, &[X, s.second.into(), X, s.second.into()]);
    Cast => s.add(Op::Cast(CastOp::Trunc), TypeId::I64, &[X]);
    Cast => s.add(Op::Cast(CastOp::Bitcast), TypeId::I64, &[P]);
    Indices => s.add(Op::ExtractValue, I32, &[s.cx.undef(s.cx.array_type(I32, 2)).into(), Value::Literal(2)]);
    Indices => {
        let gep = Op::Gep { source: s.cx.literal_struct(&[I32]), in_bounds: false };
        s.add(gep, s.cx.opaque_pointer(AddressSpace::PRIVATE), &[P, X, X])
    };
    Indices => {
        let pair = s.cx.vector_type(I32, 2);
        let vector = s.cx.undef(pair).into();
        s.add(Op::Shuffle, pair, &[vector, vector, Value::Literal(0), Value::Literal(4)])
    };
    Unsized => s.add(LOAD, s.cx.literal_struct(&[s.cx.new_struct(None)]), &[P]);
    AtomicOrdering => s.add(Op::Load { align: 4, atomic: Some(atomic(Ordering::Release)) }, I32, &[P]);
    AtomicOrdering => s.add(Op::Fence(atomic(Ordering::Monotonic)), VOID, &[]);
    AtomicType => s.add(Op::AtomicRmw { op: RmwOp::FAdd, align: 4, atomic: atomic(Ordering::SeqCst) }, I32, &[P, X]);
    AtomicType => s.add(Op::Load { align: 4, atomic: Some(atomic(Ordering::SeqCst)) }, s.cx.int_type(24), &[P]);
    Call => s.call(s.f, &[X]);
    Call => s.call(s.f, &[P, X]);
    IntrinsicCall => {
        let abs = s.declare("llvm.abs.i32", I32, &[I32, TypeId::BOOL]);
        s.call(abs, &[X, s.cx.undef(TypeId::BOOL).into()])
    };

    MetadataNode => { let text = s.module.md_string("a"); s.module.named_metadata_mut("list").push(text) };
    ModuleFlag => { let flag = s.module.md_i32_tuple(&[1, 2, 3]); s.module.named_metadata_mut("llvm.module.flags").push(flag) };

    DebugField => s.module.md_debug(DebugNode::new(Kind::LocalVariable));
    DebugField => { let text = s.module.md_string("a"); s.distinct(DebugNode::new(Kind::DerivedType).with_reference(Field::BaseType, text)) };
    DebugDefinition => s.distinct(DebugNode::new(Kind::Subprogram).with_number(Field::SubprogramFlags, subprogram_flag::DEFINITION));
    DebugUnits => { s.describe(); s.module.named_metadata.clear() };
    DebugExpression => s.module.md_debug(DebugNode::expression(&[op::STACK_VALUE, op::DEREF]));
    DebugExpression => s.module.md_debug(DebugNode::expression(&[op::PLUS_UCONST]));
    DebugScope => s.distinct(DebugNode::new(Kind::LexicalBlock).with_reference(Field::Scope, MetadataId::new(0)));
    DebugAttachment => { let (cx, file) = (s.cx, s.distinct(DebugNode::new(Kind::File))); s.function().metadata.set(cx, "dbg", file) };
    DebugLocation => { s.describe(); let (sum, other) = (s.add(ADD, I32, &[X, X]), s.subprogram()); s.locate(sum, other) };
    DebugCall => { s.describe(); s.call(s.f, &[X, P]) };
    DebugRecord => { let (own, other) = (s.describe(), s.subprogram()); s.debug_value(other, own) };

    SpirvForm => s.add(Op::spirv(spirv::Op::Nop), VOID, &[]);
    SpirvForm => s.initialize(I32, Constant::Spec { id: None, default: s.cx.i32(0) });
    NotLowered => s.at(Stage::Lowered).add(Op::Fence(atomic(Ordering::SeqCst)), VOID, &[]);
    VariablePlace => {
        let pointer = s.cx.pointer_to(I32, AddressSpace::PRIVATE);
        s.at(Stage::Lowered).add(Op::Alloca { allocated: I32, align: 0 }, pointer, &[])
    };
    BlockOrder => { let block = s.unreachable_block(); s.at(Stage::Lowered).add_circle(block) };
    RepeatedEdge => s.at(Stage::Lowered).phi_of_two_edges(X, X);
    Pointee => s.at(Stage::ExactPointees).add(LOAD, TypeId::F32, &[P]);
    Pointee => { let pointer = s.cx.opaque_pointer(AddressSpace::GLOBAL); s.at(Stage::ExactPointees).declare("g", pointer, &[]) };
};

#[test]
fn each_case_breaks_its_rule() {
    for &(rule, text, spoil) in CASES {
        let cx = Context::default();
        let mut sample = Sample::new(&cx);
        spoil(&mut sample);
        assert_eq!(sample.broken_rule(), Some(rule), "{text}");
    }
}

#[test]
fn each_rule_has_a_case() {
    let untested: Vec<_> = Rule::ALL.iter().filter(|&&rule| CASES.iter().all(|case| case.0 != rule)).collect();
    assert!(untested.is_empty(), "{untested:?}");
}

#[test]
fn the_sample_is_sound_at_every_stage() {
    let cx = Context::default();
    for stage in [Stage::Llvm, Stage::Mixed, Stage::Lowered, Stage::ExactPointees] {
        let mut sample = Sample::new(&cx);
        let subprogram = sample.describe();
        sample.debug_value(subprogram, subprogram);
        sample.add(LOAD, I32, &[P]);
        assert_eq!(sample.at(stage).broken_rule(), None);
    }
}

#[test]
fn what_llvm_allows_passes_before_lowering() {
    let cx = Context::default();
    let mut s = Sample::new(&cx);
    s.phi_of_two_edges(X, X);
    s.add(LOAD, TypeId::F32, &[P]);
    let block = s.unreachable_block();
    s.add_to(block, Op::Phi, I32, &[]);
    s.add_circle(block);
    let (gep, pointer) =
        (Op::Gep { source: cx.literal_struct(&[I32, I32]), in_bounds: true }, cx.opaque_pointer(AddressSpace::PRIVATE));
    s.add(gep, cx.vector_type(pointer, 2), &[P, X, cx.int(cx.vector_type(I32, 2), 1).into()]);
    s.add(Op::Cast(CastOp::Bitcast), cx.vector_type(pointer, 1), &[P]);
    s.variable("g", cx.new_struct(None), None);
    assert_eq!(s.broken_rule(), None);
}

#[test]
fn broken_debug_information_is_stripped_from_llvm_input() {
    for &(_, text, spoil) in CASES.iter().filter(|case| format!("{:?}", case.0).starts_with("Debug")) {
        let cx = Context::default();
        let mut s = Sample::new(&cx);
        spoil(&mut s);
        let flag = [s.module.md_i32(2), s.module.md_string("Debug Info Version"), s.module.md_i32(3)];
        let flag = s.module.md_tuple(&flag);
        s.module.named_metadata_mut("llvm.module.flags").push(flag);
        super::llvm_input(&mut s.module).unwrap();
        assert!(s.module.warnings[0].starts_with("ignoring invalid debug information: "), "{text}");
        assert_eq!(s.broken_rule(), None, "{text}");
    }
}
