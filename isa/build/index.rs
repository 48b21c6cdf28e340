//! Builds the decoder's index, which narrows the encodings to a few by an instruction's first word.
//!
//! The top nine bits choose a bucket. Each bucket then looks at the run of lower bits that best
//! separates its encodings, which is in effect its family's opcode field.

use std::cmp::Reverse;
use std::collections::HashMap;

use crate::Output;
use crate::forms::Form;

const BUCKET_SHIFT: u32 = 23;
const WIDEST_KEY: u32 = 10;

pub struct Encoding<'a> {
    pub bits: u128,
    pub form: &'a Form<'a>,
    /// The form's position in `FORMS`.
    pub number: usize,
    pub opcode: usize,
}

impl Encoding<'_> {
    /// Its fixed bits within a run of the first word: their mask and their values.
    fn within(&self, shift: u32, width: u32) -> (u32, u32) {
        let run = |bits: u128| bits as u32 >> shift & ((1 << width) - 1);
        (run(self.form.mask), run(self.bits))
    }

    fn allows(&self, shift: u32, width: u32, key: u32) -> bool {
        let (mask, bits) = self.within(shift, width);
        key & mask == bits
    }
}

pub fn write(mut encodings: Vec<Encoding<'_>>, output: &mut Output) {
    // The first match wins: a fused pair before its prefix, and `off` before any register.
    encodings.sort_by_key(|each| Reverse((each.form.size, each.form.mask.count_ones())));
    // Position 0 is the empty list, and every list ends with `u16::MAX`.
    let mut lists = vec![u16::MAX];
    let mut starts = HashMap::from([(Vec::new(), 0)]);
    let mut keys: Vec<usize> = Vec::new();
    for (name, second_halves) in [("BUCKETS", false), ("SECOND_HALF_BUCKETS", true)] {
        let side: Vec<(u16, &Encoding<'_>)> = (0..)
            .zip(&encodings)
            .filter(|(_, each)| each.form.name.contains("Y.") == second_halves)
            .collect();
        let buckets = (0..1 << (32 - BUCKET_SHIFT)).map(|top| {
            let mut members = side.clone();
            members.retain(|(_, each)| each.allows(BUCKET_SHIFT, 32 - BUCKET_SHIFT, top));
            let (shift, width) = best_key(&members);
            let first = keys.len();
            for key in 0..1 << width {
                let list = members.iter().filter(|(_, each)| each.allows(shift, width, key));
                let list: Vec<u16> = list.map(|member| member.0).collect();
                keys.push(*starts.entry(list).or_insert_with_key(|list| {
                    lists.extend(list.iter().chain(&[u16::MAX]));
                    lists.len() - list.len() - 1
                }));
            }
            format!("({shift}, {}, {first})", (1 << width) - 1)
        });
        output.array(name, "(u8, u16, u16)", buckets);
    }
    output.array("KEYS", "u16", keys);
    output.array("CANDIDATES", "u16", lists);
    output.array("ENCODING_BITS", "u128", encodings.iter().map(|each| each.bits));
    let meanings = encodings.iter().map(|each| format!("({}, {})", each.opcode, each.number));
    output.array("ENCODINGS", "(u16, u16)", meanings);
}

/// The narrowest run of bits that tells apart as many of the encodings as any does.
fn best_key(members: &[(u16, &Encoding<'_>)]) -> (u32, u32) {
    if members.len() <= 4 {
        return (0, 0);
    }
    let runs =
        (1..=WIDEST_KEY).flat_map(|width| (0..=BUCKET_SHIFT - width).map(move |s| (s, width)));
    let distinct = |&(shift, width): &(u32, u32)| {
        let mut seen = [false; 1 << WIDEST_KEY];
        let keys = members.iter().map(|(_, each)| each.within(shift, width).1 as usize);
        Reverse(keys.filter(|&key| !std::mem::replace(&mut seen[key], true)).count())
    };
    runs.min_by_key(distinct).unwrap()
}
