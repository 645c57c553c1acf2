//! Tumble's solver against a plain beam of 300 boards ranked by blocks left.

use std::time::Instant;

use crate::tumble::{Deal, beam};

pub fn measure(seeds: u64, size: usize) {
    let (mut times, mut pairs, mut shortest) = (Vec::new(), Vec::new(), 0);
    for seed in 1..=seeds {
        let started = Instant::now();
        let deal = Deal::new(seed, size);
        times.push(started.elapsed());
        shortest += u32::from(deal.par.is_shortest);
        let plain = beam(deal.tray, 300, |census| census.iter().sum());
        pairs.extend(plain.map(|plain| (deal.par.turns.len() as f64, plain.turns.len() as f64)));
    }
    times.sort();
    let (ours, plain) = pairs.iter().fold((0.0, 0.0), |(ours, plain), pair| (ours + pair.0, plain + pair.1));
    let solved = pairs.len() as f64;
    println!("the plain beam solved {solved} of {seeds}; on those, par {:.1} against {:.1}: {:.1}% fewer", ours / solved, plain / solved, 100.0 * (1.0 - ours / plain));
    println!("{shortest} pars are shortest; a deal takes {:.0?} at the median and {:.0?} at worst", times[times.len() / 2], times[times.len() - 1]);
}
