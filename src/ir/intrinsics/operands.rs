//! The checks of a declaration and of a call. Passes index the arguments of intrinsics on their word.

use super::{Intrinsic, Pattern};
use crate::ir::*;

impl Intrinsic {
    /// Checks the function type of a declaration. The error says what is wrong.
    pub fn check_signature(self, cx: &Context, ty: TypeId) -> Result<(), String> {
        match self.form() {
            Some(form) if !form.prototype.fits(cx, ty) => Err(format!("the signature is not that of {}", form.name)),
            _ => Ok(()),
        }
    }

    /// Checks what a signature cannot say, of a call whose types have passed [`Self::check_signature`].
    pub fn check_call(self, cx: &Context, body: &Body, call: &Inst) -> Result<(), String> {
        let Some(form) = self.form() else { return Ok(()) };
        let is_literal =
            |value: Value| value.as_const().is_some_and(|id| matches!(cx[id], Constant::Int(_) | Constant::Float(_)));
        for (index, (pattern, &argument)) in form.prototype.params.iter().zip(call.arguments()).enumerate() {
            if matches!(pattern, Pattern::Immediate(_)) && !is_literal(argument) {
                return Err(format!("argument {index} of {} must be a literal", form.name));
            }
        }
        self.broken_rule(cx, body, call).map_or(Ok(()), |rule| Err(format!("{}: {rule}", form.name)))
    }

    fn broken_rule(self, cx: &Context, body: &Body, call: &Inst) -> Option<&'static str> {
        use Intrinsic::*;
        let type_of = |index: usize| body.type_of(cx, call.arguments()[index]);
        let number = |index: usize| u128::from(cx.as_int(call.arguments()[index]).unwrap_or(0));
        let lanes = |ty| u128::from(cx.lanes(ty).unwrap_or(1));
        let bits = || u128::from(cx.int_bits(call.ty).unwrap_or(0));
        let same_lane = |index| cx.same_shape(cx.scalar(type_of(index)), cx.scalar(call.ty));
        let is_matrix = |ty, rows, columns| lanes(ty) == number(rows) * number(columns);
        const DIMENSIONS: &str = "the dimensions must be those of the vectors";
        const WITHIN: &str = "the part must lie within the vector";
        let (holds, rule) = match self {
            Bswap => (bits() % 16 == 0, "the number of bytes must be even"),
            Scmp | Ucmp => (bits() >= 2, "the result must have at least two bits"),
            SmulFix | SmulFixSat | SdivFix | SdivFixSat => (number(2) < bits(), "the scale must be below the width"),
            UmulFix | UmulFixSat | UdivFix | UdivFixSat => (number(2) <= bits(), "the scale must not exceed the width"),
            IsFpClass => (number(1) < 1 << 10, "there are only ten classes"),
            ActiveLaneMask => (bits() == 1, "the lanes must be booleans"),
            VectorInsert => (same_lane(1) && number(2) + lanes(type_of(1)) <= lanes(call.ty), WITHIN),
            VectorExtract => (same_lane(0) && number(1) + lanes(call.ty) <= lanes(type_of(0)), WITHIN),
            PartialReduceAdd | PartialReduceFAdd => {
                (same_lane(1) && lanes(type_of(1)) % lanes(call.ty) == 0, "the addends must fill whole results")
            }
            MatrixTranspose => (is_matrix(call.ty, 1, 2), DIMENSIONS),
            MatrixMultiply => {
                let factors_fit = is_matrix(type_of(0), 2, 3) && is_matrix(type_of(1), 3, 4);
                (factors_fit && is_matrix(call.ty, 2, 4) && same_lane(0) && same_lane(1), DIMENSIONS)
            }
            MatrixLoad => (is_matrix(call.ty, 3, 4), DIMENSIONS),
            MatrixStore => (is_matrix(type_of(0), 4, 5), DIMENSIONS),
            _ => return None,
        };
        (!holds).then_some(rule)
    }
}
