//! A shop's goods: runs of one item, faced up along the front edge.

use glam::{Vec2, Vec3};

use super::hand::{Hand, Reason, SPACE, Table};
use crate::{
    content::{Count, Rule},
    explain::Counts,
    geometry::{Rect, Region, Turn},
    library::Candidate,
    place::{Body, Window},
};

const RUN: Count = Count { min: 2, max: 6 };
/// Between the goods of a run, and the least between runs.
const FACING_GAP: f32 = 0.006;
const RUN_GAP: f32 = 0.02;

struct Run {
    entry: u16,
    candidate: Candidate,
    len: usize,
}

impl Run {
    fn pitch(&self) -> f32 {
        self.candidate.body.half().x * 2.0 + FACING_GAP
    }

    fn width(&self) -> f32 {
        self.pitch() * self.len as f32 - FACING_GAP
    }
}

/// Whether a spine runs along the middle of a level, with room on both sides of it.
pub(super) fn has_spine(region: &Region) -> bool {
    let bounds = region.bounds();
    let holds = |across: f32, deep: f32| region.contains(bounds.min + bounds.size() * Vec2::new(across, deep));
    [0.2, 0.45, 0.8].iter().filter(|&&across| holds(across, 0.2) && !holds(across, 0.5) && holds(across, 0.8)).count()
        >= 2
}

impl Hand<'_> {
    /// Stocks the front of a level, and its back too if it is `double_sided`.
    pub(super) fn stock(&mut self, table: &mut Table, rule: &Rule, fill: f32, double_sided: bool) -> Counts {
        let mut all = Counts::default();
        let depth = table.board.site.bounds.size().y * if double_sided { 0.5 } else { 1.0 };
        for &turn in &[Turn::NONE, Turn::HALF][..1 + usize::from(double_sided)] {
            let mut counts = self.roll(rule, table.board.site.area);
            let width = table.board.site.bounds.size().x;
            let runs = self.draw_runs(table, counts.wanted, depth, width * fill);
            counts.placed = self.face_up(table, runs, turn, depth);
            all = Counts {
                rolled: all.rolled + counts.rolled,
                wanted: all.wanted + counts.wanted,
                placed: all.placed + counts.placed,
                ..counts
            };
        }
        all
    }

    /// Draws runs, and shortens the widest until together they are no wider than `budget`.
    fn draw_runs(&mut self, table: &Table, wanted: u32, depth: f32, budget: f32) -> Vec<Run> {
        let (mut weights, mut runs) = (self.ready.weights.clone(), Vec::<Run>::new());
        let mut least = 0.0;
        while runs.len() < wanted as usize {
            let Some(mut drawn) = self.rng.weighted(&weights) else { break };
            // Two runs of one item side by side would read as one.
            if runs.last().is_some_and(|run| usize::from(run.entry) == drawn) {
                let weight = std::mem::take(&mut weights[drawn]);
                let other = self.rng.weighted(&weights);
                weights[drawn] = weight;
                drawn = other.unwrap_or(drawn);
            }
            let entry = drawn as u16;
            // No host can show more of a line than a full shop has, so drawing more would only leave holes.
            let stock =
                self.entry(entry).good.as_ref().and_then(|good| good.stock).map_or(usize::MAX, |stock| stock as usize);
            let shown = usize::from(self.tallies[drawn].objects)
                + runs.iter().filter(|run| run.entry == entry).map(|run| run.len).sum::<usize>();
            let left = stock.max(RUN.min.into()).saturating_sub(shown);
            let run = self.draw(&table.board, entry).and_then(|&candidate| {
                let shortest = Run { entry, candidate, len: RUN.min.into() };
                if candidate.body.half().y * 2.0 > depth || shortest.width() > budget {
                    Err(Reason::TooWide)
                } else if least + shortest.width() > budget {
                    Err(Reason::Filled)
                } else {
                    Ok(shortest)
                }
            });
            match run {
                Ok(run) if left >= run.len => {
                    least += run.width() + RUN_GAP;
                    runs.push(Run { len: self.rng.count(RUN).min(left), ..run });
                }
                Ok(_) => weights[drawn] = 0.0,
                Err(reason) => {
                    self.refuse(entry, &reason);
                    weights[drawn] = 0.0;
                }
            }
        }
        let mut total = runs.iter().map(|run| run.width() + RUN_GAP).sum::<f32>() - RUN_GAP;
        while total > budget {
            let long = runs.iter_mut().filter(|run| run.len > RUN.min.into());
            let Some(widest) = long.max_by(|a, b| a.width().total_cmp(&b.width())) else { break };
            widest.len -= 1;
            total -= widest.pitch();
        }
        runs
    }

    /// Spreads runs evenly along the edge that `turn` faces, and says how many went in.
    fn face_up(&mut self, table: &mut Table, runs: Vec<Run>, turn: Turn, depth: f32) -> u32 {
        let bounds = table.board.site.bounds;
        let (centre, half) = (bounds.centre(), bounds.size() * 0.5);
        let spare = half.x * 2.0 - runs.iter().map(|run| run.width() + RUN_GAP).sum::<f32>() + RUN_GAP;
        let (share, mut placed) = (spare.max(0.0) / runs.len() as f32, 0);
        let mut x = share * 0.5 - half.x;
        for mut run in runs {
            let slot = x + run.width() * 0.5;
            x += run.width() + RUN_GAP + share;
            let found = loop {
                let goods = run.candidate.body;
                let body = Body::square(Vec2::new(run.width() * 0.5, goods.half().y), goods.height);
                let (reach, front) = (half.x - body.core.x, half.y - body.core.y);
                // First its own slot. Then, for dividers and uneven fronts, further along the edge and further in.
                let found = table.board.search(&body, 12, &mut self.rng, |round, _| {
                    let effort = round as f32 / 11.0;
                    let (along, inward) = (effort * half.x * 2.0, effort * effort * (depth - body.core.y * 2.0) * 0.5);
                    let rect = Rect {
                        min: Vec2::new((slot - along).max(-reach), front - inward),
                        max: Vec2::new((slot + along).min(reach), front),
                    };
                    (turn, Window::new(centre, turn, rect))
                });
                match found {
                    Err(_) if run.len > RUN.min.into() => run.len -= 1,
                    found => break found.map_err(|miss| self.blame(&table.board, &body, miss)),
                }
            };
            let first = self.objects.len();
            match found.and_then(|spot| self.make_room(run.len).map(|()| spot)) {
                Ok(spot) => {
                    for place in 0..run.len {
                        self.push(
                            run.entry,
                            &run.candidate,
                            Vec3::X * run.pitch() * (place as f32 - (run.len - 1) as f32 * 0.5),
                        );
                    }
                    self.settle(table, first, spot.padded(RUN_GAP * 0.5 - SPACE));
                    placed += 1;
                }
                Err(reason) => self.refuse(run.entry, &reason),
            }
        }
        placed
    }
}
