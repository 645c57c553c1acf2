//! Fits the diagnosis's reference, and tests the focus on players that it was not fitted on.

use std::collections::BTreeMap;

use super::players::{Player, Replays, Round};
use super::{correlation, map_in_parallel, mean};
use crate::cancel::CancelToken;
use crate::coach::diagnosis::{Counts, Diagnosis, MIN_PIECES, Played, Reference, Skill, Trend};
use crate::coach::summary::GameFacts;
use crate::engine::Person;
use crate::game::Mode;
use crate::names::Named;

/// The reference is fitted on those with so many pieces.
const FITTED_PIECES: u32 = 250;
/// A player with so many matches is diagnosed again from each half of them.
const MANY_MATCHES: usize = 10;

/// A player's strength, and their counts.
type Point = (f64, Counts);

pub fn measure(replays: &Replays) -> Result<(), String> {
    let mut players = replays.players()?;
    players.retain(|player| player.figures.totals.pieces >= MIN_PIECES);
    let points = map_in_parallel(players.len(), |index| point_of(&players[index]));
    let fit_without = |left_out: Option<usize>| {
        let others = points
            .iter()
            .enumerate()
            .filter(|&(index, _)| Some(index) != left_out);
        fit(&others.filter_map(|(_, point)| *point).collect::<Vec<_>>())
    };
    println!("fitted on {} players", points.iter().flatten().count());
    for (
        skill,
        Trend {
            middling,
            slope,
            spread,
            correlation,
        },
    ) in Skill::ALL.iter().zip(fit_without(None).0)
    {
        println!(
            "Trend::new({middling:.4}, {slope:.3}, {spread:.3}, {correlation:.2}), // {skill}"
        );
    }

    let mut shares: BTreeMap<&str, usize> = BTreeMap::new();
    for (focus, text) in map_in_parallel(players.len(), |index| {
        describe(&players[index], &fit_without(Some(index)))
    }) {
        *shares.entry(focus).or_default() += 1;
        println!("{text}");
    }
    println!("the focuses of {} players: {shares:?}", players.len());
    Ok(())
}

fn point_of(player: &Player) -> Option<Point> {
    let mut counts = Counts::default();
    for round in player.rounds() {
        counts += Counts::of(&round.history, Mode::Versus, &CancelToken::new());
    }
    let strength = Person::strength(player.figures.versus_score());
    (player.figures.totals.pieces >= FITTED_PIECES).then_some((strength, counts))
}

/// By least squares, with every player alike.
fn fit(points: &[Point]) -> Reference {
    Reference(std::array::from_fn(|index| {
        let skill = Skill::ALL[index];
        let points = || {
            points
                .iter()
                .map(|(strength, counts)| (*strength, counts[skill]))
                .filter(|(_, count)| count.chances > 0.0)
        };
        let (xs, ys): (Vec<_>, Vec<_>) = points()
            // A rate of 0 has no logarithm, so the fit counts half an event.
            .map(|(strength, count)| (strength, (count.events.max(0.5) / count.chances).ln()))
            .unzip();
        let [x, y] = [&xs, &ys].map(|values| mean(values.iter().copied()));
        let slope = mean(xs.iter().zip(&ys).map(|(a, b)| (a - x) * (b - y)))
            / mean(xs.iter().map(|a| (a - x).powi(2)));
        let line = Trend::new(
            (y - slope * x).exp(),
            slope,
            1.0,
            correlation(&xs, &ys).abs(),
        );
        let spread =
            mean(points().map(|(strength, count)| line.lead(count, strength).powi(2))).sqrt();
        Trend { spread, ..line }
    }))
}

fn describe(player: &Player, reference: &Reference) -> (&'static str, String) {
    let diagnosis = diagnose(player.rounds(), reference);
    let focus = focus_of(&diagnosis);
    let mut text = format!(
        "{}, {:.0} APM: {diagnosis}",
        player.name,
        player.figures.attack_per_minute()
    );
    if player.matches.len() >= MANY_MATCHES {
        let [odd, even] = [0, 1].map(|first| {
            focus_of(&diagnose(
                player.matches[first..].iter().step_by(2).flatten(),
                reference,
            ))
        });
        text += &format!("\n  from odd matches {odd}, from even ones {even}");
    }
    (focus, text)
}

pub fn diagnose<'a>(rounds: impl Iterator<Item = &'a Round>, reference: &Reference) -> Diagnosis {
    let with_facts = |round: &'a Round| {
        (
            &round.history,
            GameFacts::of(&round.history, round.status, Some(&round.opponent)),
        )
    };
    let rounds: Vec<_> = rounds.map(with_facts).collect();
    let games: Vec<_> = rounds
        .iter()
        .map(|(history, facts)| Played {
            history,
            mode: Mode::Versus,
            facts,
        })
        .collect();
    Diagnosis::of(&games, reference, &CancelToken::new())
}

pub fn focus_of(diagnosis: &Diagnosis) -> &'static str {
    diagnosis.focus().map_or("none", |focus| focus.skill.name())
}
