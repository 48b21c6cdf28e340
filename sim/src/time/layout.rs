//! The order in which blocks are timed, and the loops that they form.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use petgraph::Direction::Incoming;
use waveproof_ir::{BlockId, Function, StatementId};

/// Where `block` stands in the input.
pub fn place(function: &Function, block: BlockId) -> StatementId {
    function.insts[function.cfg[block].range().start].statement
}

/// Every block in layout order, but each after all that lead to it other than round a loop.
///
/// Compilers often put a loop's last block above its first. Timed there, its waits would come
/// before the loads that they are for.
pub fn once_through(function: &Function) -> Vec<BlockId> {
    let cfg = &function.cfg;
    let forward_edges =
        |block| cfg.neighbors_directed(block, Incoming).filter(|&from| from < block).count();
    let mut awaited: Vec<usize> = cfg.node_indices().map(forward_edges).collect();
    let entry = |block| Reverse((place(function, block), block));
    let mut ready: BinaryHeap<_> =
        cfg.node_indices().filter(|block| awaited[block.index()] == 0).map(entry).collect();
    let mut order = Vec::with_capacity(cfg.node_count());
    while let Some(Reverse((_, block))) = ready.pop() {
        order.push(block);
        for next in cfg.neighbors(block).filter(|&next| next > block) {
            awaited[next.index()] -= 1;
            if awaited[next.index()] == 0 {
                ready.push(entry(next));
            }
        }
    }
    order
}

/// Each loop's blocks, its header first. A loop comes before those around it.
///
/// In reverse post-order, a header is the target of an edge from a block that is not before it. The
/// body is what reaches such an edge without passing a block before the header.
pub fn loop_bodies(function: &Function) -> impl Iterator<Item = Vec<BlockId>> {
    let cfg = &function.cfg;
    let mut member_of = vec![BlockId::end(); cfg.node_count()];
    loop_headers(function).map(move |header| {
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
pub fn loop_headers(function: &Function) -> impl Iterator<Item = BlockId> {
    let cfg = &function.cfg;
    let is_header =
        |&block: &BlockId| cfg.neighbors_directed(block, Incoming).any(|from| from >= block);
    cfg.node_indices().rev().filter(is_header)
}
