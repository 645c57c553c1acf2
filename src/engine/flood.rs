//! Floods a piece through a field, moving and turning all of its positions at once.

use super::Placement;
use super::field::{COLUMNS, Field, ROWS};
use super::grid::Grid;
use super::outline::{OUTLINES, Outline, cell_offset, distinct_facings, kick_offset};
use super::unrolled::unrolled;
use crate::game::{Cell, Orientation, Piece, Spin, Tetromino};

/// A grid for each facing.
type Grids<const WORDS: usize> = [Grid<WORDS>; 4];

/// The resting places of one piece, by the spin with which it can lock there.
pub struct Found<const WORDS: usize> {
    kind: Tetromino,
    plain: Grids<WORDS>,
    /// Mini and full T-spins, if there can be any.
    spins: Option<[Grids<WORDS>; 2]>,
}

impl<const WORDS: usize> Found<WORDS> {
    pub fn nothing(kind: Tetromino) -> Self {
        Self {
            kind,
            plain: [Grid::EMPTY; 4],
            spins: None,
        }
    }

    /// With no `start`, the piece begins anywhere under open sky.
    #[inline]
    pub fn explore<const SPINS: bool, const FLIPS: bool>(
        kind: Tetromino,
        field: &Field,
        start: Option<Piece>,
    ) -> Self {
        match kind {
            Tetromino::I => Flood::<0, WORDS, FLIPS>::run::<false>(field, start),
            Tetromino::O => Flood::<1, WORDS, FLIPS>::run::<false>(field, start),
            Tetromino::T => Flood::<2, WORDS, FLIPS>::run::<SPINS>(field, start),
            Tetromino::S => Flood::<3, WORDS, FLIPS>::run::<false>(field, start),
            Tetromino::Z => Flood::<4, WORDS, FLIPS>::run::<false>(field, start),
            Tetromino::J => Flood::<5, WORDS, FLIPS>::run::<false>(field, start),
            Tetromino::L => Flood::<6, WORDS, FLIPS>::run::<false>(field, start),
        }
    }

    #[inline]
    pub fn count(&self) -> u32 {
        self.plain.iter().map(|grid| grid.count()).sum()
    }

    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(Placement)) {
        let spins = self.spins.iter().flatten().zip([Spin::Mini, Spin::Full]);
        for (grids, spin) in [(&self.plain, Spin::None)].into_iter().chain(spins) {
            for (grid, orientation) in grids
                .iter()
                .zip(Orientation::CLOCKWISE)
                .take(distinct_facings(self.kind))
            {
                let low = OUTLINES[self.kind as usize][orientation as usize].low;
                grid.for_each(|x, y| {
                    let at = Cell {
                        x: x - low.x,
                        y: y - low.y,
                    };
                    visit(Placement {
                        piece: Piece {
                            kind: self.kind,
                            orientation,
                            at,
                        },
                        spin,
                    });
                });
            }
        }
    }
}

/// The positions that one shape has reached so far, and those where it fits.
struct Flood<const KIND: usize, const WORDS: usize, const FLIPS: bool> {
    fits: Grids<WORDS>,
    reached: Grids<WORDS>,
}

impl<const KIND: usize, const WORDS: usize, const FLIPS: bool> Flood<KIND, WORDS, FLIPS> {
    const KIND: Tetromino = Tetromino::ALL[KIND];
    const NONE: Grids<WORDS> = [Grid::EMPTY; 4];

    fn run<const SPINS: bool>(field: &Field, start: Option<Piece>) -> Found<WORDS> {
        let blocks = Grid::blocks(field);
        let fits = Self::fitting(blocks);
        let seed = start.map(Self::position_of);
        let mut flood = Self {
            fits,
            reached: seed.unwrap_or_else(|| Self::fitting(blocks.shadow())),
        };
        let mut resting = fits;
        unrolled!(FACING in [0, 1, 2, 3] { resting[FACING] = fits[FACING] & !fits[FACING].moved(0, 1); });

        let corners = SPINS
            .then(|| Corners::new(!blocks))
            .filter(|corners| corners.allow_a_spin(&resting));
        // On most boards every resting place is found by dropping or sliding, and kicks never run.
        let is_done = |flood: &Self| corners.is_none() && flood.has_reached(&resting);
        while !is_done(&flood) {
            flood.slide();
            if is_done(&flood) || !flood.turn() {
                break;
            }
        }

        let landed = flood.landed(&resting);
        match corners {
            Some(corners) => flood.by_spin(&landed, &corners, &seed.unwrap_or(Self::NONE)),
            None => Found {
                kind: Self::KIND,
                plain: landed,
                spins: None,
            },
        }
    }

