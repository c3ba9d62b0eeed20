//! Built-in variables, and the functions that read them.

use rustc_hash::FxHashMap;

use super::declarations::{Declarations, Effects, Name};
use super::lowering::Lowering;
use super::variable_addresses::{Keep, read_copies};
use crate::error::Result;
use crate::ir::*;
use crate::mapping::builtins::{Variable, is_lane_mask, variable_name, variable_named};
use crate::mapping::mangling::{NameFamily, Spelling};
use crate::options::{BuiltinFormat, Options, TargetEnv};
use crate::passes::rewrite_function;

const DIMENSIONS: u32 = 3;
const BUILT_IN: u32 = spirv::Decoration::BuiltIn as u32;

/// The module's built-in variables.
pub struct Variables<'cx> {
    by_builtin: FxHashMap<u32, GlobalId>,
    layout: Layout<'cx>,
}

impl<'cx> Variables<'cx> {
    /// Marks the variables that have the names of built-ins, and leaves only loads of them.
    pub fn decorate(module: &mut Module<'cx>) -> Result<Self> {
        let mut known = FxHashMap::default();
        for (id, global) in module.globals.iter_mut() {
            if let Some(builtin) = variable_named(module.cx.name_text(global.name)) {
                global.decorations.retain(|decoration| decoration.kind != BUILT_IN);
                global.decorations.push(Decoration::with_literals(BUILT_IN, &[builtin]));
                known.insert(builtin, id);
            }
        }
        if !known.is_empty() {
            read_copies(module, |id| known.values().any(|&variable| variable == id), Keep::Loads)?;
        }
        Ok(Self { by_builtin: known, layout: module.layout() })
    }

    /// The value of a call that reads a variable.
    pub fn read(&mut self, site: &mut Lowering, builtin: u32, out_of_range: Option<u64>) -> Option<Value> {
        let (cx, result) = (site.cx, site.result);
        let dimension = site.args.first().copied();
        cx.int_bits(result)?;
        let id = *self.by_builtin.entry(builtin).or_insert_with(|| {
            let ty = if dimension.is_some() { cx.vector_type(result, DIMENSIONS) } else { result };
            let name = variable_name(builtin).map(|name| cx.symbol(&name));
            let decorations = vec![Decoration::with_literals(BUILT_IN, &[builtin])];
            site.module.globals.push(Global {
                constant: true,
                decorations,
                ..Global::new(name, ty, AddressSpace::INPUT)
            })
        });
        let (ty, address) = (site.module.globals[id].ty, site.module.global_address(id));
        let align = self.layout.align(ty) as u32;
        let whole = site.load(ty, address, align);
        let Some(dimension) = dimension else { return Some(site.resize_int(whole, result, false)) };
        let Some(out_of_range) = out_of_range else { return Some(component(site, whole, dimension)) };
        let zero = cx.zero(site.type_of(dimension));
        let (in_range, dimension) = match cx.as_int(dimension) {
            Some(known) if known < DIMENSIONS.into() => (cx.bool(true).into(), dimension),
            Some(_) => (cx.bool(false).into(), zero.into()),
            None => {
                let limit = cx.int(site.type_of(dimension), DIMENSIONS.into());
                let in_range = site.icmp(IntPredicate::Ult, dimension, limit);
                (in_range, site.select(in_range, dimension, zero))
            }
        };
        let value = component(site, whole, dimension);
        Some(site.select(in_range, value, cx.int(result, out_of_range)))
    }
}

fn component(site: &mut Lowering, whole: Value, dimension: Value) -> Value {
    let (element, result) = (site.cx.scalar(site.type_of(whole)), site.result);
    let value = site.emit(Op::ExtractElement, element, &[whole, dimension]);
    site.resize_int(value, result, false)
}

