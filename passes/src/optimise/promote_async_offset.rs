//! `PromoteAsyncOffset`.

use std::ops::{Range, RangeInclusive};

use rustc_hash::{FxHashMap, FxHashSet};
use waveproof_ir::{Access, Edit, InstId, Program};
use waveproof_isa::model::Roles;
use waveproof_isa::{Class, Modifier, Operand, Reg, op};

use super::editor::{Editor, edit_functions, register};
use super::liveness::{self, Live, RegSet, registers};
use super::values::{Pointer, Values, is_address_arithmetic};

/// The field has 24 bits and a sign, but these instructions may not have a negative offset.
const OFFSETS: RangeInclusive<i64> = 0..=0x7f_ffff;
/// Plans settle in two or three rounds. A region that needs more than this is left alone.
const ROUNDS: usize = 16;

/// Makes asynchronous copies whose global addresses are a constant apart share the first one's
/// registers, and deletes the arithmetic that this frees.
///
/// The constant goes in the offset field. That moves the LDS address too, so it is subtracted from
/// that, into a dead register no higher than those that the function already uses.
pub fn promote_async_offset(program: &Program) -> Vec<Edit> {
    edit_functions(program, |editor| {
        let regions: Vec<_> = (editor.regions().into_iter())
            .map(|region| (copies_in(editor, region.clone()), region))
            .filter(|(copies, _)| copies.len() > 1)
            .collect();
        if regions.is_empty() {
            return;
        }
        let mut at_end: FxHashMap<InstId, Live> =
            regions.iter().map(|(_, region)| (region.end - 1, Live::default())).collect();
        liveness::walk(
            editor,
            |_| false,
            |id, live| at_end.get_mut(&id).into_iter().for_each(|slot| *slot = *live),
        );
        let highest = registers(&editor.function.accesses, Roles::VGPR_READ | Roles::VGPR_WRITE)
            .max()
            .unwrap_or_default();
        for (copies, range) in regions {
            let region =
                Region { editor, live_out: at_end[&(range.end - 1)], range, copies, highest };
            let Some((freed, promotions)) = region.plan() else { continue };
            freed.into_iter().for_each(|id| editor.delete(id));
            promotions.into_iter().for_each(|promotion| promotion.apply(editor));
        }
    })
}

/// An asynchronous copy. The numbers are positions among its operands.
#[derive(Clone, Copy)]
struct Transfer {
    lds: (usize, Reg),
    /// The 64-bit part of the global address, in VGPRs or SGPRs.
    global: (usize, Reg),
    pointer: Pointer,
    offset: i64,
}

fn copies_in(editor: &Editor, region: Range<InstId>) -> FxHashMap<InstId, Transfer> {
    let lds_position = |id| match editor.inst(id).kind.class {
        Class::AsyncLoad => Some(0),
        Class::AsyncStore => Some(1),
        _ => None,
    };
    let (mut copies, mut values) = (FxHashMap::default(), Values::default());
    let Some(last) = region.clone().rev().find(|&id| lds_position(id).is_some()) else {
        return copies;
    };
    for id in region.start..=last {
        copies.extend(lds_position(id).and_then(|position| {
            let operands = editor.operands(id);
            let Operand::Reg(lds) = *operands.get(position)? else { return None };
            let global =
                operands.iter().enumerate().find_map(|(position, operand)| match operand {
                    Operand::Reg(reg) if reg.len == 2 => Some((position, reg.first)),
                    _ => None,
                })?;
            let offset = operands.iter().find_map(|operand| match *operand {
                Operand::Modifier(Modifier::Offset, offset) => Some(offset),
                _ => None,
            });
            Some((
                id,
                Transfer {
                    lds: (position, lds.first),
                    global,
                    pointer: values.pointer(global.1),
                    offset: offset.unwrap_or(0),
                },
            ))
        }));
        values.step(editor, id);
    }
    copies
}

struct Promotion {
    id: InstId,
    copy: Transfer,
    /// The registers that it will take its global address from.
    base: Reg,
    distance: i64,
    /// Where the corrected LDS address goes.
    scratch: Reg,
}

impl Promotion {
    fn apply(self, editor: &mut Editor) {
        let Promotion { id, copy, base, distance, scratch } = self;
        if distance != 0 {
            let operands =
                vec![register(scratch, 1), Operand::Constant(-distance), register(copy.lds.1, 1)];
            editor.insert_before(id, op::V_ADD_NC_U32, operands);
        }
        let mut operands = editor.operands(id);
        operands[copy.lds.0] = register(scratch, 1);
        operands[copy.global.0] = register(base, 2);
        operands.retain(|operand| !matches!(operand, Operand::Modifier(Modifier::Offset, _)));
        operands.push(Operand::Modifier(Modifier::Offset, copy.offset + distance));
        editor.replace(id, operands);
    }
}

struct Region<'a> {
    editor: &'a Editor<'a>,
    range: Range<InstId>,
    live_out: Live,
    copies: FxHashMap<InstId, Transfer>,
    /// The register budget.
    highest: Reg,
}

