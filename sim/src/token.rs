//! Replay tokens: a run, named in a few characters.

use std::fmt;
use std::str::FromStr;

use data_encoding::BASE32_DNSSEC as BASE32;
use serde::{Deserialize, Serialize, Serializer};
use waveproof_ir::{Function, InstId, Listing};
use waveproof_isa::{Assumptions, Operand};

use crate::schedule::mix;

/// Starts every token. It changes whenever the same token would give another run.
const VERSION: &str = "wp1";

/// Names one run of one function, and a hazard in it. It prints, parses and serialises as a word.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token(pub(crate) Contents);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contents {
    pub code: [u8; 4],
    pub assumptions: [u8; 2],
    pub function: u32,
    pub producer: InstId,
    pub victim: InstId,
    /// A position in the list of counters.
    pub counter: u8,
    pub run: Run,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Run {
    /// The run is counted from the first that follows the path.
    Random { seed: u64, ignore_values: bool, path: u64, run: u16 },
    /// The path has this many blocks. `turns` says where it goes at each branch, in packed bits.
    Directed { blocks: u32, turns: Vec<u8> },
}

/// Why a token cannot be replayed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplayError {
    /// It is mistyped or cut short.
    #[error("this is not a replay token: one starts with `{VERSION}-`, and must be copied whole")]
    Malformed,
    /// Another version of the format.
    #[error("this replay token has format `{0}`, but this version reads only `{VERSION}`")]
    OtherVersion(String),
    /// The function is missing or has changed.
    #[error("this replay token was made for other code")]
    OtherProgram,
    /// The model differs.
    #[error("this replay token was made under other assumptions")]
    OtherAssumptions,
    /// The run does not show the hazard.
    #[error("this replay token does not show its hazard: it is mistyped, or from another version")]
    NotReproduced,
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bytes = postcard::to_allocvec(&self.0).map_err(|_| fmt::Error)?;
        write!(f, "{VERSION}-{}", BASE32.encode(&bytes))
    }
}

impl FromStr for Token {
    type Err = ReplayError;

    fn from_str(text: &str) -> Result<Token, ReplayError> {
        let text = text.trim().to_ascii_lowercase();
        let (version, digits) = text.split_once('-').ok_or(ReplayError::Malformed)?;
        if version != VERSION {
            let is_ours =
                version.strip_prefix("wp").is_some_and(|number| number.parse::<u32>().is_ok());
            return Err(if is_ours {
                ReplayError::OtherVersion(version.into())
            } else {
                ReplayError::Malformed
            });
        }
        let bytes = BASE32.decode(digits.as_bytes()).map_err(|_| ReplayError::Malformed)?;
        match postcard::take_from_bytes(&bytes) {
            Ok((contents, [])) => Ok(Token(contents)),
            _ => Err(ReplayError::Malformed),
        }
    }
}

impl Serialize for Token {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

fn mix_text(state: u64, text: &str) -> u64 {
    let words = text.as_bytes().chunks(8);
    words.fold(state, |state, word| {
        mix(state, word.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)))
    })
}

/// A hash of all in `function` that a run depends on. Comments and names do not count.
pub fn code_fingerprint(listing: &Listing, function: &Function) -> [u8; 4] {
    let mut state = 0;
    for inst in &function.insts {
        state = mix_text(state, inst.opcode.name());
        for operand in listing.operands_of(inst.statement) {
            state = match *operand {
                Operand::Reg(reg) => {
                    mix(state, u64::from(reg.physical(inst.banks).0) << 8 | u64::from(reg.len))
                }
                Operand::Constant(value) => mix(!state, value as u64),
                Operand::Dual(second) => mix_text(state, second.name()),
                _ => state,
            };
        }
    }
    for edge in function.cfg.raw_edges() {
        let [from, to] =
            [edge.source(), edge.target()].map(|block| function.cfg[block].insts.start);
        state = mix(state, u64::from(from) << 32 | u64::from(to));
    }
    (state as u32).to_le_bytes()
}

/// A hash of `assumptions` as `--assume` spells them, so that a token outlives a preset gaining a switch.
pub fn assumptions_fingerprint(assumptions: Assumptions) -> [u8; 2] {
    let state = mix_text(0, &assumptions.to_string());
    (state as u16).to_le_bytes()
}