    #[inline(always)]
    fn fitting(blocks: Grid<WORDS>) -> Grids<WORDS> {
        let mut fits = Self::NONE;
        unrolled!(FACING in [0, 1, 2, 3] {
            fits[FACING] = const {
                let Outline { low, high } = OUTLINES[KIND][FACING];
                Grid::rectangle(COLUMNS - (high.x - low.x) as usize, ROWS - (high.y - low.y))
            };
            unrolled!(CELL in [0, 1, 2, 3] {
                let offset = const { cell_offset(Self::KIND, FACING, CELL) };
                fits[FACING] = clear_of(blocks, offset, fits[FACING]);
            });
        });
        fits
    }

    fn position_of(piece: Piece) -> Grids<WORDS> {
        let (facing, mut grids) = (piece.orientation as usize, Self::NONE);
        let low = OUTLINES[KIND][facing].low;
        grids[facing] = Grid::single(piece.at.x + low.x, (piece.at.y + low.y).min(ROWS - 1));
        grids
    }

    /// The reached resting places, with facings that cover the same cells folded into the first.
    #[inline(always)]
    fn landed(&self, resting: &Grids<WORDS>) -> Grids<WORDS> {
        let mut landed = Self::NONE;
        unrolled!(FACING in [0, 1, 2, 3] {
            landed[FACING % const { distinct_facings(Self::KIND) }] |= self.reached[FACING] & resting[FACING];
        });
        landed
    }

    #[inline(always)]
    fn has_reached(&self, resting: &Grids<WORDS>) -> bool {
        let landed = self.landed(resting);
        let mut missed = Grid::EMPTY;
        unrolled!(FACING in [0, 1, 2, 3] {
            if FACING < const { distinct_facings(Self::KIND) } {
                missed |= resting[FACING] ^ landed[FACING];
            }
        });
        missed.is_empty()
    }

    /// Adds all that moving left, right and down can reach.
    #[inline(always)]
    fn slide(&mut self) {
        loop {
            let mut fresh = Grid::EMPTY;
            unrolled!(FACING in [0, 1, 2, 3] {
                fresh |= self.reach(FACING, one_step(self.reached[FACING]) & self.fits[FACING]);
            });
            if fresh.is_empty() {
                return;
            }
        }
    }

    /// Adds all that one turn can reach, and says whether any of it is new.
    #[inline(always)]
    fn turn(&mut self) -> bool {
        let [early, fifth] = self.arrivals();
        let mut fresh = Grid::EMPTY;
        unrolled!(FACING in [0, 1, 2, 3] { fresh |= self.reach(FACING, early[FACING] | fifth[FACING]); });
        !fresh.is_empty()
    }

    /// Marks positions as reached, and returns those that were not.
    #[inline(always)]
    fn reach(&mut self, facing: usize, positions: Grid<WORDS>) -> Grid<WORDS> {
        let fresh = positions & !self.reached[facing];
        self.reached[facing] |= positions;
        fresh
    }

    /// Where a turn from a reached position ends: by one of its first four kicks, and by the fifth.
    #[inline(never)]
    fn arrivals(&self) -> [Grids<WORDS>; 2] {
        let mut arrivals = [Self::NONE; 2];
        unrolled!(FROM in [0, 1, 2, 3] {
            unrolled!(QUARTERS in [1, 2, 3] {
                let to = (FROM + QUARTERS) % 4;
                let mut unturned = self.reached[FROM];
                unrolled!(KICK in [0, 1, 2, 3, 4] {
                    if let Some(offset) = const { kick_offset(Self::KIND, FROM, QUARTERS, KICK) }
                        && (FLIPS || QUARTERS != 2)
                    {
                        arrivals[KICK / 4][to] |= kick(&mut unturned, offset, self.fits[to]);
                    }
                });
            });
        });
        arrivals
    }

