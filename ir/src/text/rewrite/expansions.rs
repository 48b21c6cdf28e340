//! Edits inside macros, repetitions and included files.
//!
//! An edit that every expansion of a line needs is made once, where the line is written. A wait
//! before an expansion's first instruction goes ahead of the call. Otherwise that one call gives
//! way to its expanded text, and all other calls stay. The result is read again to make sure.

use rustc_hash::FxHashMap;
use waveproof_isa::Operand;

use super::{Group, Splice, Style, Writer, apply};
use crate::text::asm;
use crate::text::origins::{Frame, FrameKind, Texts};
use crate::{Change, Edit, Listing, RewriteError};

pub(super) fn rewrite(
    writer: &Writer<'_>,
    groups: &[Group<'_>],
    edits: &[Edit],
) -> Result<Vec<u8>, RewriteError> {
    let texts = &writer.source.texts;
    let expected = writer.listing.edited(edits);
    let mut attempts = [true, false]
        .into_iter()
        .map(|keeps_calls| Plan::new(writer, groups, keeps_calls).render(None));
    attempts.find(|text| reads_as(text, texts, &expected)).ok_or_else(|| {
        let outermost = groups.iter().find_map(|group| texts.expansions(group.origin).last());
        RewriteError::Entangled(outermost.map_or(1, |expansion| expansion.at.line))
    })
}

/// Whether `text` holds the instructions of `expected`.
fn reads_as(text: &[u8], texts: &Texts<'_>, expected: &Listing) -> bool {
    let mut includes: FxHashMap<&[u8], usize> = FxHashMap::default();
    for (index, frame) in texts.frames.iter().enumerate() {
        if let FrameKind::Include { .. } = frame.kind {
            let mut call = texts.cursor(frame.call.start);
            call.word();
            includes.entry(call.name().unwrap_or_default()).or_insert(index);
        }
    }
    let mut include = |name: &str, _: &str| match includes.get(name.as_bytes()) {
        Some(&frame) => Ok((name.to_owned(), texts.text_of(Some(frame)).0.to_vec())),
        None => Err(String::new()),
    };
    let Ok((found, _)) = asm::read(text, &texts.path, &mut include, true) else { return false };
    let same_operand = |first: &Operand, second: &Operand| match (first, second) {
        (Operand::Reg(first), Operand::Reg(second)) => {
            (first.first.0 % 256, first.len) == (second.first.0 % 256, second.len)
        }
        (Operand::Constant(first), Operand::Constant(second)) => *first as u32 == *second as u32,
        _ => std::mem::discriminant(first) == std::mem::discriminant(second),
    };
    found.statements.len() == expected.statements.len()
        && (0..).zip(found.statements.iter().zip(&expected.statements)).all(
            |(at, (first, second))| {
                let mut operands = found.operands_of(at).iter().zip(expected.operands_of(at));
                first.opcode == second.opcode
                    && operands.all(|(first, second)| same_operand(first, second))
            },
        )
}

/// What changes in the input, under the key `None`, and in each frame that has a change inside.
struct Plan<'p> {
    texts: &'p Texts<'p>,
    frames: FxHashMap<Option<usize>, Changes>,
    /// Whether labels may be numbered by `\@`, which a call that vanishes would upset.
    counts_calls: bool,
    /// The frames of each repetition, by the origin of its directive.
    repetitions: FxHashMap<u32, Vec<usize>>,
}

#[derive(Default)]
struct Changes {
    splices: Vec<Splice>,
    /// The frames in it that have changes.
    children: Vec<usize>,
    /// Whether one of the changes inside is not made where its line is written.
    must_be_written_out: bool,
}

