//! Background work stops when its answer is no longer wanted.

use std::sync::Arc;

use super::*;
use crate::app::screens::{ReviewScreen, Tumble};
use crate::app::settings::Settings;
use crate::app::{Command, Now, Size};
use crate::cancel::CancelToken;
use crate::coach::Hint;
use crate::coach::drill::Kind;
use crate::coach::exercise::Exercise;
use crate::formats::training::Recipe;
use crate::game::{Event, GameState};
use crate::records::{LoadedGame, Request};
use crate::runtime::review;
use crate::runtime::store::Archive;
use crate::timing::{History, TimedEvent};
use crate::tumble::{Deal, Turn, Unsolved, solve};

fn context() -> Context {
    Context::new(
        Settings::default(),
        Size::USUAL,
        Now::default(),
        1,
        Arc::new(|| {}),
    )
}

#[test]
fn work_is_not_started_once_its_task_is_dropped() {
    let mut context = context();
    drop(context.compute(|_| panic!("nobody wants this")));
    let wanted = context.compute(CancelToken::clone);
    for command in context.take_commands() {
        let Command::Compute(work) = command else {
            panic!("only computing was asked for")
        };
        work();
    }
    let token = wanted.poll().unwrap();
    assert!(!token.is_cancelled());
    drop(wanted);
    assert!(token.is_cancelled());
}

#[test]
fn every_kind_of_long_work_stops_when_cancelled() {
    let folder = tempfile::tempdir().unwrap();
    let marathon = Setup::new(Mode::Marathon, 1);
    Frames::game(storing_in(folder.path(), 1), marathon.clone(), "space");
    let archive = Archive::new(Some(folder.path().into()));
    let start = GameState::new(&marathon);
    let history = History::from_events(start.clone(), &[TimedEvent::new(0, Event::Drop); 3]);

    let cancel = CancelToken::new();
    assert_eq!(archive.list_while_playing(&[], &cancel).records.len(), 1);
    cancel.cancel();
    assert!(archive.list_while_playing(&[], &cancel).records.is_empty());
    assert_eq!(review(&history, &cancel, |_| {}).reviewed_pieces(), 0);
    assert_eq!(
        Hint::new(&crate::timing::History::new(start.clone()), &cancel),
        None
    );
    let recipe = Recipe {
        rules: RuleSetName::Standard,
        seed: 1,
        number: 0,
    };
    assert!(Exercise::generate(Kind::Spins, recipe, &cancel).is_none());
    assert_eq!(Deal::unless_cancelled(1, 8, &cancel), None);
    assert_eq!(solve(Deal::new(1, 4).board, &cancel), Err(Unsolved::GaveUp));
}

#[test]
fn asking_again_for_a_tumble_hint_starts_no_second_search() {
    let mut context = context();
    let deal = Deal::new(1, 4);
    let off_par = Turn::BOTH
        .into_iter()
        .find(|&turn| turn != deal.par.turns[0]);
    let mut session = Tumble::from_deal(deal, &mut context).session.unwrap();
    session.turn(off_par.unwrap(), &mut context);
    for _ in 0..30 {
        session.ask_for_hint(&mut context);
    }
    let mut commands = context.take_commands();
    commands.retain(|command| matches!(command, Command::Compute(_)));
    assert_eq!(commands.len(), 1);
}

#[test]
fn a_finished_review_is_saved_once_however_often_it_is_opened() {
    let mut context = context();
    let setup = Setup::new(Mode::Marathon, 1);
    let history = History::from_events(GameState::new(&setup), &[TimedEvent::new(0, Event::Drop)]);
    let game = LoadedGame {
        file: Some("game.tetroid".into()),
        ..LoadedGame::just_played(setup, Arc::new(history))
    };
    let mut job = ReviewScreen::new(game, &mut context).job;
    while !job.is_done() {
        for command in context.take_commands() {
            match command {
                Command::Compute(work) => work(),
                Command::Store(Request::ReadReview(_, reply)) => reply.send(None),
                _ => {}
            }
        }
        job.update(&mut context);
    }
    job.fork().update(&mut context);
    let mut commands = context.take_commands();
    commands.retain(|command| matches!(command, Command::Store(Request::SaveReview(..))));
    assert_eq!(commands.len(), 1);
}