/// Names the built-in variables and, unless they are wanted as they are, turns the loads from them into calls.
pub fn raise(module: &mut Module, options: &Options, declarations: &mut Declarations) -> Result<()> {
    let cx = module.cx;
    let mut readers = FxHashMap::default();
    for (id, global) in module.globals.iter_mut() {
        let builtin = global.decorations.iter().find(|each| each.kind == BUILT_IN).and_then(|each| each.literal(0));
        let Some((builtin, name)) = builtin.and_then(|builtin| Some((builtin, variable_name(builtin)?))) else {
            continue;
        };
        global.decorations.retain(|decoration| decoration.kind != BUILT_IN);
        (global.name, global.linkage) = (Some(cx.symbol(&name)), Linkage::External);
        if options.builtin_format == BuiltinFormat::Function && cx.int_bits(global.ty).is_some() {
            readers.insert(id, Reader::new(cx, options, builtin, &name, global.ty));
        }
    }
    if readers.is_empty() {
        return Ok(());
    }
    replace_loads(module, &readers, declarations)?;
    let is_used = module.used_globals();
    if readers.keys().any(|&id| is_used[id]) {
        read_copies(module, |id| readers.contains_key(&id), Keep::Nothing)?;
        replace_loads(module, &readers, declarations)?;
        // What is left is in an initialiser.
        let is_used = module.used_globals();
        readers.retain(|&id, _| !is_used[id]);
    }
    readers.into_keys().for_each(|id| module.globals.remove(id));
    Ok(())
}

fn replace_loads(
    module: &mut Module,
    readers: &FxHashMap<GlobalId, Reader>,
    declarations: &mut Declarations,
) -> Result<()> {
    let mut places = Places::of_constants(module, readers);
    let constants = &places.constants;
    let is_place = |operand: &Value| operand.as_const().is_some_and(|id| constants[id].is_some());
    let users = module.map_bodies(|id, body| body.iter().any(|(_, it)| it.operands.iter().any(is_place)).then_some(id));
    for function in users.into_iter().flatten() {
        let Some(body) = &module.functions[function].body else { continue };
        if !places.enter(body) {
            continue;
        }
        let mut addresses = Vec::new();
        let wanted =
            |_: &Module, inst: &Inst| matches!(inst.op, Op::Load { .. }) && places.of(inst.operands[0]).is_some();
        rewrite_function(module, function, wanted, |module, builder, id| {
            let (address, ty) = (builder.body[id].operands[0], builder.body[id].ty);
            addresses.push(address);
            let value =
                places.of(address).and_then(|place| place.load(module, builder, &places.layout, declarations, ty));
            Ok(value.map_or(Rewrite::Keep, Rewrite::Become))
        })?;
        module.with_body(function, |_, body| body.remove_unused(addresses));
    }
    Ok(())
}

/// The function that reads a variable.
#[derive(Clone, Copy)]
struct Reader {
    name: Name,
    /// The variable's type.
    ty: TypeId,
    by_dimension: bool,
}

impl Reader {
    fn new(cx: &Context, options: &Options, builtin: u32, friendly_name: &str, ty: TypeId) -> Self {
        let row = Variable::ALL.iter().find(|row| row.builtin == builtin);
        let (text, family) = match row.filter(|_| options.target_env != TargetEnv::SpirvFriendly) {
            Some(row) => (row.function, NameFamily::OpenCl),
            None => (friendly_name, NameFamily::Friendly),
        };
        let name = Name { text: cx.symbol(text), mangling: Some(family), effects: Effects::Variable };
        Self { name, ty, by_dimension: cx.lanes(ty).is_some() && !is_lane_mask(builtin) }
    }

    fn call(
        self,
        module: &mut Module,
        builder: &mut Builder,
        declarations: &mut Declarations,
        dimension: Option<Value>,
    ) -> Value {
        let result = if dimension.is_some() { module.cx.scalar(self.ty) } else { self.ty };
        let params = dimension.map(|_| (TypeId::I32, Spelling::OPENCL_UNSIGNED));
        let callee = declarations.get(module, self.name, result, params.as_slice());
        builder.call(module, callee, dimension.as_slice())
    }
}

/// Where in a variable a pointer points: a number of bytes, and perhaps a number of lanes known only at run time.
#[derive(Clone, Copy)]
struct Place {
    reader: Reader,
    offset: u64,
    lane: Option<Value>,
}

