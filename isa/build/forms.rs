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
        let (modifiers, fields): (Vec<_>, Vec<_>) = parts.next().unwrap().map(modifier).unzip();
        let signature = format!(
            "Signature {{ format: Format::{}, params: {}, modifiers: {} }}",
            name.split('.').next().unwrap(),
            output.slice("Param", &params),
            output.slice("ModifierParam", &modifiers),
        );
        let signature = format!("&{}", output.share("Signature", signature));
        let expression = format!(
            "Form {{ mask: 0x{mask}, size: {size}, signature: {signature}, params: {}, modifiers: {} }}",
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

/// The runs of bits in a field such as `_+61-63`, padded with empty ones, and its width.
fn pieces<const N: usize>(field: &str) -> ([String; N], u8) {
    let (mut pieces, mut shift) = (Vec::new(), 0);
    for run in field.split_terminator('+') {
        let (first, last) = run.split_once('-').unwrap_or((run, run));
        let (Ok(at), Ok(last)) = (first.parse::<u8>(), last.parse::<u8>()) else {
            shift += 1;
            continue;
        };
        pieces.push(format!("Piece({at}, {}, {shift})", last - at + 1));
        shift += last - at + 1;
    }
    assert!(pieces.len() <= N, "{field} has too many runs");
    pieces.resize(N, "Piece(0, 0, 0)".to_owned());
    (pieces.try_into().unwrap(), shift)
}
