//! A table of Breadbin beside one peer, with the geometric mean as its last row.

use anyhow::{Result, ensure};

use super::race::{Times, race};
use super::table::{TARGET, Table, at_least, per_second, ratio};
use crate::{Buttons, Core};

pub struct Ratios {
    table: Table,
    target: f64,
    means: [Times; 2],
}

impl Ratios {
    pub fn new(heading: &str, peer: &str, target: f64) -> Self {
        let heading = format!("{heading}, in frames per second");
        Self {
            table: Table::new(&heading, "title", &["Breadbin", peer, "ratio", TARGET]),
            target,
            means: Default::default(),
        }
    }

    /// Breadbin comes first.
    pub fn race(&mut self, name: &str, cores: &mut [Core; 2], frames: u32, pads: &[Buttons]) {
        let times = race(cores, frames, pads);
        self.add(name, [times[0].mean(), times[1].mean()]);
    }

    /// From the mean frame of Breadbin and of the peer.
    pub fn add(&mut self, name: &str, [ours, peer]: [f64; 2]) {
        let cells = [
            per_second(ours),
            per_second(peer),
            ratio(peer / ours),
            String::new(),
        ];
        self.table.row(name, &cells);
        self.means[0].0.push(ours);
        self.means[1].0.push(peer);
    }

    /// Adds a row for the title with the lowest ratio.
    pub fn worst(&self, target: f64) {
        let pairs = self.means[0].0.iter().zip(&self.means[1].0);
        let worst = pairs.min_by(|a, b| (a.1 / a.0).total_cmp(&(b.1 / b.0)));
        if let Some((&ours, &peer)) = worst {
            self.judge("the worst", [ours, peer], target);
        }
    }

    pub fn conclude(&self) -> Result<()> {
        ensure!(!self.means[0].0.is_empty(), "no title's name matches");
        let means = self.means.each_ref().map(Times::geometric_mean);
        self.judge("geometric mean", means, self.target);
        Ok(())
    }

    fn judge(&self, name: &str, [ours, peer]: [f64; 2], target: f64) {
        let cells = [[ours, peer].map(per_second), at_least(peer / ours, target)];
        self.table.row(name, cells.as_flattened());
    }
}