impl<'p> Plan<'p> {
    fn new(writer: &'p Writer<'p>, groups: &[Group<'_>], keeps_calls: bool) -> Plan<'p> {
        let texts = &writer.source.texts;
        let mut sources = (0..texts.frames.len())
            .filter(|&at| matches!(texts.frames[at].kind, FrameKind::Include { .. }));
        let counts = |frame| memchr::memmem::find(texts.text_of(frame).0, b"\\@").is_some();
        let counts_calls = counts(None) || sources.any(|frame| counts(Some(frame)));
        let mut plan = Plan {
            texts,
            frames: FxHashMap::default(),
            counts_calls,
            repetitions: FxHashMap::default(),
        };
        for (index, frame) in texts.frames.iter().enumerate() {
            if let FrameKind::Repeat { .. } = frame.kind {
                plan.repetitions.entry(frame.call.start).or_default().push(index);
            }
        }
        let mut shared =
            if keeps_calls { shared_lines(writer, groups) } else { FxHashMap::default() };
        for group in groups {
            let mut splices = Vec::new();
            let line = written_in_input(texts, group.origin);
            if let Some((line, is_written)) =
                line.and_then(|line| Some((line, shared.get_mut(&line)?)))
            {
                if !std::mem::replace(is_written, true) {
                    writer.splice(group, line, &mut plan.frames.entry(None).or_default().splices);
                }
                writer.splice(group, group.origin, &mut splices);
                splices.into_iter().for_each(|splice| plan.add(splice, false));
                continue;
            }
            let only_precedes = |change: &&Change| {
                matches!(change, Change::InsertBefore(_) | Change::InsertAtEntry(_))
            };
            let is_movable = keeps_calls && group.changes.iter().all(only_precedes);
            writer.splice(
                group,
                if is_movable { outermost_call(writer, group) } else { group.origin },
                &mut splices,
            );
            splices.into_iter().for_each(|splice| plan.add(splice, true));
        }
        plan
    }

    fn add(&mut self, splice: Splice, must_be_written_out: bool) {
        let (mut frame, mut splice, mut new_child) =
            (self.texts.frame_of(splice.range.start), Some(splice), None);
        loop {
            let is_new = !self.frames.contains_key(&frame);
            let changes = self.frames.entry(frame).or_default();
            changes.splices.extend(splice.take());
            changes.children.extend(new_child);
            changes.must_be_written_out |= must_be_written_out;
            let Some(child) = frame else { return };
            new_child = is_new.then_some(child);
            frame = self.texts.frame_of(self.texts.frames[child].call.start);
        }
    }

    /// The text of a frame or of the input, with its changes.
    fn render(&mut self, frame: Option<usize>) -> Vec<u8> {
        let Changes { mut splices, children, .. } = self.frames.remove(&frame).unwrap_or_default();
        for child in children {
            let Frame { call, kind, .. } = &self.texts.frames[child];
            // The body of a repetition is part of this text, which shared edits have not touched.
            let lacks_edits = frame.is_some() && matches!(kind, FrameKind::Repeat { .. });
            if self
                .frames
                .get(&Some(child))
                .is_some_and(|changes| changes.must_be_written_out || lacks_edits)
            {
                splices.push(Splice { range: call.clone(), text: self.written_out(child) });
            }
        }
        let (text, base) = self.texts.text_of(frame);
        apply(text, base, splices)
    }

    /// What takes the place of the call that made `frame`.
    fn written_out(&mut self, frame: usize) -> Vec<u8> {
        let Frame { call, kind, .. } = &self.texts.frames[frame];
        let mut cursor = self.texts.cursor(call.start);
        let Style { indent, line_end, .. } = Style::at(cursor);
        let line = |parts: &[&[u8]]| [indent, &parts.concat(), line_end].concat();
        let render = |plan: &mut Plan<'_>, frame: usize| {
            let mut text = plan.render(Some(frame));
            text.drain(..if text.starts_with(crate::text::cursor::BOM) { 3 } else { 0 });
            if !matches!(text.last(), None | Some(b'\n' | b'\r')) {
                text.extend_from_slice(line_end);
            }
            text
        };
        let body = match *kind {
            FrameKind::Include { .. } => render(self, frame),
            FrameKind::Macro { name, .. } => {
                let text = render(self, frame);
                if self.counts_calls
                    || memchr::memmem::find(&text.to_ascii_lowercase(), b".exitm").is_some()
                {
                    let name = format!("{}.{frame}", self.texts.names[name as usize]);
                    let name = name.as_bytes();
                    [
                        line(&[b".macro ", name]),
                        text,
                        line(&[b".endm"]),
                        line(&[name]),
                        line(&[b".purgem ", name]),
                    ]
                    .concat()
                } else {
                    text
                }
            }
            FrameKind::Repeat { .. } => {
                let frames = self.repetitions.remove(&call.start).unwrap_or_default();
                let rounds: Vec<Vec<u8>> =
                    frames.into_iter().map(|frame| render(self, frame)).collect();
                let runs = rounds.chunk_by(PartialEq::eq).flat_map(|run| match run {
                    [only]
                        if memchr::memmem::find(&only.to_ascii_lowercase(), b".exitm")
                            .is_none() =>
                    {
                        only.clone()
                    }
                    _ => [
                        line(&[format!(".rept {}", run.len()).as_bytes()]),
                        run[0].clone(),
                        line(&[b".endr"]),
                    ]
                    .concat(),
                });
                runs.collect()
            }
        };
        let start = cursor.at;
        let call_text = match kind {
            FrameKind::Repeat { .. } => cursor.rest_of_line(),
            _ => cursor.text[start..][..call.len()]
                .split(|byte| matches!(byte, b'\n' | b'\r'))
                .next()
                .unwrap_or_default(),
        };
        [b"// written out: ", call_text, line_end, &body, indent, b"// end"].concat()
    }
}

/// The line of the input that the statement at `origin` was expanded from, if a change there
/// reaches every expansion of it.
fn written_in_input(texts: &Texts<'_>, origin: u32) -> Option<u32> {
    let mut frame = texts.frame_of(origin)?;
    loop {
        match texts.frames[frame].kind {
            FrameKind::Macro { body, .. } if texts.frame_of(body).is_none() => break,
            FrameKind::Repeat { body, .. } => match texts.frame_of(body) {
                Some(outer) => frame = outer,
                None => break,
            },
            _ => return None,
        }
    }
    let written = texts.written_at(origin);
    // With a label of its own before it, the statement's place in the line is not certain.
    let is_first = |origin| Style::at(texts.cursor(origin)).line_start.is_some();
    (is_first(origin) == is_first(written)).then_some(written)
}

/// The lines whose expansions all have the same changes, each with a flag for the caller.
fn shared_lines(writer: &Writer<'_>, groups: &[Group<'_>]) -> FxHashMap<u32, bool> {
    let texts = &writer.source.texts;
    let mut lines: FxHashMap<u32, Option<&[&Change]>> = FxHashMap::default();
    let mut groups = groups.iter().peekable();
    for (at, statement) in (0..).zip(&writer.listing.statements) {
        let changes = groups.next_if(|group| group.at == at).map(|group| group.changes.as_slice());
        let changes = changes
            .filter(|all| !all.iter().any(|change| matches!(change, Change::InsertAtEntry(_))));
        if let Some(line) = written_in_input(texts, statement.origin) {
            lines.entry(line).or_insert(changes).take_if(|first| Some(*first) != changes);
        }
    }
    lines.into_iter().filter_map(|(line, changes)| changes.map(|_| (line, false))).collect()
}

/// The outermost call of which the group's statement is the very first thing, or else its origin.
fn outermost_call(writer: &Writer<'_>, group: &Group<'_>) -> u32 {
    let texts = &writer.source.texts;
    let previous = group.at.checked_sub(1).map(|at| writer.listing.statements[at as usize].origin);
    let labels =
        writer.labels_at(group.at).iter().map(|&id| writer.source.label_origins[id as usize]);
    // Frames get their origins as they begin, so what came before a frame lies below it.
    let latest = labels.chain(previous).max().unwrap_or(0);
    let mut origin = group.origin;
    while let Some(frame) = texts.frame_of(origin).map(|frame| &texts.frames[frame]) {
        if latest >= frame.text.start || matches!(frame.kind, FrameKind::Repeat { index: 1.., .. })
        {
            break;
        }
        origin = frame.call.start;
    }
    origin
}