fn pair(first: Reg) -> [Reg; 2] {
    [first, Reg(first.0 + 1)]
}

impl Region<'_> {
    /// The arithmetic to delete and the copies to change. It starts by hoping that every copy can give
    /// up its address, and pins those that cannot until the rest all can.
    fn plan(&self) -> Option<(Vec<InstId>, Vec<Promotion>)> {
        let (dead_anyway, _) = self.dead_code(&self.copies.keys().copied().collect());
        let mut pinned = FxHashSet::default();
        (0..ROUNDS).find_map(|_| {
            let (dead, live_after) = self.dead_code(&pinned);
            let freed = &dead - &dead_anyway;
            let before = pinned.len();
            let promotions = self.promote(&freed, &live_after, &mut pinned);
            (pinned.len() == before).then(|| (freed.into_iter().collect(), promotions))
        })
    }

    /// The arithmetic that is dead if only the pinned copies read their global addresses, and what is
    /// then live after each copy.
    fn dead_code(
        &self,
        pinned: &FxHashSet<InstId>,
    ) -> (FxHashSet<InstId>, FxHashMap<InstId, RegSet>) {
        let (mut live, mut dead, mut live_after) =
            (self.live_out, FxHashSet::default(), FxHashMap::default());
        for id in self.range.clone().rev() {
            if is_address_arithmetic(self.editor, id) && live.ignores(self.editor, id) {
                dead.insert(id);
                continue;
            }
            let copy = self.copies.get(&id);
            live_after.extend(copy.map(|_| (id, live.active)));
            let address = copy.filter(|_| !pinned.contains(&id)).and_then(|copy| {
                let is_address =
                    |access: &&Access| (access.first, access.len) == (copy.global.1, 2);
                self.editor
                    .function
                    .accesses_of(self.editor.inst(id))
                    .iter()
                    .find(is_address)
                    .copied()
            });
            live.step_back(self.editor, id, address);
        }
        (dead, live_after)
    }

    fn promote(
        &self,
        freed: &FxHashSet<InstId>,
        live_after: &FxHashMap<InstId, RegSet>,
        pinned: &mut FxHashSet<InstId>,
    ) -> Vec<Promotion> {
        let (mut promotions, mut anchors, mut stale) =
            (Vec::new(), Vec::<Transfer>::new(), RegSet::default());
        for id in self.range.clone() {
            for reg in
                registers(self.editor.function.accesses_of(self.editor.inst(id)), Roles::WRITE)
            {
                stale.set(reg, freed.contains(&id));
                anchors
                    .retain(|anchor| freed.contains(&id) || !pair(anchor.global.1).contains(&reg));
            }
            let Some(&copy) = self.copies.get(&id) else { continue };
            // Promoting pays only if it frees the instruction that formed the address.
            let pays = !pinned.contains(&id)
                && pair(copy.global.1).into_iter().any(|reg| stale.contains(reg));
            match pays.then(|| self.promotion(id, copy, &anchors, &live_after[&id])).flatten() {
                Some(promotion) => promotions.push(promotion),
                None => {
                    pinned.insert(id);
                    anchors.retain(|anchor| anchor.global.1 != copy.global.1);
                    anchors.push(copy);
                }
            }
        }
        promotions
    }

    fn promotion(
        &self,
        id: InstId,
        copy: Transfer,
        anchors: &[Transfer],
        live: &RegSet,
    ) -> Option<Promotion> {
        let (base, distance) = anchors.iter().find_map(|anchor| {
            let distance = copy.pointer.offset.wrapping_sub(anchor.pointer.offset);
            let is_alike = anchor.pointer.base == copy.pointer.base
                && anchor.global.1.is_vgpr() == copy.global.1.is_vgpr();
            (is_alike && OFFSETS.contains(&copy.offset.wrapping_add(distance)))
                .then_some((anchor.global.1, distance))
        })?;
        let mut taken = *live;
        anchors
            .iter()
            .flat_map(|anchor| pair(anchor.global.1))
            .for_each(|reg| taken.set(reg, true));
        // With a scalar base, the copy also reads a 32-bit offset.
        if let (false, Some(Operand::Reg(offset))) =
            (copy.global.1.is_vgpr(), self.editor.operands(id).get(1 - copy.lds.0))
        {
            taken.set(offset.first, true);
        }
        let candidates = pair(copy.global.1)
            .into_iter()
            .chain([copy.lds.1])
            .chain((0..=self.highest.0).map(Reg));
        let free = candidates.filter(|&reg| reg.is_vgpr() && !taken.contains(reg));
        // One in the LDS address's own bank spares the copy a bank switch.
        let nearest = || free.min_by_key(|reg| reg.0 / 256 != copy.lds.1.0 / 256);
        let scratch = if distance == 0 { copy.lds.1 } else { nearest()? };
        Some(Promotion { id, copy, base, distance, scratch })
    }
}