    fn by_spin(
        &self,
        landed: &Grids<WORDS>,
        corners: &Corners<WORDS>,
        start: &Grids<WORDS>,
    ) -> Found<WORDS> {
        let [early, fifth] = self.arrivals();
        let [mut plain, mut mini, mut full] = [Self::NONE; 3];
        for facing in 0..4 {
            let (three, front) = (corners.three[facing], corners.front[facing]);
            let untwisted = one_step(self.reached[facing]) | start[facing];
            plain[facing] = landed[facing] & (!three | untwisted);
            mini[facing] = landed[facing] & three & early[facing] & !front;
            full[facing] = landed[facing] & three & ((early[facing] & front) | fifth[facing]);
        }
        Found {
            kind: Self::KIND,
            plain,
            spins: Some([mini, full]),
        }
    }
}

/// A move by constants. Spelled out in each of its thousands of uses, it would add half a minute to
/// a debug build and half a megabyte to any, so only the grids that most boards fit get that.
#[inline(always)]
fn moved<const WORDS: usize>(grid: Grid<WORDS>, dx: i32, dy: i32) -> Grid<WORDS> {
    #[inline(never)]
    fn by_call<const WORDS: usize>(grid: Grid<WORDS>, dx: i32, dy: i32) -> Grid<WORDS> {
        grid.moved(dx, dy)
    }
    if cfg!(debug_assertions) || WORDS > 3 {
        by_call(grid, dx, dy)
    } else {
        grid.moved(dx, dy)
    }
}

/// The positions at which the cell at this offset meets no block.
#[inline(always)]
fn clear_of<const WORDS: usize>(
    blocks: Grid<WORDS>,
    (dx, dy): (i32, i32),
    positions: Grid<WORDS>,
) -> Grid<WORDS> {
    positions & !moved(blocks, -dx, -dy)
}

/// Takes out the positions that this kick suits, and returns where it puts them.
#[inline(always)]
fn kick<const WORDS: usize>(
    unturned: &mut Grid<WORDS>,
    (dx, dy): (i32, i32),
    fits: Grid<WORDS>,
) -> Grid<WORDS> {
    let arrived = moved(*unturned, dx, dy) & fits;
    *unturned = *unturned ^ moved(arrived, -dx, -dy);
    arrived
}

#[inline(always)]
fn one_step<const WORDS: usize>(from: Grid<WORDS>) -> Grid<WORDS> {
    moved(from, -1, 0) | moved(from, 1, 0) | moved(from, 0, -1)
}

/// The positions of a T at which three corners of its box are blocked, and both front ones.
struct Corners<const WORDS: usize> {
    three: Grids<WORDS>,
    front: Grids<WORDS>,
}

impl<const WORDS: usize> Corners<WORDS> {
    #[inline(always)]
    fn new(vacant: Grid<WORDS>) -> Self {
        let mut corners = Self {
            three: [Grid::EMPTY; 4],
            front: [Grid::EMPTY; 4],
        };
        unrolled!(FACING in [0, 1, 2, 3] {
            const LOW: Cell = OUTLINES[Tetromino::T as usize][FACING].low;
            // Clockwise from the top left, as in `Piece::spin`.
            let blocked @ [a, b, c, d] = [
                !vacant.moved(LOW.x, LOW.y - 2),
                !vacant.moved(LOW.x - 2, LOW.y - 2),
                !vacant.moved(LOW.x - 2, LOW.y),
                !vacant.moved(LOW.x, LOW.y),
            ];
            corners.three[FACING] = (a & b & (c | d)) | (c & d & (a | b));
            corners.front[FACING] = blocked[FACING] & blocked[(FACING + 1) % 4];
        });
        corners
    }

    #[inline(always)]
    fn allow_a_spin(&self, resting: &Grids<WORDS>) -> bool {
        !(0..4)
            .fold(Grid::EMPTY, |any, facing| {
                any | (self.three[facing] & resting[facing])
            })
            .is_empty()
    }
}
