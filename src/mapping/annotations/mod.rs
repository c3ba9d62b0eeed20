//! Annotation strings, such as `{memory:MLAB}{numbanks:2}`, and the decorations that they stand for.
//!
//! A part is `{key}` or `{key:value}`, and its key is a name from [`ROWS`] or the number of a decoration. Whatever
//! else the string holds, and each part whose extension is not allowed, stays text in one `UserSemantic`.

mod parse;
mod print;

pub use parse::parse;
pub use print::print;

use spirv::Decoration as D;

use crate::ir::Decoration;

/// The annotation that asks for a register in the FPGA's pipeline. It is an instruction, not a decoration.
pub const FPGA_REGISTER: &str = "__builtin_intel_fpga_reg";

struct Row {
    key: &'static str,
    decoration: D,
    value: Spelling,
}

#[derive(Clone, Copy)]
enum Spelling {
    /// The decoration has no operands, and the part has this value, if any.
    Fixed(Option<&'static str>),
    /// The value is the decoration's operands, with this between them.
    Operands(char),
}

const fn flag(key: &'static str, decoration: D, value: Option<&'static str>) -> Row {
    Row { key, decoration, value: Spelling::Fixed(value) }
}

const fn operands(key: &'static str, decoration: D) -> Row {
    Row { key, decoration, value: Spelling::Operands(',') }
}

/// What describes the memory of a variable, in the order in which it is printed.
const MEMORY_ATTRIBUTES: &[Row] = &[
    flag("register", D::RegisterALTERA, Some("1")),
    operands("memory", D::MemoryALTERA),
    operands("bankwidth", D::BankwidthALTERA),
    operands("numbanks", D::NumbanksALTERA),
    operands("private_copies", D::MaxPrivateCopiesALTERA),
    flag("pump", D::SinglepumpALTERA, Some("1")),
    flag("pump", D::DoublepumpALTERA, Some("2")),
    operands("max_replicates", D::MaxReplicatesALTERA),
    flag("simple_dual_port", D::SimpleDualPortALTERA, Some("1")),
    Row { key: "merge", decoration: D::MergeALTERA, value: Spelling::Operands(':') },
    operands("bank_bits", D::BankBitsALTERA),
    operands("force_pow2_depth", D::ForcePow2DepthALTERA),
    operands("stride_size", D::StridesizeALTERA),
    operands("word_size", D::WordsizeALTERA),
    flag("true_dual_port", D::TrueDualPortALTERA, None),
];

/// What describes the accesses through one pointer.
const POINTER_PROPERTIES: &[Row] = &[
    operands("sycl-buffer-location", D::BufferLocationALTERA),
    operands("sycl-latency-anchor-id", D::LatencyControlLabelALTERA),
    operands("sycl-latency-constraint", D::LatencyControlConstraintALTERA),
];

const ROWS: [&[Row]; 2] = [MEMORY_ATTRIBUTES, POINTER_PROPERTIES];

/// The decorations of a load-store unit, which are the bits of `{params:N}` from the lowest.
/// The size of the cache follows, as `{cache-size:N}`.
const ACCESS_BITS: [D; 4] =
    [D::BurstCoalesceALTERA, D::CacheSizeALTERA, D::DontStaticallyCoalesceALTERA, D::PrefetchALTERA];
const ACCESS_KEY: &str = "params";
const CACHE_SIZE_KEY: &str = "cache-size";

fn rows() -> impl Iterator<Item = &'static Row> {
    ROWS.into_iter().flatten()
}

/// Whether the decoration says something of a variable itself, rather than of one pointer to it.
pub fn describes_variable(decoration: &Decoration) -> bool {
    decoration.kind == D::UserSemantic as u32 || memory_attribute(decoration).is_some()
}

/// Which attribute of a variable's memory the decoration sets. Each has one value.
pub fn memory_attribute(decoration: &Decoration) -> Option<D> {
    MEMORY_ATTRIBUTES.iter().map(|row| row.decoration).find(|&kind| kind as u32 == decoration.kind)
}

/// Whether [`print`] has a spelling for the decoration.
pub fn is_annotation(decoration: &Decoration) -> bool {
    let spelt = rows().map(|row| row.decoration).chain(ACCESS_BITS).chain([D::UserSemantic]);
    spelt.map(|kind| kind as u32).any(|kind| kind == decoration.kind)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ir::Context;
    use crate::options::Options;

    fn round_trip(text: &str, extensions: &[&str]) -> (Vec<u32>, Vec<String>) {
        let cx = Context::default();
        let extensions = Some(extensions.iter().map(|name| format!("SPV_INTEL_fpga_{name}")).collect());
        let decorations = parse(&cx, text, &Options { extensions, ..Options::default() }.resolve().unwrap());
        (decorations.iter().map(|each| each.kind).collect(), print(&cx, &decorations))
    }

    const ALL: &[&str] = &["memory_attributes", "memory_accesses", "buffer_location", "latency_control"];
    const TEXT: u32 = D::UserSemantic as u32;

    #[test]
    fn every_row_survives_by_name_and_by_number() {
        for row in rows() {
            let value = match (row.value, row.decoration) {
                (Spelling::Fixed(value), _) => value,
                (_, D::MergeALTERA) => Some("a:depth"),
                (_, D::LatencyControlConstraintALTERA | D::BankBitsALTERA) => Some("3,1,2"),
                _ => Some("4"),
            };
            let part =
                |key: &str, value: Option<&str>| value.map_or(format!("{{{key}}}"), |v| format!("{{{key}:{v}}}"));
            let expected = (vec![row.decoration as u32], vec![part(row.key, value)]);
            assert_eq!(round_trip(&part(row.key, value), ALL), expected);
            let operands = value.filter(|_| matches!(row.value, Spelling::Operands(_))).map(|v| v.replace(':', ","));
            assert_eq!(round_trip(&part(&expected.0[0].to_string(), operands.as_deref()), ALL), expected);
        }
    }

    #[test]
    fn every_set_of_access_bits_survives() {
        for bits in 1..16 {
            let text = format!("{{params:{bits}}}") + if bits & 2 == 0 { "" } else { "{cache-size:64}" };
            let (kinds, printed) = round_trip(&text, ALL);
            assert_eq!((kinds.len() as u32, printed), (u32::count_ones(bits), vec![text]));
        }
    }

    #[test]
    fn what_is_malformed_unknown_or_not_allowed_stays_text() {
        let texts = [
            "",
            "plain",
            "{numbanks:x}",
            "{numbanks:1,2}",
            "{numbanks",
            "{params:16}",
            "{params:2}",
            "{pump:3}",
            "{11:0}",
        ];
        for text in texts {
            assert_eq!(round_trip(text, ALL), (vec![TEXT], vec![text.to_owned()]));
        }
        assert_eq!(
            round_trip("{memory:MLAB}{params:1}", &[]),
            (vec![TEXT], vec!["{memory:MLAB}{params:1}".to_owned()])
        );
        let mixed = round_trip("{sizeinfo:4}{numbanks:2} tail", ALL);
        assert_eq!(mixed, (vec![D::NumbanksALTERA as u32, TEXT], vec!["{numbanks:2}{sizeinfo:4} tail".to_owned()]));
    }

    #[test]
    fn a_string_with_separators_in_it_is_quoted() {
        assert_eq!(round_trip(r#"{5834:"a:{b}",c}"#, ALL).1, [r#"{merge:"a:{b}":c}"#]);
    }
}