impl Place {
    /// What a load of this type gives, if calls can give it.
    fn load(
        self,
        module: &mut Module,
        builder: &mut Builder,
        layout: &Layout,
        declarations: &mut Declarations,
        ty: TypeId,
    ) -> Option<Value> {
        let (cx, reader) = (module.cx, self.reader);
        let element = cx.scalar(reader.ty);
        let (first, within) = (self.offset.checked_div(layout.size(element))?, self.offset % layout.size(element));
        cx.scalar_bits(ty).filter(|_| within == 0)?;
        let value = if cx.lanes(reader.ty).is_some() && layout.bits(ty) <= layout.bits(element) {
            let lane = match self.lane.map(|lane| builder.resize_int(lane, TypeId::I32, false)) {
                Some(lane) if first == 0 => lane,
                Some(lane) => builder.binary_imm(BinaryOp::Add, lane, first as i64),
                None => cx.i32(first as u32).into(),
            };
            let value = reader.call(module, builder, declarations, reader.by_dimension.then_some(lane));
            if reader.by_dimension { value } else { builder.emit(Op::ExtractElement, element, &[value, lane]) }
        } else if first > 0 || self.lane.is_some() {
            return None;
        } else if reader.by_dimension {
            // A load may cover only some lanes, or the padding after the third.
            let lanes = u32::try_from(layout.bits(ty) / layout.bits(element)).ok().filter(|&lanes| lanes > 1)?;
            (0..lanes.min(DIMENSIONS)).fold(cx.poison(cx.vector_type(element, lanes)).into(), |vector, lane| {
                let value = reader.call(module, builder, declarations, Some(cx.i32(lane).into()));
                builder.insert_member(vector, value, lane)
            })
        } else {
            reader.call(module, builder, declarations, None)
        };
        match builder.type_of(value) {
            from if layout.bits(from) == layout.bits(ty) => Some(builder.cast(CastOp::Bitcast, value, ty)),
            from if from == element && matches!(cx[ty], Type::Int(_)) => Some(builder.resize_int(value, ty, false)),
            _ => None,
        }
    }
}

/// The pointers into built-in variables: the module's constants, and the instructions of one body.
struct Places<'cx> {
    cx: &'cx Context,
    layout: Layout<'cx>,
    constants: SideTable<ConstId, Option<Place>>,
    insts: SideTable<InstId, Option<Place>>,
}

impl<'cx> Places<'cx> {
    fn of_constants(module: &Module<'cx>, readers: &FxHashMap<GlobalId, Reader>) -> Self {
        let cx = module.cx;
        let mut places =
            Self { cx, layout: module.layout(), constants: SideTable::default(), insts: SideTable::default() };
        for (id, constant) in cx.all_constants() {
            let place = match constant {
                Constant::Global(global) => readers.get(global).map(|&reader| Place { reader, offset: 0, lane: None }),
                Constant::Expr { op, operands } => places.derive(*op, operands),
                _ => None,
            };
            if place.is_some() {
                places.constants[id] = place;
            }
        }
        places
    }

    /// Finds the pointers of a body, and says whether it loads from any.
    fn enter(&mut self, body: &Body) -> bool {
        self.insts.clear();
        let mut loads = false;
        for (id, inst) in body.iter() {
            if let Some(place) = self.derive(inst.op, &inst.operands) {
                self.insts[id] = Some(place);
            }
            loads |= matches!(inst.op, Op::Load { .. }) && self.of(inst.operands[0]).is_some();
        }
        loads
    }

    fn of(&self, pointer: Value) -> Option<Place> {
        match pointer {
            Value::Const(id) => self.constants[id],
            Value::Inst(id) => self.insts[id],
            _ => None,
        }
    }

    fn derive(&self, op: Op, operands: &[Value]) -> Option<Place> {
        let source = match op {
            Op::Cast(CastOp::Bitcast | CastOp::AddrSpaceCast) => return self.of(*operands.first()?),
            Op::Gep { source, .. } => source,
            _ => return None,
        };
        let (mut place, offset) = (self.of(*operands.first()?)?, self.layout.gep_offset(source, &operands[1..]));
        place.offset = place.offset.checked_add_signed(offset.fixed as i64)?;
        for (index, stride) in offset.scaled {
            let picks_lane = place.lane.is_none() && stride == self.layout.size(self.cx.scalar(place.reader.ty));
            place.lane = Some(picks_lane.then_some(index)?);
        }
        Some(place)
    }
}
