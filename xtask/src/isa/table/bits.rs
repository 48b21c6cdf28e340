//! An encoding's bits: which are fixed, and where each operand's bits lie.

use std::fmt;

use super::records::Record;

/// The bits that identify an encoding.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Fixed {
    pub mask: u128,
    pub value: u128,
}

impl Fixed {
    /// These bits, and `len` more from `position` that hold `value`.
    pub fn with(self, position: usize, len: usize, value: u128) -> Fixed {
        let mask = ((1 << len) - 1) << position;
        Fixed { mask: self.mask | mask, value: self.value & !mask | value << position }
    }

    pub fn without(self, mask: u128) -> Fixed {
        Fixed { mask: self.mask & !mask, value: self.value & !mask }
    }

    /// The bits on which both agree.
    pub fn shared(self, other: Fixed) -> Fixed {
        self.without(!other.mask | (self.value ^ other.value))
    }
}

/// The `Inst` field of a record, lowest bit first.
pub struct Bits<'a>(Vec<&'a str>);

impl<'a> Bits<'a> {
    pub fn of(record: &'a Record) -> Bits<'a> {
        let bits = record.text("Inst").trim_start_matches("{ ").trim_end_matches(" }");
        Bits(bits.rsplit(", ").collect())
    }

    pub fn fixed(&self) -> Fixed {
        self.0.iter().enumerate().fold(Fixed { mask: 0, value: 0 }, |fixed, (at, &bit)| match bit {
            "0" | "1" => fixed.with(at, 1, (bit == "1").into()),
            _ => fixed,
        })
    }

    /// Where one bit of an operand lies.
    pub fn position(&self, operand: &str, bit: usize) -> Option<usize> {
        let indexed = format!("{operand}{{{bit}}}");
        self.0.iter().position(|&each| each == indexed || bit == 0 && each == operand)
    }

    pub fn slice(&self, operand: &str, bits: std::ops::Range<usize>) -> Field {
        Field::new(bits.map(|bit| self.position(operand, bit)))
    }

    pub fn field(&self, operand: &str) -> Field {
        self.slice(operand, 0..64)
    }
}

/// Where each bit of a value lies, lowest first. `None` is a bit that is always zero.
#[derive(Default)]
pub struct Field(pub Vec<Option<usize>>);

impl Field {
    pub fn new(positions: impl IntoIterator<Item = Option<usize>>) -> Field {
        let mut positions = Vec::from_iter(positions);
        while positions.pop_if(|last| last.is_none()).is_some() {}
        Field(positions)
    }
}

/// Ranges joined by `+`, with `_` for a zero bit.
impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let runs = self.0.chunk_by(|a, b| a.is_some() && a.map(|a| a + 1) == *b);
        let runs = runs.map(|run| match run {
            [Some(first), .., Some(last)] => format!("{first}-{last}"),
            [Some(only)] => only.to_string(),
            _ => "_".to_owned(),
        });
        f.write_str(&runs.collect::<Vec<_>>().join("+"))
    }
}
