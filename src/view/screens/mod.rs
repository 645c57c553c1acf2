//! Draws each screen. Its state, and what its keys do, are in `app::screens`.

mod analysis;
mod doctor;
mod drill;
mod exercise;
mod filter;
mod help;
mod import;
mod learn;
mod live_drill;
mod lobby;
mod menu;
mod moment;
mod play;
mod records;
mod replay;
mod report;
mod result;
mod review;
mod round;
mod settings;
mod shared;
mod side_by_side;
mod stats;
mod training;
mod tumble;
mod versus;
mod watch;

use super::painter::Painter;
use crate::app::screens::Screen;

pub fn draw(screen: &Screen, painter: &mut Painter) {
    match screen {
        Screen::Analysis(screen) => analysis::draw(screen, painter),
        Screen::Course(screen) => learn::draw(screen, painter),
        Screen::Doctor(screen) => doctor::draw(screen, painter),
        Screen::Drill(screen) => drill::draw(screen, painter),
        Screen::Filter(screen) => filter::draw(screen, painter),
        Screen::Help(screen) => help::draw(screen, painter),
        Screen::Import(screen) => import::draw(screen, painter),
        Screen::LiveDrill(screen) => live_drill::draw(screen, painter),
        Screen::Lesson(screen) => learn::lesson::draw(screen, painter),
        Screen::Lobby(screen) => lobby::draw(screen, painter),
        Screen::Menu(screen) => menu::draw(screen, painter),
        Screen::Moment(screen) => moment::draw(screen, painter),
        Screen::Play(screen) => play::draw(screen, painter),
        Screen::Settings(screen) => settings::draw(screen, painter),
        Screen::Records(screen) => records::draw(screen, painter),
        Screen::Replay(screen) => replay::draw(screen, painter),
        Screen::Review(screen) => review::draw(screen, painter),
        Screen::Stats(screen) => stats::draw(screen, painter),
        Screen::Report(screen) => report::draw(screen, painter),
        Screen::Round(screen) => round::draw(screen, painter),
        Screen::Training(screen) => training::draw(screen, painter),
        Screen::Tumble(screen) => tumble::draw(screen, painter),
        Screen::Versus(screen) => versus::draw(screen, painter),
        Screen::Watch(screen) => watch::draw(screen, painter),
    }
}
