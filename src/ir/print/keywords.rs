//! The words of LLVM's text for operations and their qualifiers.

use crate::ir::{BinaryOp, CastOp, FloatPredicate, IntPredicate, Linkage, Ordering, RmwOp};

macro_rules! keywords {
    ($($ty:ident { $($variant:ident $word:literal)* })*) => {
        $(impl $ty {
            pub fn keyword(self) -> &'static str {
                match self { $(Self::$variant => $word,)* }
            }
        })*
    };
}

keywords! {
    BinaryOp {
        Add "add" Sub "sub" Mul "mul" UDiv "udiv" SDiv "sdiv" URem "urem" SRem "srem"
        Shl "shl" LShr "lshr" AShr "ashr" And "and" Or "or" Xor "xor"
        FAdd "fadd" FSub "fsub" FMul "fmul" FDiv "fdiv" FRem "frem"
    }
    CastOp {
        Trunc "trunc" ZExt "zext" SExt "sext" FpTrunc "fptrunc" FpExt "fpext"
        FpToUi "fptoui" FpToSi "fptosi" UiToFp "uitofp" SiToFp "sitofp"
        PtrToInt "ptrtoint" IntToPtr "inttoptr" Bitcast "bitcast" AddrSpaceCast "addrspacecast"
    }
    IntPredicate { Eq "eq" Ne "ne" Ugt "ugt" Uge "uge" Ult "ult" Ule "ule" Sgt "sgt" Sge "sge" Slt "slt" Sle "sle" }
    FloatPredicate {
        False "false" Oeq "oeq" Ogt "ogt" Oge "oge" Olt "olt" Ole "ole" One "one" Ord "ord"
        Uno "uno" Ueq "ueq" Ugt "ugt" Uge "uge" Ult "ult" Ule "ule" Une "une" True "true"
    }
    RmwOp {
        Xchg "xchg" Add "add" Sub "sub" And "and" Nand "nand" Or "or" Xor "xor"
        Max "max" Min "min" UMax "umax" UMin "umin"
        FAdd "fadd" FSub "fsub" FMax "fmax" FMin "fmin" FMaximum "fmaximum" FMinimum "fminimum"
        FMaximumNum "fmaximumnum" FMinimumNum "fminimumnum"
        UIncWrap "uinc_wrap" UDecWrap "udec_wrap" USubCond "usub_cond" USubSat "usub_sat"
    }
    Ordering {
        Unordered "unordered" Monotonic "monotonic" Acquire "acquire" Release "release" AcqRel "acq_rel" SeqCst "seq_cst"
    }
    Linkage {
        External "external" AvailableExternally "available_externally" LinkOnceAny "linkonce" LinkOnceOdr "linkonce_odr"
        WeakAny "weak" WeakOdr "weak_odr" Appending "appending" Internal "internal" Private "private"
        ExternalWeak "extern_weak" Common "common"
    }
}
