//! LLVM 23's float literals. LLVM 22 takes a decimal only if it is exact, and otherwise the bits of an equal double.

use crate::ir::FloatKind;

const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;

/// The literal at the start of `text`, which may be `1.0e+00` or `-nan(0x1)`.
pub fn literal_at(text: &[u8]) -> &str {
    let is_part = |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'-' | b'.');
    let mut length = text.iter().take_while(is_part).count();
    if text[..length].ends_with(b"nan") && text.get(length) == Some(&b'(') {
        length += 2 + text[length + 1..].iter().take_while(is_part).count();
    }
    text.get(..length).and_then(|literal| str::from_utf8(literal).ok()).unwrap_or_default()
}

/// `None` for a literal that needs no change, or that is not valid for the type.
pub fn respell(literal: &str, kind: FloatKind) -> Option<String> {
    if let Some(digits) = literal.strip_prefix("f0x") {
        return from_bits(digits, kind);
    }
    let magnitude = literal.strip_prefix(['+', '-']);
    let bits = match magnitude.unwrap_or(literal) {
        number if number.starts_with("0x") => round(hexadecimal(&number[2..])?, kind)?.to_bits(),
        number if number.starts_with(|first: char| first.is_ascii_digit()) => decimal(number, kind)?.to_bits(),
        _ => special(magnitude?, kind)?,
    };
    Some(format!("0x{:016X}", u64::from(literal.starts_with('-')) << 63 | bits))
}

/// The bits of the fraction, and the greatest exponent.
fn format_of(kind: FloatKind) -> (u32, i32) {
    match kind {
        FloatKind::Half => (10, 15),
        FloatKind::BFloat => (7, 127),
        FloatKind::Single => (23, 127),
        _ => (FRACTION_BITS, 1023),
    }
}

fn from_bits(digits: &str, kind: FloatKind) -> Option<String> {
    let bits = u64::from_str_radix(digits, 16).ok().filter(|_| digits.len() as u32 == kind.bits() / 4)?;
    Some(match kind {
        FloatKind::Half => format!("0xH{digits}"),
        FloatKind::BFloat => format!("0xR{digits}"),
        FloatKind::Single => {
            let single = f32::from_bits(bits as u32);
            // A conversion would make a signalling NaN quiet.
            let nan = bits >> 31 << 63 | not_finite(bits & 0x7F_FFFF, kind);
            format!("0x{:016X}", if single.is_nan() { nan } else { f64::from(single).to_bits() })
        }
        _ => format!("0x{digits}"),
    })
}

/// The double whose exponent is all ones, and whose fraction starts with this one.
fn not_finite(fraction: u64, kind: FloatKind) -> u64 {
    f64::INFINITY.to_bits() | fraction << (FRACTION_BITS - format_of(kind).0)
}

fn special(name: &str, kind: FloatKind) -> Option<u64> {
    let quiet = 1 << (format_of(kind).0 - 1);
    let payload = |digits: &str| u64::from_str_radix(digits.strip_suffix(')')?, 16).ok().filter(|&it| it < quiet);
    let fraction = match (name, name.split_once("(0x")) {
        ("inf", _) => 0,
        ("qnan", _) => quiet,
        (_, Some(("nan", digits))) => quiet | payload(digits)?,
        (_, Some(("snan", digits))) => payload(digits).filter(|&payload| payload != 0)?,
        _ => return None,
    };
    Some(not_finite(fraction, kind))
}

/// The value, if it has to be rounded.
fn decimal(number: &str, kind: FloatKind) -> Option<f64> {
    let double: f64 = (kind != FloatKind::Double && number.contains('.')).then(|| number.parse().ok())??;
    let rounded = match kind {
        // Not by way of the double, which would round twice. The narrower types are too coarse for that to show.
        FloatKind::Single => number.parse::<f32>().ok()?.into(),
        _ => round(double, kind)?,
    };
    (rounded != double && rounded.is_normal()).then_some(rounded)
}

/// `1.8p3`, if a double holds all its digits.
fn hexadecimal(number: &str) -> Option<f64> {
    let (digits, exponent) = number.split_once(['p', 'P'])?;
    let (whole, fraction) = digits.split_once('.')?;
    let significand = u64::from_str_radix(&[whole, fraction].concat(), 16).ok()?;
    let exponent = i32::from(exponent.parse::<i16>().ok()?) - 4 * fraction.len() as i32;
    // In two steps, since the power alone may be out of range.
    let value = significand as f64 * 2f64.powi(exponent / 2) * 2f64.powi(exponent - exponent / 2);
    (significand as f64 as u64 == significand && (value != 0.0 || significand == 0)).then_some(value)
}

/// The nearest value of the type to one that is not negative. `None` if it overflows.
fn round(value: f64, kind: FloatKind) -> Option<f64> {
    let (fraction_bits, greatest) = format_of(kind);
    let exponent = ((value.to_bits() >> FRACTION_BITS) as i32 - 1023).max(1 - greatest);
    let step = 2f64.powi(exponent) / 2f64.powi(fraction_bits as i32);
    Some((value / step).round_ties_even() * step).filter(|&rounded| rounded < 2f64.powi(greatest + 1))
}
