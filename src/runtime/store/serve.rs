//! Carries out each [`Request`].

use std::path::PathBuf;

use super::rounds::remove_earlier_copies;
use super::{Archive, GameFiles, Journal, import};
use crate::records::practice::AssessmentEvent;
use crate::records::{Filter, Request};
use crate::task::Executor;

/// The player's data folder.
pub struct Store {
    pub archive: Archive,
    pub journal: Journal,
    /// Where replays are looked for.
    pub replay_folders: Vec<PathBuf>,
}

impl Store {
    /// `folder` is `None` where there is no home folder.
    pub fn new(folder: Option<PathBuf>) -> Self {
        let archive = Archive::new(folder);
        Self {
            journal: Journal::new(archive.clone()),
            archive,
            replay_folders: Vec::new(),
        }
    }

    /// `warn` is given the outcome of each write, with the words for its failure.
    pub fn serve(
        &mut self,
        request: Request,
        executor: Executor,
        warn: &dyn Fn(&str, Result<(), String>),
    ) {
        let archive = self.archive.clone();
        match request {
            Request::Append { file, bytes } => warn(
                "This game cannot be saved",
                self.journal.append(&file, &bytes),
            ),
            Request::Close { file } => warn("This game cannot be saved", self.journal.close(&file)),
            Request::RemoveEarlierCopies { file, tag } => {
                remove_earlier_copies(&archive, &file, &tag)
            }
            Request::FindPastGames {
                category,
                today,
                file,
                reply,
            } => spawn(executor, move || {
                reply.answer_with(|cancel| archive.past_games(category, today, &file, cancel));
            }),
            Request::List(reply) => {
                let own_files = self.journal.open_files();
                let unsaved = self.journal.latest_unsaved().map(|game| game.category());
                spawn(executor, move || {
                    reply.answer_with(|cancel| {
                        let mut listing = archive.list_while_playing(&own_files, cancel);
                        listing.latest_unfinished = unsaved.or(listing.latest_unfinished);
                        listing
                    })
                });
            }
            Request::SumUp {
                listing,
                categories,
                filter,
                today,
                reply,
            } => spawn(executor, move || {
                for category in categories.into_iter().take_while(|_| reply.is_wanted()) {
                    reply.send((category, archive.sum_up(&listing, category, &filter, today)));
                }
            }),
            Request::FindReplays(reply) => {
                let folders = self.replay_folders.clone();
                spawn(executor, move || {
                    reply.answer_with(|_| import::find_replays(&folders))
                });
            }
            Request::Import(request, stop, reply) => {
                spawn(executor, move || {
                    import::serve(&archive, request, &stop, reply)
                });
            }
            Request::FindGames(paths, reply) => spawn(executor, move || {
                let folder = archive.games_folder().unwrap_or_default();
                let paths: Vec<_> = paths.iter().map(|path| folder.join(path)).collect();
                reply.answer_with(|cancel| {
                    GameFiles::find(&paths, &Filter::default(), cancel).read(
                        &archive,
                        cancel,
                        || {},
                    )
                });
            }),
            Request::Open(path, reply) => reply.send(archive.open(&path)),
            Request::Resume(Some(path), reply) => reply.send(self.journal.resume(&path)),
            Request::Resume(None, reply) => reply.send(
                self.journal
                    .resume_latest(|fault| warn("Skipped", Err(fault))),
            ),
            Request::ReadReview(game, reply) => spawn(executor, move || {
                reply.answer_with(|_| archive.cached_review(&game))
            }),
            Request::SaveReview(game, review) => warn(
                "The review cannot be saved",
                archive.save_review(&game, &review),
            ),
            Request::OutdateNotes { file } => warn(
                "The old review cannot be moved out of the way",
                archive.outdate_notes(&file),
            ),
            Request::FindExercise(query, reply) => spawn(executor, move || {
                reply.answer_with(|cancel| archive.find_exercise(&query, cancel))
            }),
            Request::SetAgain(card, reply) => spawn(executor, move || {
                reply.answer_with(|cancel| archive.set_again(&card, cancel))
            }),
            Request::Assess(training, now, reply) => spawn(executor, move || {
                let progress = |percent| reply.send(AssessmentEvent::Reviewing { percent });
                reply.clone().answer_with(|cancel| {
                    AssessmentEvent::Done(Box::new(
                        archive.assess(&training, now, cancel, &progress),
                    ))
                });
            }),
            Request::FindBaseline(reply) => spawn(executor, move || {
                reply.answer_with(|cancel| archive.baseline(cancel))
            }),
            Request::FindRival(name, reply) => spawn(executor, move || {
                reply.answer_with(|cancel| archive.rival(&name, cancel))
            }),
            Request::SaveProfile(change) => {
                warn(
                    "Your progress cannot be saved",
                    archive.save_profile(change),
                );
            }
        }
    }
}

fn spawn(executor: Executor, work: impl FnOnce() + Send + 'static) {
    executor(Box::new(work));
}
