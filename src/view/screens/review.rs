//! The review: a summary, a chart of the whole game, and one move beside the engine's.

use super::fixed;
use crate::app::screens::ReviewScreen;
use crate::coach::{Grade, Judgement, Moment};
use crate::game::{HEIGHT, Tile};
use crate::view::blocks::Look;
use crate::view::page::{Area, Page, Tone, wrap};
use crate::view::well::{Picture, Well};

pub fn draw(screen: &ReviewScreen, page: &mut Page) {
    let area = page.middle(78, 33);
    let is_roomy = area.height >= 20 && area.width >= 50;
    page.footer(&[
        fixed("↑↓", "mistakes"),
        fixed("←→", "piece"),
        fixed("Enter", "play from here"),
    ]);
    let Some(moment) = &screen.moment else {
        return page.centred(
            area,
            area.y + area.height / 2,
            "No piece was placed",
            Tone::Dim,
        );
    };
    let mut y = summary(screen, area, is_roomy, page);
    y = chart(
        screen,
        Area {
            y,
            height: if is_roomy { 2 } else { 1 },
            ..area
        },
        page,
    );

    let judgement = screen
        .review
        .get(screen.cursor)
        .map(|reviewed| &reviewed.judgement);
    let number = format!("{}/{} ", screen.cursor + 1, screen.history.pieces());
    let (verdict, tone) = judgement.map_or(("…".into(), Tone::Dim), |judgement| {
        (
            format!("{}: {}", judgement.grade, judgement.reason),
            tone_of(judgement.grade),
        )
    });
    let lines = wrap(
        &format!("{}{number}{verdict}", if is_roomy { "Piece " } else { "" }),
        area.width,
    );
    let room = if area.width >= 70 { 1 } else { 2 };
    (y..y + room)
        .zip(&lines)
        .for_each(|(y, line)| page.centred(area, y, line, tone));
    boards(
        moment,
        judgement,
        Area {
            y: y + room,
            height: area.y + area.height - y - room,
            ..area
        },
        is_roomy,
        page,
    );
}

fn tone_of(grade: Grade) -> Tone {
    match grade {
        Grade::Best | Grade::Good => Tone::Good,
        Grade::Inaccuracy => Tone::Accent,
        Grade::Mistake => Tone::Warning,
        Grade::Blunder => Tone::Bad,
    }
}

/// Returns the line below it.
fn summary(screen: &ReviewScreen, area: Area, is_roomy: bool, page: &mut Page) -> i32 {
    let (notes, run) = (screen.review.notes(), screen.history.latest());
    let speed = run.pieces_a_second();
    let figures = [
        ("accuracy ", format!("{:.0}%", notes.accuracy)),
        ("  finesse ", format!("{:.0}%", notes.finesse)),
        ("  pieces/s ", format!("{speed:.2}")),
        ("  keys/piece ", format!("{:.2}", notes.keys_a_piece)),
    ];
    let figures = figures
        .into_iter()
        .take(if area.width >= 62 { 4 } else { 2 });
    let spans: Vec<_> = figures
        .flat_map(|(label, value)| [(label.to_owned(), Tone::Dim), (value, Tone::Strong)])
        .collect();
    match screen.is_done() {
        true => page.spans(area, area.y, &spans),
        false => page.centred(
            area,
            area.y,
            &format!(
                "Reviewing {} of {}",
                screen.review.done(),
                screen.history.pieces()
            ),
            Tone::Accent,
        ),
    }
    if is_roomy && screen.is_done() {
        let habit = screen.review.costliest_habit().map_or_else(
            || "No habit cost you anything".into(),
            |habit| format!("Costliest habit: {habit}"),
        );
        page.centred(area, area.y + 1, &habit, Tone::Plain);
    }
    area.y + 1 + i32::from(is_roomy)
}

/// The loss at each piece, with the turning points and the cursor marked under it.
fn chart(screen: &ReviewScreen, area: Area, page: &mut Page) -> i32 {
    let pieces = screen.history.pieces();
    let columns = pieces.min(area.width as usize);
    let mut worst: Vec<Option<&Judgement>> = vec![None; columns];
    for reviewed in screen.review.moves() {
        let column = &mut worst[reviewed.piece * columns / pieces];
        *column = column
            .filter(|other| other.loss >= reviewed.judgement.loss)
            .or(Some(&reviewed.judgement));
    }
    let area = Area {
        x: area.x + (area.width - columns as i32) / 2,
        ..area
    };
    let bar = |judgement: &Option<&Judgement>| {
        judgement.map_or((0.0, Tone::Dim), |it| {
            (1.0 - it.accuracy() / 100.0, tone_of(it.grade))
        })
    };
    page.bars(area, worst.iter().map(bar));

    let y = area.y + area.height;
    for (x, grade) in (area.x..)
        .zip(&worst)
        .filter_map(|(x, judgement)| Some((x, judgement.as_ref()?.grade)))
    {
        page.text(x, y, ["", "", "", "?", "!"][grade as usize], tone_of(grade));
    }
    page.text(
        area.x + (screen.cursor * columns / pieces) as i32,
        y,
        "▲",
        Tone::Strong,
    );
    y + 1
}

/// The stack is grey, so that the one piece in colour is the move.
fn boards(
    moment: &Moment,
    judgement: Option<&Judgement>,
    area: Area,
    is_roomy: bool,
    page: &mut Page,
) {
    let best = judgement
        .map(|judgement| judgement.best)
        .filter(|&best| best != moment.played);
    let moves: Vec<_> = [("YOUR MOVE", moment.played)]
        .into_iter()
        .chain(best.map(|best| ("BETTER", best)))
        .collect();
    let (scale, gap) = if is_roomy { (2, 4) } else { (1, 2) };
    let rows = ((area.height - 2) * 2 / scale).min(HEIGHT + 2);
    let highest = moves
        .iter()
        .flat_map(|(_, placement)| placement.piece.cells())
        .fold(0, |highest, cell| highest.max(cell.y));
    let pitch = Well::width(scale) + gap;
    let left = area.x + (area.width - pitch * moves.len() as i32 + gap) / 2;
    for (x, (title, placement)) in (left..).step_by(pitch as usize).zip(moves) {
        let well = Well::new((x, area.y + 1), scale, rows).showing(highest + 1);
        page.centred(well.area, area.y, title, Tone::Dim);
        well.draw(
            &Picture::of_board(moment.state.board(), |_| Look::Locked(Tile::Garbage))
                .with(Some(placement.piece), Look::Active),
            page,
        );
    }
    if left - area.x >= 12 {
        let held = moment.state.held().map_or('-', |kind| kind.letter());
        let queue: String = moment
            .state
            .active_piece()
            .map(|piece| piece.kind)
            .into_iter()
            .chain(moment.state.previews())
            .map(|kind| kind.letter())
            .collect();
        let lines = [
            ("HOLD".into(), Tone::Dim),
            (held.into(), Tone::Strong),
            ("PIECES".into(), Tone::Dim),
            (queue, Tone::Strong),
        ];
        (area.y + 1..)
            .zip(lines)
            .for_each(|(y, (text, tone)): (i32, (String, Tone))| {
                page.right(left - 3, y, &text, tone)
            });
    }
}
