//! The loops of a function.

use petgraph::Direction::Incoming;
use waveproof_ir::{BlockId, Function};

/// Each loop's blocks, its header first. A loop comes before those around it.
///
/// In reverse post-order, a header is the target of an edge from a block that is not before it. The
/// body is what reaches such an edge without passing a block before the header.
pub fn bodies(function: &Function) -> impl Iterator<Item = Vec<BlockId>> {
    let cfg = &function.cfg;
    let mut member_of = vec![BlockId::end(); cfg.node_count()];
    headers(function).map(move |header| {
        let mut body = vec![header];
        member_of[header.index()] = header;
        let mut next = 0;
        while let Some(&block) = body.get(next) {
            for before in cfg.neighbors_directed(block, Incoming).filter(|&before| before > header)
            {
                if std::mem::replace(&mut member_of[before.index()], header) != header {
                    body.push(before);
                }
            }
            next += 1;
        }
        body
    })
}

/// The loops' headers, in the same order.
pub fn headers(function: &Function) -> impl Iterator<Item = BlockId> {
    let cfg = &function.cfg;
    let is_header =
        |&block: &BlockId| cfg.neighbors_directed(block, Incoming).any(|from| from >= block);
    cfg.node_indices().rev().filter(is_header)
}
