//! Translates a line of `data/forms.txt`.

use crate::{Output, hex};

/// The letters for `Kinds`, in the order of its bits.
const KINDS: &str = "vsilkoc?hnamfx";

pub struct Form<'a> {
    pub name: &'a str,
    pub size: u8,
    pub mask: u128,
    /// A reference to its `Signature`.
    pub signature: String,
    /// Its `decode::Form`.
    pub expression: String,
}

impl<'a> Form<'a> {
    pub fn parse(line: &'a str, output: &mut Output) -> Form<'a> {
        let mut parts = line.split('|').map(str::split_whitespace);
        let [name, size, mask] = parts.next().unwrap().collect::<Vec<_>>()[..] else {
            panic!("bad form {line}")
        };
        let (params, param_bits): (Vec<_>, Vec<_>) = parts.next().unwrap().map(param).unzip();
        let modifiers = parts.next().unwrap();
        let names = modifiers.clone().map(|text| text.split('=').next().unwrap());
        let set: String = names.map(|name| format!(" | 1 << Modifier::{name} as u64")).collect();
        let modifier_mask =
            modifiers.clone().try_fold(0, |mask, text| Some(mask | bits_if_zero_is_absent(text)?));
        let (modifiers, fields): (Vec<_>, Vec<_>) = modifiers.map(modifier).unzip();
        let signature = format!(
            "Signature {{ format: Format::{}, params: {}, modifiers: {}, modifier_set: 0{set} }}",
            name.split('.').next().unwrap(),
            output.slice("Param", &params),
            output.slice("ModifierParam", &modifiers),
        );
        let signature = format!("&{}", output.share("Signature", signature));
        let expression = format!(
            "Form {{ mask: 0x{mask}, size: {size}, signature: {signature}, params: {}, \
            modifiers: {}, modifier_mask: {modifier_mask:?} }}",
            output.slice("Piece", &param_bits),
            output.slice("[Piece; 4]", &fields),
        );
        Form { name, size: size.parse().unwrap(), mask: hex(mask), signature, expression }
    }
}

/// The `Param` and the `Piece` for `usage:kinds:value:slot=bits.element`.
fn param(text: &str) -> (String, String) {
    let [usage, kinds, value, slot, bits] = text.split([':', '=']).collect::<Vec<_>>()[..] else {
        panic!("bad operand {text}")
    };
    let usage = match usage {
        "r" => "Read",
        "w" => "Write",
        "rw" => "ReadWrite",
        "mat" => "MatrixInput",
        "acc" => "Accumulator",
        _ => panic!("bad usage in {text}"),
    };
    let (letters, len) = kinds.split_at(kinds.find(|c: char| c.is_ascii_digit()).unwrap());
    let kinds: u16 = letters.chars().map(|letter| 1 << KINDS.find(letter).unwrap()).sum();
    let slot = match slot {
        "-" => "None".to_owned(),
        _ => format!("Some(Slot::{}{})", slot[..1].to_uppercase(), &slot[1..]),
    };
    let (bits, element) = bits.split_once('.').map_or((bits, None), |(a, b)| (a, Some(b)));
    let half_mask = element.map_or(0, |element| 1 << element.parse::<u8>().unwrap());
    let param = format!(
        "Param {{ kinds: Kinds::from_bits_retain({kinds}), len: {len}, value: Value::{value}, \
        usage: Usage::{usage}, slot: {slot}, half_mask: {half_mask} }}"
    );
    let ([piece], _) = pieces(bits);
    (param, piece)
}

/// The `ModifierParam` and the pieces for `Name=bits/default`, or `Name=bits!` if it is required.
fn modifier(text: &str) -> (String, String) {
    let (name, rest) = text.split_once('=').unwrap();
    let (bits, default) = match (rest.strip_suffix('!'), rest.split_once('/')) {
        (Some(bits), _) => (bits, "None".to_owned()),
        (_, Some((bits, default))) => (bits, format!("Some({default})")),
        _ => (rest, "Some(0)".to_owned()),
    };
    let (pieces, width) = pieces::<4>(bits);
    let width = width.max(1);
    (
        format!(
            "ModifierParam {{ modifier: Modifier::{name}, bits: {width}, default: {default} }}"
        ),
        format!("[{}]", pieces.join(", ")),
    )
}

/// The mask of a modifier's bits, if it is optional and its default is zero.
fn bits_if_zero_is_absent(modifier: &str) -> Option<u128> {
    let bits = modifier.split_once('=')?.1.trim_end_matches("/0");
    let runs = (!bits.contains(['!', '/'])).then(|| runs(bits).flatten())?;
    Some(runs.fold(0, |mask, (at, len)| mask | ((1 << len) - 1) << at))
}

/// The position and length of each run in a field such as `_+61-63`, or `None` for a zero bit.
fn runs(field: &str) -> impl Iterator<Item = Option<(u8, u8)>> {
    field.split_terminator('+').map(|run| {
        let (first, last) = run.split_once('-').unwrap_or((run, run));
        let (first, last): (u8, u8) = (first.parse().ok()?, last.parse().ok()?);
        Some((first, last - first + 1))
    })
}

/// A field's pieces, padded with empty ones, and its width.
fn pieces<const N: usize>(field: &str) -> ([String; N], u8) {
    let (mut pieces, mut shift) = (Vec::new(), 0);
    for run in runs(field) {
        pieces.extend(run.map(|(at, len)| format!("Piece({at}, {len}, {shift})")));
        shift += run.map_or(1, |(_, len)| len);
    }
    assert!(pieces.len() <= N, "{field} has too many runs");
    pieces.resize(N, "Piece(0, 0, 0)".to_owned());
    (pieces.try_into().unwrap(), shift)
}
